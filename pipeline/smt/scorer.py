"""A language model as one decoding thread uses it."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner
from pipeline.lm.probing import Tables
from pipeline.lm.query import NO_CONTEXT, Memory, advance, forget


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


@inner
def sentence_score(scorer: Scorer, units: Array) -> np.float32:
    """May void the scorer's states."""
    if not 0 < scorer.memory.used[0] < len(scorer.memory.contexts) - len(units) - 2:
        forget(scorer.memory)
    score, state = score_words(
        scorer, advance(scorer.lm, scorer.memory, NO_CONTEXT, scorer.begin)[1], units, 0, len(units)
    )
    return score + advance(scorer.lm, scorer.memory, state, scorer.end)[0]
