"""A language model's view of a part of a translation: the words at its start that context can still rescore, and its
state at the end (Heafield et al. 2011)."""

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner
from pipeline.lm.query import NO_CONTEXT, advance, context_length, context_of, is_open
from pipeline.smt.scorer import Scorer
from pipeline.smt.table import extend_key

MAX_LEFT = 6  # the highest order
# The share of the cost of a part's first words that context is expected to take away. It guides the search alone.
HOPES = np.array([0.3, 0.1, 0, 0, 0, 0, 0], np.float32)
STATE = np.dtype(
    [
        ("right", "i8"),
        ("words", "i4", (MAX_LEFT,)),
        ("scores", "f4", (MAX_LEFT,)),
        ("hope", "f4"),  # what context is expected to add to those scores
        ("count", "i2"),
        ("is_open", "?"),  # all its words are among those, and the next may be too
    ],
    align=True,
)


@inner
def begin_sentence(scorer: Scorer, state: np.record) -> None:
    state.right = advance(scorer.lm, scorer.memory, NO_CONTEXT, scorer.begin)[1]
    state.count, state.hope, state.is_open = 0, 0, False


@inner
def _add_word(scorer: Scorer, word: int, state: np.record) -> float:
    before = state.right
    score, state.right = advance(scorer.lm, scorer.memory, before, word)
    if state.is_open:
        sees_all = context_length(scorer.memory, before) == state.count
        state.words[state.count], state.scores[state.count] = word, score
        state.count += 1
        state.is_open = sees_all and is_open(state.right) and state.count < MAX_LEFT
    return score


@inner
def _add_part(scorer: Scorer, part: np.record, state: np.record) -> np.float32:
    """How the part's score changes after these words."""
    change = np.float32(0)
    for index in range(part.count):
        if not state.is_open and context_length(scorer.memory, state.right) <= index:
            state.right = part.right
            return change
        change += _add_word(scorer, part.words[index], state) - part.scores[index]
    if not part.is_open:
        state.right, state.is_open = part.right, False
    return change


@inner
def combine(scorer: Scorer, symbols: Array, tails: Array, states: Array, index: int) -> np.float32:
    """Sets states[index] to that of the symbols, whose gaps hold the hypotheses `tails`. Returns the score added."""
    state, score = states[index], np.float32(0)
    state.right, state.count, state.is_open = NO_CONTEXT, 0, True
    for position, symbol in enumerate(symbols):
        if symbol >= 0:
            score += _add_word(scorer, scorer.ids[symbol], state)
            continue
        score -= states[tails[~symbol]].hope
        if position:
            score += _add_part(scorer, states[tails[~symbol]], state)
        else:
            states[index] = states[tails[~symbol]]
    state.hope = 0
    for word in range(state.count - (not state.is_open)):
        state.hope -= HOPES[word] * state.scores[word]
    return score + state.hope


@inner
def extend_state_key(key: np.uint64, state: np.record) -> np.uint64:
    """Equal for states that any context scores alike. The word that closed a start only collects its back-offs."""
    for index in range(state.count - (not state.is_open)):
        key = (key + np.uint64(state.words[index] + 1)) * np.uint64(0x9E3779B97F4A7C15)
    return extend_key(key, context_of(state.right) << 4 | state.count << 1 | state.is_open)
