"""The LSH language model: a lossy store of one 32-bit cell for each n-gram.

The hash is locality-sensitive in that it leaves out an n-gram's first word, so a bucket holds the n-grams that differ
in that word alone. Inside it, that word is known by a short code, which rare words share. A false positive is thus an
n-gram that predicts the same word from the same nearer context.

The file has a header, `numbers`, `cells`, and the words. The cells are, in this order:
  each word's code;
  for each order, its n-grams by bucket and code, and one more cell that ends the last bucket;
  the first word of each bigram, in full;
  for each block of n-grams, where their buckets start, or with LISTED, where a list of each one's start lies;
  those lists.
"""

import struct
from pathlib import Path
from typing import Any

import numpy as np

from pipeline.kernel import inner
from pipeline.lm.probing import Tables, stored_words

MAGIC = b"hybridmt LSH language model 1\n\0\0"
HEADER = struct.Struct("<32s3Q7Q3Q")  # magic; order, numbers, cells; where each order starts; the three places below
BIGRAM_WORDS, BLOCKS, WORDS = range(3)  # in Tables.buckets

# A cell, from its highest bit. `step` is how far its own bucket starts after that of its block's first cell.
CODE_BITS, PROBABILITY_BITS, BACKOFF_BITS, STEP_BITS = 12, 7, 6, 7
CODE_SHIFT, PROBABILITY_SHIFT = 32 - CODE_BITS, BACKOFF_BITS + STEP_BITS
BLOCK_BITS, LISTED = 4, 1 << 31
# `numbers` has each word's probability and back-off, then for each longer order the values that the bits stand for.
# Back-off 0 is for an n-gram that no longer one starts with.
LEVELS = (1 << PROBABILITY_BITS) + (1 << BACKOFF_BITS)


@inner
def _bucket_start(lm: Tables, cell: int) -> Any:
    block = np.int64(lm.cells[lm.buckets[BLOCKS] + (cell >> BLOCK_BITS)])
    if block & LISTED:
        return np.int64(lm.cells[block - LISTED + (cell & (1 << BLOCK_BITS) - 1)])
    return block + (lm.cells[cell] & (1 << STEP_BITS) - 1)


@inner
def find(lm: Tables, length: int, cell: int, word: int) -> int:
    """The cell of the n-gram that has `word` before this one, or 0."""
    low, high = _bucket_start(lm, cell), _bucket_start(lm, cell + 1)
    wanted, shift, away = np.int64(lm.cells[word]), CODE_SHIFT, 0
    if length == 1:
        wanted, shift, away = np.int64(word), 0, lm.buckets[BIGRAM_WORDS] - lm.starts[1]
    while low < high:
        middle = (low + high) >> 1
        found = np.int64(lm.cells[middle + away]) >> shift
        if found == wanted:
            return middle
        low, high = (middle + 1, high) if found < wanted else (low, middle)
    return 0


@inner
def values(lm: Tables, length: int, cell: int) -> tuple[np.float32, np.float32, bool, Any]:
    """As query._values."""
    bits = np.int64(lm.cells[cell])
    level = bits >> STEP_BITS & (1 << BACKOFF_BITS) - 1
    probability = 2 * (cell - lm.starts[0])
    backoff = probability + 1
    if length > 1:
        levels = 2 * lm.buckets[WORDS] + (length - 2) * LEVELS
        probability = levels + (bits >> PROBABILITY_SHIFT & (1 << PROBABILITY_BITS) - 1)
        backoff = levels + (1 << PROBABILITY_BITS) + level
    ends_longer = length < len(lm.starts) and _bucket_start(lm, cell) < _bucket_start(lm, cell + 1)
    return lm.numbers[probability], lm.numbers[backoff], ends_longer, level > 0


def is_lsh(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def open_lsh(path: Path) -> tuple[Tables, list[str]]:
    """The tables, and the words by id."""
    data = np.asarray(np.memmap(path, np.uint8, "c"))
    _, order, numbers, cells, *places = HEADER.unpack(data[: HEADER.size].tobytes().ljust(HEADER.size))
    body = data[HEADER.size :]
    words = stored_words(path, body[4 * (numbers + cells) :], places[-1])
    arrays = body[4 * numbers : 4 * (numbers + cells)].view(np.uint32), body[: 4 * numbers].view(np.float32)
    return Tables(*arrays, np.array(places[:order]), np.array(places[-3:]), is_lossy=True), words
