"""Word classes by the exchange algorithm (Kneser and Ney 1993), which fits a class bigram model word by word."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.grouping import positions_by_value
from pipeline.kernel import inner, kernel

ROUNDS = 4
MAX_TOKENS = 20_000_000  # more text hardly moves a word
_TABULATED = 1 << 14


class _Neighbours(NamedTuple):
    """The distinct words on one side of each word."""

    words: Array
    counts: Array
    offsets: Array


@kernel
def _neighbours(text: Array, occurrences: Rows, step: int) -> _Neighbours:
    size = len(occurrences.offsets) - 1
    found = _Neighbours(np.empty(len(text), np.int32), np.zeros(len(text), np.int32), np.zeros(size + 1, np.int64))
    places, count = np.full(size, -1, np.int64), 0
    for word in range(size):
        for position in occurrences.values[occurrences.offsets[word] : occurrences.offsets[word + 1]]:
            other = text[(position + step) % len(text)]
            if other == word:
                continue
            if places[other] < found.offsets[word]:
                places[other], found.words[count] = count, other
                count += 1
            found.counts[places[other]] += 1
        found.offsets[word + 1] = count
    return found


@inner
def _x_log_x(table: Array, x: int) -> float:
    return table[np.uint64(x)] if x < _TABULATED else x * np.log(x)


@inner
def _shift(pairs: Array, side: int, own: int, totals: Array, met: Array, sign: int) -> None:
    for other in met:
        pairs[side, other, own] += sign * totals[other]
        pairs[1 - side, own, other] += sign * totals[other]


@kernel
def _exchange(sides: tuple[_Neighbours, _Neighbours], counts: Array, order: Array, classes: Array, size: int) -> None:
    """Words enter in this order, so the commonest shape the classes. One that has not entered is in class `size`."""
    table = np.zeros(_TABULATED)
    for x in range(1, _TABULATED):
        table[x] = x * np.log(x)
    pairs = np.zeros((2, size, size), np.int32)  # [side, the neighbour's class, the word's]
    sizes, gains = np.zeros(size, np.int64), np.empty(size)
    totals, met, met_counts = np.zeros((2, size), np.int64), np.empty((2, size), np.int64), np.zeros(2, np.int64)
    for step in range(ROUNDS * len(order)):
        word = order[step % len(order)]
        for side in range(2):
            met_counts[side] = 0
            for index in range(sides[side].offsets[word], sides[side].offsets[word + 1]):
                other = classes[sides[side].words[index]]
                if other < size:
                    if not totals[side, other]:
                        met[side, met_counts[side]] = other
                        met_counts[side] += 1
                    totals[side, other] += sides[side].counts[index]
            if classes[word] < size:
                _shift(pairs, side, classes[word], totals[side], met[side, : met_counts[side]], -1)
        if classes[word] < size:
            sizes[classes[word]] -= counts[word]
        for own in range(size):
            gains[own] = -2 * (_x_log_x(table, sizes[own] + counts[word]) - _x_log_x(table, sizes[own]))
        for side in range(2):
            for other in met[side, : met_counts[side]]:
                for own in range(size):
                    before = pairs[side, other, own]
                    gains[own] += _x_log_x(table, before + totals[side, other]) - _x_log_x(table, before)
        classes[word] = step if step < size else np.argmax(gains)
        sizes[classes[word]] += counts[word]
        for side in range(2):
            _shift(pairs, side, classes[word], totals[side], met[side, : met_counts[side]], 1)
            for other in met[side, : met_counts[side]]:
                totals[side, other] = 0


def cluster(text: Rows, vocabulary_size: int, size: int, boundary: int, least_count: int) -> Array:
    """Each word's class, from 0 up. Words that occur under `least_count` times share the class `size`."""
    every = len(text.values) // MAX_TOKENS + 1
    lengths = np.diff(text.offsets)
    sampled = np.arange(len(lengths)) % every == 0
    words = np.insert(text.values[np.repeat(sampled, lengths)], np.cumsum(lengths[sampled]), boundary)
    occurrences = positions_by_value(words, vocabulary_size)
    counts = np.diff(occurrences.offsets)
    order = np.argsort(-counts, kind="stable")[: (counts >= least_count).sum()]
    classes = np.full(vocabulary_size, size, np.int32)
    _exchange((_neighbours(words, occurrences, -1), _neighbours(words, occurrences, 1)), counts, order, classes, size)
    return classes
