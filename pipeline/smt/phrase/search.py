"""Beam search with cube pruning over stacks of hypotheses that cover equally many source tokens.

A cube is a group of hypotheses (same coverage, same last span) times the options of one span. Its cells wait in a
heap under their options' LM estimates, so the LM is asked only about the cells that come out.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.lm.probing import Tables
from pipeline.lm.query import NO_CONTEXT, Memory, advance, context_of
from pipeline.smt.heap import HEAP_ENTRY, pop, push
from pipeline.smt.phrase import features
from pipeline.smt.phrase.options import Options, score_words
from pipeline.smt.phrase.table import extend_key

NONE = -1
# Coverage is the first untranslated position, `gap`, and a bit in `window` for each position from there on.
_PLACE = [("window", "i8"), ("gap", "i4"), ("future", "f4"), ("previous", "i4"), ("option", "i4"), ("score", "f4")]
_CELL = np.dtype([*_PLACE, ("last_option", "i4"), ("is_first_option", "?")], align=True)
HYPOTHESIS = np.dtype(
    [
        *_PLACE,
        ("lm_score", "f4"),  # of the last phrase
        ("lm_state", "i8"),
        ("start", "i4"),
        ("stop", "i4"),
        ("forward", "f4", 3),
        ("next_in_group", "i4"),
        ("next_equal", "i4"),  # the next best that no continuation can tell from this one
    ],
    align=True,
)
_CHAIN = np.dtype([("key", "u8"), ("last", "i8")])


class _Search(NamedTuple):
    options: Options
    weights: Array
    hypotheses: Array
    groups: Array  # the best hypothesis of each group, stack after stack
    stack_starts: Array  # into groups
    cells: Array
    heap: Array
    chains: Array  # a hash table of the lists that are being linked


@inner
def orientation(before: np.record, start: int, stop: int) -> int:
    return features.MONOTONE if start == before.stop else features.SWAP if stop == before.start else features.APART


@inner
def _queue(search: _Search, index: int, waiting: int) -> int:
    """Score a cell but for the LM, and put it in the heap."""
    cell = search.cells[index]
    before, option = search.hypotheses[cell.previous], search.options.items[cell.option]
    turn = orientation(before, option.start, option.stop)
    cell.score = before.score + option.score + option.orientations[turn] + before.forward[turn]
    cell.score += search.weights[features.DISTORTION] * abs(option.start - before.stop)
    way_back = search.weights[features.DISTORTION] * abs(option.stop - cell.gap)
    return push(search.heap, waiting, cell.score + option.estimate - option.score + cell.future + way_back, index)


@inner
def _cover(options: Options, before: np.record, start: int, stop: int, cell: np.record) -> None:
    """Set the coverage and future score that follow from translating a free span."""
    low, high = start - before.gap, stop - before.gap
    while low and not before.window >> (low - 1) & 1:
        low -= 1
    if not before.window >> min(high, 63):
        high = len(options.ranges) - before.gap
    else:
        while not before.window >> high & 1:
            high += 1
    low, high = low + before.gap, high + before.gap
    cell.future = before.future - options.future[low, high] + options.future[low, start] + options.future[stop, high]
    if start > before.gap:
        cell.gap, cell.window = before.gap, before.window | ((1 << (stop - start)) - 1) << (start - before.gap)
        return
    cell.gap, cell.window = stop, before.window >> min(stop - start, 63)
    while cell.window & 1:
        cell.gap, cell.window = cell.gap + 1, cell.window >> 1


@inner
def _queue_corners(search: _Search, covered: int, limit: int) -> int:
    """Queue the best cell of each cube that leads to this stack. As in Moses, the gap must stay within reach."""
    size, longest = search.options.ranges.shape[:2]
    waiting = 0
    for length in range(1, min(longest, covered) + 1):
        bits = (1 << min(length, 62)) - 1
        for group in search.groups[search.stack_starts[covered - length] : search.stack_starts[covered - length + 1]]:
            before = search.hypotheses[group]
            for start in range(before.gap, min(before.gap + max(limit - length, 0), size - length) + 1):
                first, last = search.options.ranges[start, length - 1]
                if first < last and not before.window >> (start - before.gap) & bits and start - before.stop <= limit:
                    cell = search.cells[waiting]
                    cell.previous, cell.option, cell.last_option, cell.is_first_option = group, first, last - 1, True
                    _cover(search.options, before, start, start + length, cell)
                    waiting = _queue(search, waiting, waiting)
    return waiting


@inner
def _extend(search: _Search, lm: Tables, memory: Memory, lm_ids: Array, end: int, cell: np.record, index: int) -> None:
    new, option = search.hypotheses[index], search.options.items[cell.option]
    new.window, new.gap, new.future = cell.window, cell.gap, cell.future
    new.previous, new.option, new.start, new.stop = cell.previous, cell.option, option.start, option.stop
    new.next_in_group = new.next_equal = NONE
    for turn in range(3):
        new.forward[turn] = option.orientations[3 + turn]
    words = search.options.words[option.first_word : option.last_word]
    new.lm_score, new.lm_state = score_words(lm, memory, lm_ids, search.hypotheses[cell.previous].lm_state, words)
    if new.gap == len(search.options.ranges):
        new.lm_score += advance(lm, memory, new.lm_state, end)[0]
    new.score = cell.score + search.weights[features.LM] * new.lm_score


@inner
def _append(chains: Array, key: np.uint64, index: int) -> int:
    """Make a hypothesis the last of its key's list. Returns the one that was last, or NONE."""
    slot = np.int64(key >> np.uint64(1)) & (len(chains) - 1)
    while chains[slot].last != NONE and chains[slot].key != key:
        slot = (slot + 1) & (len(chains) - 1)
    last = chains[slot].last
    chains[slot].key, chains[slot].last = key, index
    return last


@inner
def _close_stack(search: _Search, covered: int, first: int, last: int) -> None:
    """Link the new hypotheses, best first, into lists of equals, and the best of each such list into its group."""
    for chain in search.chains:
        chain.last = NONE
    waiting, group_count = 0, search.stack_starts[covered]
    for fresh in range(first, last):
        waiting = push(search.heap, waiting, search.hypotheses[fresh].score, fresh)
    while waiting:
        index, waiting = pop(search.heap, waiting)
        new = search.hypotheses[index]
        group = state = np.uint64(0)
        if covered < len(search.options.ranges):
            group = extend_key(extend_key(group, new.window), new.gap << 40 | new.start << 20 | new.stop)
            state = extend_key(group, context_of(new.lm_state))
            for turn in range(3):
                state = extend_key(state, int(new.forward[turn] * 65536))
        equal = _append(search.chains, ~state, index)
        if equal != NONE:
            search.hypotheses[equal].next_equal = index
            continue
        better = _append(search.chains, group, index)
        if better != NONE:
            search.hypotheses[better].next_in_group = index
        else:
            search.groups[group_count] = index
            group_count += 1
    search.stack_starts[covered + 1] = group_count


@inner
def _fill_stack(
    search: _Search, lm: Tables, memory: Memory, lm_ids: Array, end: int, waiting: int, first: int, beam: int
) -> int:
    """Turn the best cells into hypotheses from `first` on. Returns one past the last."""
    cell_count, count = waiting, first
    while waiting and count < first + beam:
        index, waiting = pop(search.heap, waiting)
        cell = search.cells[index]
        _extend(search, lm, memory, lm_ids, end, cell, count)
        count += 1
        # Only a cell of the first option moves on to the next hypothesis, so no cell is reached twice.
        if cell.is_first_option and search.hypotheses[cell.previous].next_in_group != NONE:
            search.cells[cell_count] = cell
            search.cells[cell_count].previous = search.hypotheses[cell.previous].next_in_group
            waiting = _queue(search, cell_count, waiting)
            cell_count += 1
        if cell.option < cell.last_option:
            cell.option, cell.is_first_option = cell.option + 1, False
            waiting = _queue(search, index, waiting)
    return count


@kernel
def search_lattice(
    options: Options, lm: Tables, memory: Memory, lm_ids: Array, ends: Array, weights: Array, beam: int, limit: int
) -> tuple[Array, int]:
    """All hypotheses, and the best complete one. `ends` holds the LM's ids of the sentence's two ends."""
    size, longest = options.ranges.shape[:2]
    cell_room, chain_room = beam * (longest * (limit + 1) + 2), 4
    while chain_room < 3 * beam:
        chain_room *= 2
    search = _Search(
        options,
        weights,
        np.empty(size * beam + 1, HYPOTHESIS),
        np.zeros(size * beam + 1, np.int32),
        np.zeros(size + 2, np.int64),
        np.empty(cell_room, _CELL),
        np.empty(cell_room + 1, HEAP_ENTRY),
        np.empty(chain_room, _CHAIN),
    )
    empty = search.hypotheses[0]
    empty.window = empty.gap = empty.stop = empty.score = empty.forward[0] = empty.forward[1] = empty.forward[2] = 0
    empty.previous = empty.option = empty.start = empty.next_in_group = empty.next_equal = NONE
    empty.future, empty.lm_state = options.future[0, size], advance(lm, memory, NO_CONTEXT, ends[0])[1]
    count = search.stack_starts[1] = 1
    for covered in range(1, size + 1):
        first = count
        count = _fill_stack(search, lm, memory, lm_ids, ends[1], _queue_corners(search, covered, limit), first, beam)
        _close_stack(search, covered, first, count)
    return search.hypotheses[:count], search.groups[search.stack_starts[size]]
