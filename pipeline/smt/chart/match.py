"""Every way in which a rule's source fits a span of a sentence, and the edges that need no rule."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.smt.chains import NONE
from pipeline.smt.chart.grammar import may_start_rule
from pipeline.smt.chart.spans import MAX_GAPS, NO_SPAN
from pipeline.smt.table import LONGEST, PhraseTable, extend_key, find_entries

# What stands for an entry of the table in the edges without one.
UNKNOWN, GLUE, FALLBACK, FALLBACK_SWAPPED, GOAL = range(-5, 0)

MATCH = np.dtype(
    [
        ("key", "u8"),
        ("text_key", "u8"),  # of the tokens themselves, not their classes: equal ones have equal options
        ("first", "i8"),  # its entries
        ("last", "i8"),
        ("head", "i4"),
        ("tails", "i4", (2,)),
        ("start", "i2"),
        ("stop", "i2"),
        ("gaps", "i2", (4,)),  # the start and stop of each
        ("gap_count", "i2"),
        ("symbols", "i2"),
    ],
    align=True,
)


class Sentence(NamedTuple):
    ids: Array  # by token, in the table: the word's own, or its class's
    units: Array  # by token: what a copy of it is
    labels: Array  # [start, stop]
    is_tree: bool


@inner
def _number_nodes(labels: Array, nodes: Array, reach: Array) -> int:
    """Short spans first, from 1. `reach` is the furthest stop for each start. Returns the next number."""
    count = 1
    for length in range(1, len(labels)):
        for start in range(len(labels) - length):
            if labels[start, start + length] != NO_SPAN:
                nodes[start, start + length], reach[start] = count, start + length
                count += 1
    return count


@inner
def _begin(match: np.record, start: int) -> None:
    match.key = match.text_key = match.gap_count = match.symbols = 0
    match.start = match.stop = start
    match.tails[0] = match.tails[1] = NONE


@inner
def _match_rules(
    table: PhraseTable, prefixes: Array, sentence: Sentence, nodes: Array, reach: Array, stack: Array, out: Array
) -> int:
    """Returns their number, even if not all fit. The last place of `stack` holds the match at work."""
    count, match = 0, stack[-1]
    for start in range(len(sentence.ids)):
        _begin(stack[0], start)
        waiting = 1
        while waiting:
            waiting -= 1
            stack[-1] = stack[waiting]
            match.head = nodes[start, match.stop]
            if match.head != NONE and match.symbols + (not match.gap_count) > 1:
                match.first, match.last = find_entries(table, match.key)
                out[min(count, len(out) - 1)] = match
                count += match.first < match.last
                if match.first == match.last and match.stop == start + 1:
                    count = _add_plain(out, count, UNKNOWN, match.head, NONE, NONE, start, start + 1)
            if match.stop == reach[start] or match.symbols == table.settings[LONGEST]:
                continue
            for stop in range(match.stop, reach[start] + 1 if match.gap_count < MAX_GAPS else match.stop + 1):
                is_gap = stop > match.stop
                if is_gap and nodes[match.stop, stop] == NONE:
                    continue
                symbol = ~sentence.labels[match.stop, stop] if is_gap else sentence.ids[stop]
                key = extend_key(match.key, symbol)
                if may_start_rule(prefixes, key) or stop == start:
                    stack[waiting] = match
                    new, waiting = stack[waiting], waiting + 1
                    new.key, new.symbols, new.stop = key, match.symbols + 1, stop if is_gap else stop + 1
                    new.text_key = extend_key(match.text_key, symbol if is_gap else sentence.units[stop])
                    if is_gap:
                        new.tails[match.gap_count], new.gap_count = nodes[match.stop, stop], match.gap_count + 1
                        new.gaps[2 * match.gap_count], new.gaps[2 * match.gap_count + 1] = match.stop, stop
    return count


@inner
def _add_plain(out: Array, count: int, kind: int, head: int, left: int, right: int, start: int, stop: int) -> int:
    match = out[min(count, len(out) - 1)]
    match.text_key = extend_key(np.uint64(0), (kind << 20) + (start if kind == UNKNOWN else 0))  # no symbol is so low
    match.first, match.last, match.head, match.start, match.stop = kind, kind + 1, head, start, stop
    match.tails[0], match.tails[1], match.gap_count = left, right, (left != NONE) + (right != NONE)
    return count + 1


@inner
def _join_nodes(nodes: Array, first_glue: int, is_tree: bool, out: Array, count: int) -> int:
    """Glue joins nodes from the start of the sentence on. Two nodes that make up a tree's node join either way."""
    size = len(nodes) - 1
    for start in range(size):
        for stop in range(start + 1, size + 1):
            head = nodes[start, stop]
            if head == NONE:
                continue
            count = _add_plain(out, count, GLUE, first_glue + stop, first_glue + start if start else 0, head, 0, stop)
            for middle in range(start + 1, stop if is_tree else 0):
                left, right = nodes[start, middle], nodes[middle, stop]
                if left != NONE and right != NONE:
                    count = _add_plain(out, count, FALLBACK, head, left, right, start, stop)
                    count = _add_plain(out, count, FALLBACK_SWAPPED, head, left, right, start, stop)
    return _add_plain(out, count, GOAL, first_glue + size + 1, first_glue + size if size else 0, NONE, 0, size)


@kernel
def find_matches(table: PhraseTable, prefixes: Array, sentence: Sentence) -> tuple[Array, int]:
    """The matches, and the number of nodes."""
    size = len(sentence.ids)
    nodes, reach = np.full((size + 1, size + 1), NONE, np.int32), np.zeros(size + 1, np.int64)
    first_glue = _number_nodes(sentence.labels, nodes, reach) - 1
    stack, count = np.empty((table.settings[LONGEST] + 1) * (size + 2), MATCH), 400 * size
    while True:
        out = np.empty(count + 2, MATCH)
        count = _match_rules(table, prefixes, sentence, nodes, reach, stack, out)
        count = _join_nodes(nodes, first_glue, sentence.is_tree, out, count)
        if count < len(out):
            return out[:count], first_glue + size + 2
