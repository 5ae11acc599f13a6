"""The phrase table as arrays on disk."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner


class PhraseTable(NamedTuple):
    """Source phrases are known by a 64-bit key of their word ids. Each has a run of entries."""

    keys: Array  # uint64, sorted
    entry_offsets: Array  # by key
    scores: Array  # float32 [entry, stored feature]
    orientations: Array  # float32 [entry, 6]: log probabilities, backward then forward
    targets: Array  # int32 word ids; ~p is a copy of position p of the source phrase
    target_offsets: Array  # by entry
    in_source: Array  # by word: it stands in the source text as itself, not only as its class
    limits: Array  # [tokens a phrase, entries a key]


@inner
def extend_key(key: np.uint64, word: int) -> np.uint64:
    """The key of a phrase with one more word; that of no words is 0."""
    key = (key + np.uint64(np.int64(word) + (1 << 32))) * np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return key ^ key >> np.uint64(29)


@inner
def find_entries(table: PhraseTable, key: np.uint64) -> tuple[int, int]:
    """The range of a source phrase's entries, which is empty if it has none."""
    low, high = 0, len(table.keys)
    while low < high:
        middle = (low + high) >> 1
        if table.keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    found = low < len(table.keys) and table.keys[low] == key
    return table.entry_offsets[low], table.entry_offsets[low + found]
