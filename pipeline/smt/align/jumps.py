"""The HMM's jump model: how far the next link is from the last, given the word that the last one went to."""

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner
from pipeline.smt.align.hmm import Trellis

_REACH = 10  # longer jumps share the weight of this one
_OWN_JUMPS = 100  # this many of the commonest words have jump weights of their own
_OTHER_WORDS, _SENTENCE_START = _OWN_JUMPS, _OWN_JUMPS + 1
JUMPS_SHAPE = (_OWN_JUMPS + 2, 2 * _REACH + 1)
_PRIOR = 5.0  # made-up counts of each jump in each context


def first_jumps() -> Array:
    """Weights [context, _REACH + jump] that mildly favour the next word."""
    distances = np.abs(np.arange(-_REACH, _REACH + 1) - 1)
    return np.tile(1 + 4 / (1 + distances) ** 2, (JUMPS_SHAPE[0], 1)).astype(np.float32)


@inner
def _context(emitters: Array, place: int) -> int:
    return min(emitters[place - 1], _OTHER_WORDS) if place else _SENTENCE_START


@inner
def _column(place: int, emitter: int) -> int:
    return min(max(emitter + 1 - place, -_REACH), _REACH) + _REACH


@inner
def fill_moves(trellis: Trellis, jumps: Array, emitters: Array) -> None:
    """The probabilities of the moves within a sentence of emitters."""
    for place in range(len(emitters) + 1):
        weights, moves = jumps[_context(emitters, place)], trellis.moves[place]
        total = np.float32(0)
        for emitter in range(len(emitters)):
            moves[emitter] = weights[_column(place, emitter)]
            total += moves[emitter]
        scale = np.float32(1) / total
        for emitter in range(len(emitters)):
            moves[emitter] *= scale


@inner
def count_jumps(trellis: Trellis, emitters: Array, counts: Array) -> None:
    """Add the jumps that were taken to counts[0], and those that the weights alone predict to counts[1]."""
    for place in range(len(emitters) + 1):
        taken, predicted = counts[0, _context(emitters, place)], counts[1, _context(emitters, place)]
        moves, departures = trellis.moves[place], 0.0
        for emitter in range(len(emitters)):
            count = trellis.arrivals[emitter, place] * moves[emitter]
            taken[_column(place, emitter)] += count
            departures += count
        for emitter in range(len(emitters)):
            predicted[_column(place, emitter)] += departures * moves[emitter]


def next_jumps(jumps: Array, counts: Array) -> Array:
    """One step of iterative scaling, with each context smoothed towards all of them together.

    Relative frequencies would be biased against long jumps, for which a short sentence has no room.
    """
    taken, chances = counts[0], counts[1] / jumps
    shared = (taken.sum(axis=0) + 1) / (chances.sum(axis=0) + 1 / jumps[_OTHER_WORDS])
    return ((taken + _PRIOR) / (chances + _PRIOR / shared)).astype(np.float32)
