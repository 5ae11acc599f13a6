"""Flat arrays: rows of unequal length, word ids, and named tuples of arrays on disk."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

Array = np.ndarray[Any, Any]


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


def join_rows(parts: Sequence[Rows]) -> Rows:
    """The rows of all the parts, one after another."""
    values = np.concatenate([part.values[part.offsets[0] : part.offsets[-1]] for part in parts])
    return Rows(values, offsets_of(np.concatenate([np.diff(part.offsets) for part in parts])))


def ranges(starts: Array, lengths: Array) -> Rows:
    """From each start, so many consecutive numbers."""
    offsets = offsets_of(lengths)
    return Rows(np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1]), offsets)


def members(offsets: Array, indices: Array) -> Rows:
    """The positions that the rows at these indices take up."""
    return ranges(offsets[indices], offsets[indices + 1] - offsets[indices])


def slices(values: Array, starts: Array, lengths: Array) -> Rows:
    positions, offsets = ranges(starts, lengths)
    return Rows(values[positions], offsets)


def gather(rows: Rows, indices: Array) -> Rows:
    """The rows at these indices, in that order."""
    return slices(rows.values, rows.offsets[indices], rows.offsets[indices + 1] - rows.offsets[indices])


def encode(sentences: Iterable[Sequence[str]], reserved: Iterable[str] = ()) -> tuple[Rows, list[str]]:
    """The sentences as int32 word ids, and the words by id: the reserved ones, then in order of first use."""
    fresh_ids = count()
    ids = defaultdict(fresh_ids.__next__, zip(dict.fromkeys(reserved), fresh_ids, strict=False))
    values, offsets, id_of = array("i"), array("q", [0]), ids.__getitem__
    for sentence in sentences:
        values.fromlist(list(map(id_of, sentence)))
        offsets.append(len(values))
    return Rows(np.frombuffer(values, np.int32), np.frombuffer(offsets, np.int64)), list(ids)


def save_array(path: Path, values: Array) -> None:
    """As np.save, which says nothing when the disk fills within its last buffer."""
    with path.open("wb") as file:
        header = np.lib.format.header_data_from_array_1_0(values) | {"fortran_order": False}
        np.lib.format.write_array_header_1_0(file, header)
        file.write(values.ravel().view(np.uint8).data)


def save_arrays(folder: Path, record: Any) -> None:
    """Write a named tuple of arrays as one .npy file a field. Rows take a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, values in record._asdict().items():
        if isinstance(values, Rows):
            save_arrays(folder / name, values)
        else:
            save_array(folder / f"{name}.npy", np.asarray(values))


def load_arrays[Record: tuple[Any, ...]](folder: Path, kind: type[Record]) -> Record:
    """Map what save_arrays wrote; a cut file is refused.

    The maps are copy-on-write: Numba would compile every kernel a second time for read-only arrays.
    """
    return kind(
        *(
            load_arrays(folder / name, Rows) if field is Rows else np.asarray(np.load(folder / f"{name}.npy", "c"))
            for name, field in kind.__annotations__.items()
        )
    )


def append_array(path: Path, rows: Array) -> None:
    """Add rows to a .npy file, or start it. NumPy leaves room in the header for a longer shape."""
    if not path.exists():
        save_array(path, rows)
        return
    with path.open("r+b") as file:
        np.lib.format.read_magic(file)
        shape, _, dtype = np.lib.format.read_array_header_1_0(file)
        header = np.lib.format.header_data_from_array_1_0(np.empty(0, dtype))
        file.seek(0)
        np.lib.format.write_array_header_1_0(file, header | {"shape": (shape[0] + len(rows), *shape[1:])})
        file.seek(0, 2)
        file.write(np.ascontiguousarray(rows, dtype).ravel().data)
