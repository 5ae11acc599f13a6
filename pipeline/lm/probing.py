"""The layout of KenLM's probing binary file (format version 5), which is our one LM file."""

import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, offsets_of
from pipeline.errors import InputError

MAGIC = struct.pack(
    "<56s3f3IQ", b"mmap lm http://kheafield.com/code format version 5\n", 0.0, 1.0, -0.5, 1, 2**32 - 1, 0, 1
)
PARAMETERS = struct.Struct("<B3xfi?3xI")  # order, buckets per entry, model type, has words, search version
PROBING = 0
_DAMAGED = "the language model is cut short or damaged"
# An n-gram's key is built from its last word backwards: key * KEY_FACTOR ^ (word + 1) * WORD_FACTOR.
KEY_FACTOR = np.uint64(8978948897894561157)
WORD_FACTOR = np.uint64(17894857484156487943)


class Tables(NamedTuple):
    """The mapped file in 4-byte cells.

    A unigram is (log10 probability, back-off). Longer n-grams lie in hash tables with linear probing, as (key in two
    cells, probability, back-off); the longest have no back-off. A probability's sign bit is clear if a longer n-gram
    ends with this one, and a back-off is -0.0 if none starts with it.
    """

    cells: Array  # uint32
    numbers: Array  # the same bytes as float32
    starts: Array  # the first cell of each order
    buckets: Array  # for each order
    is_lossy: bool = False  # the arrays are then those of lsh.py


def bucket_count(entries: int, multiplier: float) -> int:
    return max(entries + 1, int(np.float32(multiplier) * np.float32(entries)))


def header_size(order: int) -> int:
    return (len(MAGIC) + PARAMETERS.size + 8 * order + 7) // 8 * 8


def read_sizes(path: Path) -> tuple[list[int], float]:
    """The n-grams of each order, and the buckets for each."""
    with path.open("rb") as file:
        head = file.read(header_size(255))
    if not head.startswith(MAGIC) or len(head) < header_size(2):
        raise InputError(f"{path}: not a KenLM binary model of format version 5")
    order, multiplier, kind, has_words, _ = PARAMETERS.unpack_from(head, len(MAGIC))
    if kind != PROBING or not has_words:
        raise InputError(
            f"{path}: the embedded decoder needs a probing model with its words. A trie or quantised model serves "
            "selection and Moses only; give the ARPA file instead"
        )
    counts = list(struct.unpack_from(f"<{order}Q", head.ljust(header_size(255)), len(MAGIC) + PARAMETERS.size))
    if order < 2 or not 0 < multiplier * sum(counts) < path.stat().st_size or multiplier < 1:
        raise InputError(f"{path}: {_DAMAGED}")
    return counts, multiplier


def stored_words(path: Path, tail: Array, count: int) -> list[str]:
    """From the bytes that end a model's file."""
    words = tail.tobytes().decode(errors="replace").split("\0")[:-1]
    if len(words) != count or "<s>" not in words or "</s>" not in words:
        raise InputError(f"{path}: {_DAMAGED}")
    return words


def open_probing(path: Path) -> tuple[Tables, list[str]]:
    """The tables, and the words by id."""
    counts, multiplier = read_sizes(path)
    order, buckets = len(counts), [bucket_count(count, multiplier) for count in counts]
    sizes = [2 * (counts[0] + 1), *(4 * size for size in buckets[1:-1]), 3 * buckets[-1]]
    starts = header_size(order) // 4 + 2 + 3 * buckets[0] + offsets_of(sizes)
    data = np.asarray(np.memmap(path, np.uint8, "c"))
    cells, tail = data[: 4 * starts[-1]], data[4 * starts[-1] :]
    words = stored_words(path, tail, cells.view(np.uint32)[header_size(order) // 4 + 1] if len(tail) else 0)
    return Tables(cells.view(np.uint32), cells.view(np.float32), starts[:-1], np.array(buckets)), words


def is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(7) == MAGIC[:7]


def check_for_decoder(path: Path) -> None:
    """Refuse a user's binary that is of the wrong kind. ARPA text will be converted."""
    if is_binary(path):
        open_probing(path)
