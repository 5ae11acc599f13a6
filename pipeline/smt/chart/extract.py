"""Rules with up to two gaps that agree with the word links to every target (Chiang 2007; Neubig et al. 2015)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.grouping import number_keys
from pipeline.kernel import inner, kernel
from pipeline.smt.chart.rule import CUTS, MAX_SPAN, occurrence_type, symbol_at
from pipeline.smt.chart.spans import NO_SPAN, Spans, span_labels
from pipeline.smt.corpus import Corpus, Side
from pipeline.smt.table import extend_key


class Limits(NamedTuple):
    of_trees: bool  # else Hiero's hold: a linked word in each rule, gaps apart, and no unlinked word at a gap's edge
    symbols: int = 5  # on the source side of a rule with gaps
    words: int = 7  # on that of a rule without
    target_symbols: int = 10
    loose: int = 2  # unlinked words at the edges of a target side
    unlinked: tuple[int, int, int] = (2, 2, 2)  # words in a rule that is seen once, by its number of gaps


HIERO, TREES = Limits(of_trees=False), Limits(of_trees=True, unlinked=(1, 0, -1))


class _Pair(NamedTuple):
    """A sentence and one of its translations."""

    source: Side
    target: Side
    source_links: Array  # by token of the corpus
    target_links: Array
    links: Rows


@inner
def _project(pair: _Pair, line: int, out: Array) -> None:
    """out[start, stop] becomes the target span, where there is one that no link leaves."""
    source, target = pair.source.offsets[line], pair.target.offsets[line]
    size, first_link = pair.source.offsets[line + 1] - source, pair.links.offsets[line]
    for start in range(size):
        low, high, link = 1 << 15, 0, first_link
        for stop in range(start + 1, min(start + MAX_SPAN, size) + 1):
            for _ in range(pair.source_links[source + stop] - pair.source_links[source + stop - 1]):
                low, high = min(low, pair.links.values[link, 1]), max(high, pair.links.values[link, 1] + 1)
                link += 1
            if high and link - first_link == pair.target_links[target + high] - pair.target_links[target + low]:
                out[start, stop, 0], out[start, stop, 1] = low, high
        first_link += pair.source_links[source + start + 1] - pair.source_links[source + start]


@inner
def _is_linked(links: Array, token: int) -> bool:
    return links[token + 1] > links[token]


@inner
def _describe(rule: np.record, side: int, text: Side, links: Array) -> tuple[int, int, float, int]:
    """Sets the side's key. Returns its symbols, words, lexical weight and unlinked words; many symbols if barred."""
    key, position, symbols, words, lexical, unlinked = np.uint64(0), 0, 0, 0, 0.0, 0
    while position < rule.cuts[CUTS * side]:
        token = rule.starts[side] + position
        symbol, position, is_gap = symbol_at(rule, side, text.words, position)
        key, symbols = extend_key(key, symbol), symbols + 1
        if not is_gap:
            symbols += MAX_SPAN * text.barred[token]
            words, lexical, unlinked = words + 1, lexical + text.lexical[token], unlinked + 1 - _is_linked(links, token)
    rule.keys[side] = key
    return symbols, words, lexical, unlinked


@inner
def _add_target(
    pair: _Pair, side: int, line: int, images: Array, place: Array, limits: Limits, rule: np.record, out: Array
) -> int:
    """Write the rule once for each way to end its side. `place` has the source spans of it and its gaps."""
    symbols, words, lexical, unlinked = _describe(rule, 0, pair.source, pair.source_links)
    if symbols > MAX_SPAN or side == 1 and words == unlinked and not limits.of_trees:
        return 0
    rule.lexical[2 * side - 2] = lexical
    if side == 1:
        rule.unlinked[0] = unlinked
    origin, end = pair.target.offsets[line], pair.target.offsets[line + 1]
    low, high = origin + images[place[0], place[1], 0], origin + images[place[0], place[1], 1]
    count = 0
    for first in range(low, max(low - limits.loose, origin) - 1, -1):
        if first < low and _is_linked(pair.target_links, first):
            break
        for last in range(high, min(high + limits.loose - (low - first), end, first + MAX_SPAN) + 1):
            if last > high and _is_linked(pair.target_links, last - 1):
                break
            rule.starts[side], rule.cuts[CUTS * side] = first, last - first
            for cut in range(4):
                start, stop = place[2 + cut // 2 * 2], place[3 + cut // 2 * 2]
                rule.cuts[CUTS * side + 1 + cut] = origin + images[start, stop, cut % 2] - first if stop else 0
            symbols, _, rule.lexical[2 * side - 1], unlinked = _describe(rule, side, pair.target, pair.target_links)
            if side == 1:
                rule.unlinked[1] = unlinked
            if symbols <= limits.target_symbols:
                out[count] = rule
                count += 1
    return count


@inner
def _add_rules(
    pairs: tuple[_Pair, ...], line: int, labels: Array, images: Array, place: Array, limits: Limits, out: Array
) -> int:
    rule, count = out[0], 1
    rule.starts[0], rule.cuts[0] = pairs[0].source.offsets[line] + place[0], place[1] - place[0]
    for gap in range(2):
        start, stop = place[2 + 2 * gap], place[3 + 2 * gap]
        rule.labels[gap] = labels[start, stop]
        rule.cuts[1 + 2 * gap], rule.cuts[2 + 2 * gap] = (start - place[0], stop - place[0]) if stop else (0, 0)
    for target in range(len(pairs)):
        end = count
        for earlier in range(count):
            end += _add_target(pairs[target], target + 1, line, images[target], place, limits, out[earlier], out[end:])
        for index in range(count, end):
            out[index - count] = out[index]
        count = end - count
    return count


@inner
def _find_blocks(pair: _Pair, line: int, labels: Array, images: Array, of_trees: bool, blocks: Array) -> int:
    """Rows of (start, stop, whether it may be a gap), in order."""
    count, origin = 0, pair.source.offsets[line]
    for start in range(len(labels)):
        for stop in range(start + 1, len(labels)):
            agrees = labels[start, stop] != NO_SPAN
            for target in range(len(images)):
                agrees = agrees and images[target, start, stop, 1] > 0
            if agrees:
                tight = _is_linked(pair.source_links, origin + start) and _is_linked(
                    pair.source_links, origin + stop - 1
                )
                blocks[count, 0], blocks[count, 1], blocks[count, 2] = start, stop, of_trees or tight
                count += 1
    return count


@kernel
def _extract_line(pairs: tuple[_Pair, ...], spans: Spans, line: int, limits: Limits, out: Array) -> int:
    """The number of occurrences written, or -1 if they do not fit."""
    size = pairs[0].source.offsets[line + 1] - pairs[0].source.offsets[line]
    labels, images = span_labels(spans, line, size), np.zeros((len(pairs), size + 1, size + 1, 2), np.int16)
    for target in range(len(pairs)):
        _project(pairs[target], line, images[target])
    blocks, place = np.empty((size * size + 1, 3), np.int64), np.zeros(6, np.int64)
    found = _find_blocks(pairs[0], line, labels, images, limits.of_trees, blocks)
    blocks[found, 0] = size
    count, inside, most = 0, 0, 3 * (limits.loose + 1) ** (2 * len(pairs))
    for outer in range(found):
        start, stop = place[0], place[1] = blocks[outer, 0], blocks[outer, 1]
        while blocks[inside, 0] < start:
            inside += 1
        # The block before the first one inside stands for no gap, and so does a second gap that is the first.
        for first in range(inside - 1, found):
            place[2], place[3] = (blocks[first, 0], blocks[first, 1]) if first >= inside else (0, 0)
            if place[2] >= min(stop, start + limits.symbols):
                break
            if place[3] and (first == outer or place[3] > stop or not blocks[first, 2]):
                continue
            for second in range(first, found if place[3] else first + 1):
                place[4], place[5] = (blocks[second, 0], blocks[second, 1]) if second > first else (0, 0)
                if place[4] >= min(stop, place[3] + limits.symbols):
                    break
                if place[5] and (place[4] < place[3] + 1 - limits.of_trees or place[5] > stop or not blocks[second, 2]):
                    continue
                symbols = stop - start - max(place[3] - place[2] - 1, 0) - max(place[5] - place[4] - 1, 0)
                if symbols <= (limits.symbols if place[3] else limits.words):
                    if count + most > len(out):
                        return -1
                    count += _add_rules(pairs, line, labels, images, place, limits, out[count:])
    return count


@inner
def rule_key(rule: np.record) -> np.uint64:
    key = np.uint64(0)
    for side in range(len(rule.keys)):
        key = key * np.uint64(0x9E3779B97F4A7C15) + rule.keys[side]
    return key


@kernel
def number_rules(rules: Array) -> tuple[Array, Array]:
    """Each occurrence's rule, and each rule's first occurrence."""
    keys = np.empty(len(rules), np.uint64)
    for index in range(len(rules)):
        keys[index] = rule_key(rules[index])
    return number_keys(keys)


@kernel
def _extract_lines(pairs: tuple[_Pair, ...], spans: Spans, start: int, stop: int, limits: Limits, out: Array) -> int:
    count = 0
    for line in range(start, stop):
        fresh = out[count:]
        found = _extract_line(pairs, spans, line, limits, fresh)
        if found < 0:
            return -1
        for first in number_rules(fresh[:found])[1]:
            out[count] = fresh[first]
            count += 1
    return count


class Extractor:
    """A rule counts once for each sentence that has it, however many ways its gaps are filled there."""

    def __init__(self, corpora: Sequence[Corpus], spans: Spans, limits: Limits) -> None:
        def links_before(positions: Array, side: Side) -> Array:
            return np.cumsum(np.bincount(positions + 1, minlength=len(side.words) + 1), dtype=np.int32)

        self._pairs = tuple(
            _Pair(
                corpus.source,
                corpus.target,
                links_before(corpus.at_source, corpus.source),
                links_before(corpus.at_target, corpus.target),
                corpus.links,
            )
            for corpus in corpora
        )
        self._spans, self._limits, self.dtype = spans, limits, occurrence_type(len(corpora))

    def __call__(self, start: int, stop: int) -> Array:
        room, count = 256 * (stop - start) + 1024, -1
        while count < 0:
            room *= 4
            out = np.empty(room, self.dtype)
            count = _extract_lines(self._pairs, self._spans, start, stop, self._limits, out)
        return out[:count]
