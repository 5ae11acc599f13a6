"""Flat arrays: rows of unequal length, word ids, and named tuples of arrays on disk."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

Array = np.ndarray[Any, Any]
Record = TypeVar("Record", bound=tuple[Any, ...])


class Rows(NamedTuple):
    """Rows of unequal length: row i is values[offsets[i]:offsets[i + 1]]."""

    values: Array
    offsets: Array  # int64, one more than there are rows

    def size(self) -> int:
        return len(self.offsets) - 1

    def row(self, index: int) -> Array:
        return self.values[self.offsets[index] : self.offsets[index + 1]]


def offsets_of(lengths: Sequence[int] | Array) -> Array:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, dtype=np.int64, out=offsets[1:])
    return offsets


def gather(rows: Rows, indices: Array) -> Rows:
    """The rows at these indices, in that order."""
    lengths = rows.offsets[indices + 1] - rows.offsets[indices]
    offsets = offsets_of(lengths)
    return Rows(rows.values[np.repeat(rows.offsets[indices] - offsets[:-1], lengths) + np.arange(offsets[-1])], offsets)


def encode(sentences: Sequence[Sequence[str]], reserved: Iterable[str] = ()) -> tuple[Rows, list[str]]:
    """The sentences as int32 word ids, and the words by id: the reserved ones, then in order of first use."""
    words = list(dict.fromkeys(chain(reserved, chain.from_iterable(sentences))))
    ids = {word: index for index, word in enumerate(words)}
    offsets = offsets_of([len(sentence) for sentence in sentences])
    return Rows(
        np.fromiter(map(ids.__getitem__, chain.from_iterable(sentences)), np.int32, offsets[-1]), offsets
    ), words


def save_arrays(folder: Path, record: Any) -> None:
    """Write a named tuple of arrays as one .npy file a field."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in record._asdict().items():
        np.save(folder / f"{name}.npy", array, allow_pickle=False)


def load_arrays(folder: Path, kind: type[Record]) -> Record:
    """Map what save_arrays wrote; a cut file is refused.

    The maps are copy-on-write: Numba would compile every kernel a second time for read-only arrays.
    """
    names = kind._fields  # type: ignore[attr-defined]
    return kind(*(np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c")) for name in names))
