"""Interpolated modified Kneser-Ney estimation (Chen and Goodman 1998), by sorting integer arrays."""

from dataclasses import dataclass, field

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.lm.vocabulary import BEGIN, END

FIXED_DISCOUNTS = np.array([0.0, 0.5, 1.0, 1.5])


@dataclass
class Level:
    """The n-grams of one order. `context` and `suffix` index the level below: all words but the last, or the first."""

    first_word: Array
    context: Array
    suffix: Array
    counts: Array
    log_probability: Array = field(init=False)
    log_backoff: Array = field(init=False)  # -0.0 where no longer n-gram starts with this one, as in KenLM


def discounts(seen: Array) -> Array:
    """What is taken off a count of 0, 1, 2 and more, where seen[n] things occur n times.

    Small or repetitive text leaves the formula undefined.
    """
    if not seen[1:4].all():
        return FIXED_DISCOUNTS
    size = np.arange(1, 4)
    amounts = size - (size + 1) * seen[1] / (seen[1] + 2 * seen[2]) * seen[2:5] / seen[1:4]
    return np.array([0.0, *amounts]) if (amounts > 0).all() else FIXED_DISCOUNTS


def _count(text: Rows, vocabulary_size: int, order: int) -> list[Level]:
    bounds = np.stack([text.offsets[:-1], text.offsets[1:]], axis=1).ravel()
    words = np.insert(text.values, bounds, np.tile([BEGIN, END], text.size()))
    zeros = np.zeros(vocabulary_size, np.int32)
    levels = [Level(np.arange(vocabulary_size, dtype=np.int32), zeros, zeros, np.bincount(words, minlength=len(zeros)))]
    starts, ids = np.arange(len(words)), words.copy()  # ids[p]: the n-gram of the last level that starts at p
    for length in range(2, order + 1):
        starts = starts[words[starts + length - 2] != END]
        keys = ids[starts].astype(np.int64) * vocabulary_size + words[starts + length - 1]
        distinct, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
        example = np.empty(len(distinct), np.int64)
        example[inverse] = starts
        levels.append(Level(words[example], ids[example], ids[example + 1], counts))
        ids[starts] = inverse
    return levels


def estimate(text: Rows, vocabulary_size: int, order: int) -> list[Level]:
    """The model of a text of word ids, unigrams first."""
    levels = _count(text, vocabulary_size, order)
    for level, above in zip(levels, levels[1:], strict=False):
        words_before = np.bincount(above.suffix, minlength=len(level.counts))
        level.counts = np.where(level.first_word == BEGIN, level.counts, words_before)
    levels[0].counts[BEGIN] = 0
    lower = np.array([1 / (vocabulary_size - 1)])
    for index, level in enumerate(levels):
        taken = discounts(np.bincount(np.minimum(level.counts, 5), minlength=5))[np.minimum(level.counts, 3)]
        totals = np.bincount(level.context, level.counts, len(lower))
        backoff = np.bincount(level.context, taken, len(lower)) / np.maximum(totals, 1)
        lower = (level.counts - taken) / totals[level.context] + backoff[level.context] * lower[level.suffix]
        level.log_probability = np.log10(lower).astype(np.float32)
        level.log_backoff = np.full(len(lower), -0.0, np.float32)
        if index:
            levels[index - 1].log_backoff[totals > 0] = np.log10(backoff[totals > 0])
    levels[0].log_probability[BEGIN] = -99
    return levels
