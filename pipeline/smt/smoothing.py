"""Kneser-Ney smoothing of the probability of one side of a pair given the other (Foster, Kuhn and Johnson 2006)."""

import numpy as np

from pipeline.arrays import Array
from pipeline.lm.kneser_ney import discounts

SIDE_COLUMNS = 4  # a phrase's occurrences, and its pairs that occur once, twice and more often


def by_count(counts: Array) -> Array:
    """The pairs that occur 0, 1, ... 10 times, and more often."""
    return np.bincount(np.minimum(counts, 11), minlength=12)


def side_counts(counts: Array, phrases: Array) -> Array:
    """By pair, the columns of its phrase on one side. `phrases` numbers those, and all their pairs must be here."""
    size = phrases.max(initial=-1) + 1
    kinds = np.bincount(3 * phrases + np.minimum(counts, 3) - 1, minlength=3 * size).reshape(size, 3)
    return np.column_stack([np.bincount(phrases, counts, size), kinds]).astype(np.float32).take(phrases, axis=0)


def log_probability(counts: Array, given: Array, other: Array, all_by_count: Array) -> Array:
    amounts = discounts(all_by_count).astype(np.float32)
    freed = given[:, 1] * amounts[1] + given[:, 2] * amounts[2] + given[:, 3] * amounts[3]
    share = (other[:, 1] + other[:, 2] + other[:, 3]) / np.float32(all_by_count.sum())
    return np.log((counts.astype(np.float32) - amounts[np.minimum(counts, 3)] + freed * share) / given[:, 0])
