"""A language model as one decoding thread uses it."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner
from pipeline.lm.probing import Tables
from pipeline.lm.query import Memory, advance


class Scorer(NamedTuple):
    lm: Tables
    memory: Memory
    ids: Array  # by unit
    begin: int
    end: int
    alone: Array  # by entry: the score of its words without context, or 0 until a thread has needed it


@inner
def score_words(scorer: Scorer, state: int, words: Array, first: int, last: int) -> tuple[np.float32, int]:
    total = np.float32(0)
    for index in range(first, last):
        probability, state = advance(scorer.lm, scorer.memory, state, scorer.ids[words[index]])
        total += probability
    return total, state
