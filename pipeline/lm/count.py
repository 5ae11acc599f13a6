"""Counts n-grams in shards by their last word but one.

An n-gram shares that word with its shorter and longer forms and with all that follow its context, so a shard can be
smoothed without the others.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.grouping import number_keys, positions_by_value
from pipeline.lm.ngrams import with_word_before
from pipeline.lm.vocabulary import BEGIN, END

TOKENS_PER_SHARD = 40_000  # or all those of one word; the arrays of a shard then stay in a core's cache


class Level(NamedTuple):
    """A shard's n-grams of one length."""

    keys: Array
    ends: Array  # in the text
    suffix: Array  # without its first word: in the level below, or the last word itself
    occurrences: Array
    counts: Array  # Kneser-Ney's: the distinct words before it, unless it is longest or starts the sentence


class Shards:
    def __init__(self, text: Rows, vocabulary_size: int) -> None:
        bounds = np.stack([text.offsets[:-1], text.offsets[1:]], axis=1).ravel()
        self.text = np.insert(text.values, bounds, np.tile([BEGIN, END], text.size()))
        self._positions, starts = positions_by_value(self.text, vocabulary_size)
        cuts = starts[np.searchsorted(starts, np.arange(0, starts[-1], TOKENS_PER_SHARD))]
        self._bounds = np.unique([*cuts, starts[-1]])

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def count(self, shard: int, order: int) -> list[Level]:
        """From bigrams up."""
        before = self._positions[self._bounds[shard] : self._bounds[shard + 1]].astype(np.int64)
        ends = before[self.text[before] != END] + 1
        ids = self.text[ends].astype(np.int64)
        keys = ids.astype(np.uint64)
        levels: list[Level] = []
        for length in range(2, order + 1):
            first_words = self.text[ends - (length - 1)]
            keys = with_word_before(keys, first_words)
            numbers, firsts = number_keys(keys)
            occurrences = np.bincount(numbers)
            level = Level(keys[firsts], ends[firsts], ids[firsts], occurrences, occurrences)
            if levels:
                words_before = np.bincount(level.suffix, minlength=len(levels[-1].keys))
                levels[-1] = levels[-1]._replace(counts=np.where(words_before, words_before, levels[-1].occurrences))
            levels.append(level)
            go_on = first_words != BEGIN
            ends, keys, ids = ends[go_on], keys[go_on], numbers[go_on]
        return levels
