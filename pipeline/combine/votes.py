"""How many translations of a sentence have each n-gram. The second use of one counts apart, as BLEU clips it."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.evaluate.bleu_counts import ORDER
from pipeline.kernel import inner, kernel
from pipeline.smt.chains import room_for
from pipeline.smt.table import extend_key

_SLOT = np.dtype([("key", "u8"), ("row", "i4"), ("reader", "i4"), ("uses", "i8")])


class Votes(NamedTuple):
    slots: Array  # a hash table
    shares: Array  # [row, column]. Row 0 is that of any n-gram that no translation has
    counters: Array  # rows in use, and translations read
    rows: Array  # [position, order]: those of the translation that was read last


@inner
def _slot(votes: Votes, key: np.uint64, adds: bool) -> int:
    slots = votes.slots
    at = np.int64(key >> np.uint64(1)) & (len(slots) - 1)
    while slots[at].row and slots[at].key != key:
        at = (at + 1) & (len(slots) - 1)
    if adds and not slots[at].row:
        votes.counters[0] += 1
        slots[at].key, slots[at].row = key, votes.counters[0]
        for column in range(votes.shares.shape[1]):
            votes.shares[votes.counters[0], column] = 0
    return int(at)


@inner
def read_ngrams(votes: Votes, words: Array, adds: bool) -> None:
    votes.counters[1] += 1
    for start in range(len(words)):
        key = np.uint64(0)
        for order in range(ORDER):
            votes.rows[start, order] = 0
        for order in range(min(ORDER, len(words) - start)):
            key = extend_key(key, words[start + order])
            slot = votes.slots[_slot(votes, key, adds)]
            if not slot.row:
                break
            slot.uses, slot.reader = slot.uses + 1 if slot.reader == votes.counters[1] else 1, votes.counters[1]
            repeated = slot if slot.uses == 1 else votes.slots[_slot(votes, extend_key(key, -slot.uses), adds)]
            votes.rows[start, order] = repeated.row


@kernel
def count_votes(translations: Rows, owners: Array, shares: Array, systems: int) -> Votes:
    """The first translations are the systems' best. Each system has a column for that, and then one for its list."""
    offsets = translations.offsets
    most = ORDER * (offsets[-1] - offsets[0]) + 1
    table, rows = np.empty((most, 2 * systems), np.float32), np.empty((2 * np.diff(offsets).max() + 1, ORDER), np.int32)
    votes = Votes(np.zeros(room_for(most + 1), _SLOT), table, np.zeros(2, np.int64), rows)
    for column in range(2 * systems):
        table[0, column] = 0
    for index, owner in enumerate(owners):
        words = translations.values[offsets[index] : offsets[index + 1]]
        read_ngrams(votes, words, True)
        for start in range(len(words)):
            for order in range(min(ORDER, len(words) - start)):
                table[rows[start, order], owner] += index < systems
                table[rows[start, order], systems + owner] += shares[index]
    return votes
