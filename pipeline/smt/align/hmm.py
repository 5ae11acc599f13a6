"""Link posteriors of one sentence pair in one direction, under IBM model 1 and under the HMM.

Each word of one side is emitted by a word of the other side or by null. The HMM's place is 0 before the first link and
k + 1 after a link to word k; null leaves the place as it is.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner

# Paths through a state with less than this share of the probability are dropped. A word then costs a row of `moves`
# for each state that is left, not for each emitter.
_NEGLIGIBLE_PREFIX = 1e-5
_NEGLIGIBLE_LINK = 1e-4


class Trellis(NamedTuple):
    """Float32 work space, square and larger than any sentence. Only the corner that a pair needs is used."""

    emissions: Array  # [word, emitter]
    nulls: Array  # [word]: the probability of choosing null, times that of null emitting the word
    moves: Array  # [place, emitter]
    links: Array  # [word, emitter]: the posteriors
    arrivals: Array  # [emitter, place]: expected number of moves, divided by their probability
    moves_into: Array  # [emitter, place]: `moves` transposed, so that every inner loop runs along a row
    forward: Array  # [word, place]: before the word, scaled to sum to 1
    backward: Array  # [word, place]
    scales: Array  # [word]


def new_trellis(longest: int) -> Trellis:
    side = longest + 1
    vectors = ("nulls", "scales")
    return Trellis(*(np.empty(side if name in vectors else (side, side), np.float32) for name in Trellis._fields))


@inner
def _add_scaled(total: Array, addend: Array, factor: np.float32, size: int) -> None:
    for index in range(size):
        total[index] += factor * addend[index]


@inner
def _set_scaled(result: Array, values: Array, factor: np.float32, size: int) -> None:
    for index in range(size):
        result[index] = factor * values[index]


@inner
def model1_posteriors(trellis: Trellis, words: int, emitters: int) -> None:
    """Fill `links` from `emissions` and `nulls`."""
    for word in range(words):
        total = trellis.nulls[word] * emitters
        for emitter in range(emitters):
            total += trellis.emissions[word, emitter]
        _set_scaled(trellis.links[word], trellis.emissions[word], np.float32(1 / total), emitters)


@inner
def hmm_posteriors(trellis: Trellis, words: int, emitters: int) -> None:
    """Fill `links` and `arrivals` from `emissions`, `nulls` and `moves`, by forward-backward."""
    for place in range(emitters + 1):
        trellis.forward[0, place] = place == 0
        trellis.backward[words, place] = 1
        for emitter in range(emitters):
            trellis.moves_into[emitter, place] = trellis.moves[place, emitter]
            trellis.arrivals[emitter, place] = 0
    for word in range(words):
        _step_forward(trellis, word, emitters)
    for word in range(words - 1, -1, -1):
        _step_backward(trellis, word, emitters)


@inner
def _step_forward(trellis: Trellis, word: int, emitters: int) -> None:
    before, after, links = trellis.forward[word], trellis.forward[word + 1], trellis.links[word]
    for emitter in range(emitters):
        links[emitter] = 0
    total = np.float32(0)
    for place in range(emitters + 1):
        if before[place] > _NEGLIGIBLE_PREFIX:
            _add_scaled(links, trellis.moves[place], before[place], emitters)
            total += before[place] * trellis.nulls[word]
        else:
            before[place] = 0
    for emitter in range(emitters):
        links[emitter] *= trellis.emissions[word, emitter]
        total += links[emitter]
    scale = trellis.scales[word] = np.float32(1) / total
    _set_scaled(after, before, trellis.nulls[word] * scale, emitters + 1)
    _add_scaled(after[1:], links, scale, emitters)


@inner
def _step_backward(trellis: Trellis, word: int, emitters: int) -> None:
    before, after, links = trellis.backward[word], trellis.backward[word + 1], trellis.links[word]
    scale = trellis.scales[word]
    _set_scaled(before, after, trellis.nulls[word] * scale, emitters + 1)
    for emitter in range(emitters):
        future = scale * after[emitter + 1]
        links[emitter] *= future
        if links[emitter] > _NEGLIGIBLE_LINK:
            future *= trellis.emissions[word, emitter]
            _add_scaled(before, trellis.moves_into[emitter], future, emitters + 1)
            _add_scaled(trellis.arrivals[emitter], trellis.forward[word], future, emitters + 1)
    # A place that the forward pass dropped must stay dropped, or posteriors could exceed 1.
    for place in range(emitters + 1):
        if trellis.forward[word, place] == 0:
            before[place] = 0
