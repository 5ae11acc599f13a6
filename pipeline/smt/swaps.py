"""The derivations of either decoder's lattice, best first.

Each is an earlier one with a hypothesis swapped for an equal one, at or after the place of that one's own last swap,
so each is met once.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.smt.chains import NONE
from pipeline.smt.heap import HEAP_ENTRY, pop, push

_SWAP = np.dtype([("earlier", "i4"), ("place", "i4"), ("hypothesis", "i4"), ("score", "f4")])
MADE, WAITING = range(2)


class Swaps(NamedTuple):
    items: Array
    heap: Array
    counts: Array


@inner
def _add(swaps: Swaps, earlier: int, place: int, hypothesis: int, score: float) -> None:
    new = swaps.items[swaps.counts[MADE]]
    new.earlier, new.place, new.hypothesis, new.score = earlier, place, hypothesis, score
    swaps.counts[WAITING] = push(swaps.heap, swaps.counts[WAITING], score, swaps.counts[MADE])
    swaps.counts[MADE] += 1


@kernel
def first_swaps(hypotheses: Array, best: int, room: int) -> Swaps:
    """`room` is for the hypotheses of all the derivations that will be taken."""
    swaps = Swaps(np.empty(room + 1, _SWAP), np.empty(room + 2, HEAP_ENTRY), np.zeros(2, np.int64))
    _add(swaps, 0, 0, best, hypotheses[best].score)
    return swaps


@inner
def take_swap(swaps: Swaps) -> int:
    chosen, swaps.counts[WAITING] = pop(swaps.heap, swaps.counts[WAITING])
    return chosen


@inner
def add_swaps(swaps: Swaps, hypotheses: Array, swap: np.record, index: int, path: Array) -> None:
    """Those that follow from derivation `index`, which `swap` made and whose hypotheses are `path`."""
    for place in range(swap.place, len(path)):
        old = hypotheses[path[place]]
        if old.next_equal != NONE:
            _add(swaps, index, place, old.next_equal, swap.score + (hypotheses[old.next_equal].score - old.score))
