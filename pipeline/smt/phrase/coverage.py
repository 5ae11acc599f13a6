"""The source tokens that a hypothesis covers: all before its `gap`, and from there those with a bit in `window`."""

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner
from pipeline.smt.phrase.features import APART, MONOTONE, SWAP


@inner
def free_run(before: np.record, start: int, size: int) -> int:
    """Where the untranslated tokens from `start` on end."""
    rest, stop = before.window >> min(start - before.gap, 63), start
    if not rest:
        return size
    while not rest & 1:
        rest, stop = rest >> 1, stop + 1
    return stop


@inner
def cover(before: np.record, start: int, stop: int, new: np.record) -> None:
    if start > before.gap:
        new.gap, new.window = before.gap, before.window | ((1 << (stop - start)) - 1) << (start - before.gap)
        return
    gap, window = stop, before.window >> min(stop - start, 63)
    while window & 1:
        gap, window = gap + 1, window >> 1
    new.gap, new.window = gap, window


@inner
def _all_covered(before: np.record, start: int, stop: int) -> bool:
    if stop <= before.gap:
        return True
    bits = (1 << min(stop - start, 62)) - 1
    return start > before.gap and before.window >> (start - before.gap) & bits == bits


@inner
def orientation(before: np.record, start: int, stop: int, by_blocks: bool) -> int:
    """`by_blocks` looks across translated tokens, as an estimate of the hierarchical model (Cherry et al. 2012)."""
    if start >= before.stop:
        return MONOTONE if start == before.stop or by_blocks and _all_covered(before, before.stop, start) else APART
    return SWAP if stop == before.start or by_blocks and _all_covered(before, stop, before.start) else APART


@inner
def future_after(future: Array, low: int, start: int, stop: int, high: int) -> float:
    """How the future score changes when a span is taken out of the untranslated run from `low` to `high`."""
    return future[low, start] + future[stop, high] - future[low, high]
