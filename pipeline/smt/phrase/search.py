"""Beam search with cube pruning over stacks of hypotheses that cover equally many source tokens.

A cube is a group of hypotheses (same coverage, same last span) times the options of one span. Its cells wait in a
heap under their options' LM estimates, so the language models are asked only about the cells that come out.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.lm.query import NO_CONTEXT, advance, context_of
from pipeline.smt.chains import NONE, append, clear, new_chains
from pipeline.smt.heap import HEAP_ENTRY, pop, push
from pipeline.smt.phrase import features
from pipeline.smt.phrase.coverage import cover, free_run, future_after, orientation
from pipeline.smt.phrase.options import Options
from pipeline.smt.scorer import Scorer, score_words
from pipeline.smt.table import extend_key

_PLACE = [("future", "f4"), ("previous", "i4"), ("option", "i4"), ("score", "f4"), ("turn", "i2")]
_CELL = np.dtype([*_PLACE, ("is_first_option", "?"), ("last_option", "i4"), ("promise", "f4")], align=True)
HYPOTHESIS = np.dtype(
    [
        ("window", "i8"),
        ("contexts", "u8"),  # a hash of the LM states
        *_PLACE,
        ("gap", "i2"),
        ("start", "i2"),
        ("stop", "i2"),
        ("forward", "f4", 3),
        ("next_in_group", "i4"),
        ("next_equal", "i4"),  # the next best that no continuation can tell from this one
    ],
    align=True,
)


class Limits(NamedTuple):
    beam: int
    distortion: int
    by_blocks: bool


class Lattice(NamedTuple):
    hypotheses: Array
    lm_scores: Array  # [model, hypothesis]: of its last phrase
    best: int  # of the complete ones


class _Search(NamedTuple):
    options: Options
    limits: Limits
    jump_weight: np.float32
    hypotheses: Array
    groups: Array  # the best hypothesis of each group, stack after stack
    stack_starts: Array  # into groups
    cells: Array
    heap: Array
    chains: Array  # a hash table of the lists that are being linked


@inner
def _score_cell(search: _Search, cell: np.record) -> float:
    """Score it but for the language models. Returns its priority."""
    before, option = search.hypotheses[cell.previous], search.options.items[cell.option]
    cell.score = before.score + option.score + option.orientations[cell.turn] + before.forward[cell.turn]
    cell.score += search.jump_weight * np.float32(abs(option.start - before.stop))
    return cell.score + option.estimate - option.score + cell.promise


@inner
def _queue_corners(search: _Search, covered: int) -> int:
    """Queue the best cell of each cube that leads to this stack. As in Moses, the gap must stay within reach."""
    size, longest = search.options.ranges.shape[:2]
    waiting, limit = 0, search.limits.distortion
    for length in range(1, min(longest, covered) + 1):
        for group in search.groups[search.stack_starts[covered - length] : search.stack_starts[covered - length + 1]]:
            before = search.hypotheses[group]
            low, last_start = before.gap, min(before.gap + max(limit - length, 0), size - length, before.stop + limit)
            while low <= last_start:
                high = free_run(before, low, size)
                for start in range(low, min(high - length, last_start) + 1):
                    first, last = search.options.ranges[start, length - 1]
                    if first == last:
                        continue
                    cell, stop = search.cells[waiting], start + length
                    cell.previous, cell.option, cell.last_option, cell.is_first_option = group, first, last - 1, True
                    cell.turn = orientation(before, start, stop, search.limits.by_blocks)
                    cell.future = before.future + future_after(search.options.future, low, start, stop, high)
                    # Jumps to come: back to the gap, and then over what is covered beyond it.
                    jumps = covered + stop - 2 * before.gap if start > before.gap else covered - stop
                    cell.promise = cell.future + search.jump_weight * np.float32(jumps)
                    waiting = push(search.heap, waiting, _score_cell(search, cell), waiting)
                low = high + 1
    return waiting


@inner
def _fill_stack(search: _Search, waiting: int, first: int) -> int:
    """Turn the best cells into hypotheses from `first` on. Returns one past the last."""
    cell_count, count = waiting, first
    while waiting and count < first + search.limits.beam:
        index, waiting = pop(search.heap, waiting)
        cell, new = search.cells[index], search.hypotheses[count]
        before, option = search.hypotheses[cell.previous], search.options.items[cell.option]
        cover(before, option.start, option.stop, new)
        new.previous, new.option, new.start, new.stop = cell.previous, cell.option, option.start, option.stop
        new.score, new.future, new.turn, new.contexts = cell.score, cell.future, cell.turn, 0
        new.next_in_group = new.next_equal = NONE
        for turn in range(3):
            new.forward[turn] = option.orientations[3 + turn]
        count += 1
        # Only a cell of the first option moves on to the next hypothesis, so no cell is reached twice.
        if cell.is_first_option and before.next_in_group != NONE:
            search.cells[cell_count] = cell
            search.cells[cell_count].previous = before.next_in_group
            waiting = push(search.heap, waiting, _score_cell(search, search.cells[cell_count]), cell_count)
            cell_count += 1
        if cell.option < cell.last_option:
            cell.option, cell.is_first_option = cell.option + 1, False
            waiting = push(search.heap, waiting, _score_cell(search, cell), index)
    return count


@inner
def _add_lm(
    options: Options, hypotheses: Array, first: int, last: int, scorer: Scorer, weight: float, states: Array, out: Array
) -> None:
    for index in range(first, last):
        new = hypotheses[index]
        option = options.items[new.option]
        score, state = score_words(scorer, states[new.previous], options.words, option.first_word, option.last_word)
        if new.gap == len(options.ranges):
            score += advance(scorer.lm, scorer.memory, state, scorer.end)[0]
        states[index], out[index] = state, score
        new.score += weight * score
        new.contexts = extend_key(new.contexts, context_of(state))


@inner
def _close_stack(search: _Search, covered: int, first: int, last: int) -> None:
    """Link the new hypotheses, best first, into lists of equals, and the best of each such list into its group."""
    clear(search.chains)
    waiting, group_count = 0, search.stack_starts[covered]
    for fresh in range(first, last):
        waiting = push(search.heap, waiting, search.hypotheses[fresh].score, fresh)
    while waiting:
        index, waiting = pop(search.heap, waiting)
        new = search.hypotheses[index]
        group = state = np.uint64(0)
        if covered < len(search.options.ranges):
            group = extend_key(extend_key(group, new.window), new.gap << 40 | new.start << 20 | new.stop)
            state = group + new.contexts
            for turn in range(3):
                state = extend_key(state, int(new.forward[turn] * 65536))
        equal = append(search.chains, ~state, index)
        if equal != NONE:
            search.hypotheses[equal].next_equal = index
            continue
        better = append(search.chains, group, index)
        if better != NONE:
            search.hypotheses[better].next_in_group = index
        else:
            search.groups[group_count] = index
            group_count += 1
    search.stack_starts[covered + 1] = group_count


@kernel
def search_lattice(options: Options, scorers: tuple[Scorer, ...], weights: Array, limits: Limits) -> Lattice:
    size, longest = options.ranges.shape[:2]
    room, cell_room = size * limits.beam + 1, limits.beam * (longest * (limits.distortion + 1) + 2)
    search = _Search(
        options,
        limits,
        weights[features.DISTORTION],
        np.empty(room, HYPOTHESIS),
        np.zeros(room, np.int32),
        np.zeros(size + 2, np.int64),
        np.empty(cell_room, _CELL),
        np.empty(cell_room + 1, HEAP_ENTRY),
        new_chains(3 * limits.beam),
    )
    states, lm_scores = np.empty((len(scorers), room), np.int64), np.empty((len(scorers), room), np.float32)
    empty = search.hypotheses[0]
    empty.window = empty.gap = empty.stop = empty.score = empty.forward[0] = empty.forward[1] = empty.forward[2] = 0
    empty.previous = empty.option = empty.start = empty.next_in_group = empty.next_equal = NONE
    empty.future = options.future[0, size]
    for model, scorer in enumerate(scorers):
        states[model, 0] = advance(scorer.lm, scorer.memory, NO_CONTEXT, scorer.begin)[1]
    count = search.stack_starts[1] = 1
    for covered in range(1, size + 1):
        first = count
        count = _fill_stack(search, _queue_corners(search, covered), first)
        for model in range(len(scorers)):
            weight = weights[model - len(scorers)]
            _add_lm(options, search.hypotheses, first, count, scorers[model], weight, states[model], lm_scores[model])
        _close_stack(search, covered, first, count)
    return Lattice(search.hypotheses[:count], lm_scores, search.groups[search.stack_starts[size]])
