"""The first pass: CKY with the unsplit grammar, which leaves a hypergraph of the edges that are likely enough.

A span has two layers: BOTTOM holds tags and the results of binary rules, and TOP those after at most one unary rule.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.syntax.counts import NO_SYMBOL, ROOT_SYMBOL, Backbone
from pipeline.syntax.hypergraph import LEAF, LEFT, NO_ITEM, PARENT, RIGHT, RULE, SAME, add_scaled

BOTTOM, TOP = 0, 1
_LANES = 32  # rows are padded to a multiple of this, for the sake of vector instructions
_MAX_EDGES = 1 << 22  # bounds the memory that one sentence takes
_TINY = 1e-18  # relative to the best in the span


class CoarseRules(NamedTuple):
    rules: Array  # rows (parent, left, right)
    weights: Array
    by_parent: Array  # per symbol, where its rules start
    unary: Array  # rule ids
    # Binary rules in groups that a span can skip: by their right tag if the left is a phrase, else by their left.
    groups: (
        Array  # where each starts in the next three: one for each symbol on the left, then one for each on the right
    )
    parents: Array
    places: Array  # of the left and the right in a flat Chart.pairs
    binary_weights: Array
    phrases: int  # only symbols below this can be a right child of several words
    first_tag: int
    width: int


class Chart(NamedTuple):
    inside: Array  # float32 [start, end, layer, symbol]
    scale: Array  # [start, end]: the log of what the span's scores were divided by
    pairs: Array  # [left symbol, right symbol] of the span in hand, summed over its split points
    flat_pairs: Array
    factors: Array  # per split point of the span in hand: brings its product to the scale of the pairs


class Growth(NamedTuple):
    """The hypergraph while it is being made."""

    outside: Array  # [start, end, layer, symbol], scaled so that inside * outside is a posterior
    items: Array  # the same shape: item ids, NO_ITEM until one is needed
    symbols: Array  # per item
    sizes: Array  # how many items and edges there are


def coarse_rules(backbone: Backbone, weights: Array) -> CoarseRules:
    parents, lefts, rights = backbone.rules.T.astype(np.uint32)
    symbols = np.arange(len(backbone.names) + 1)
    binary = np.flatnonzero(rights != NO_SYMBOL)
    first_tag, count = backbone.bounds[1], len(backbone.names)
    group = np.where((rights >= first_tag) & (lefts < first_tag), count + rights, lefts)
    binary = binary[np.lexsort((parents[binary], rights[binary], lefts[binary], group[binary]))]
    phrases, width = (-(-int(size) // _LANES) * _LANES for size in (backbone.bounds[0], len(backbone.names)))
    starts = np.searchsorted(group[binary], np.arange(2 * count + 1))
    grouped = starts, parents[binary], (lefts * np.uint32(width) + rights)[binary], weights[binary]
    by_parent, unary = np.searchsorted(parents, symbols), np.flatnonzero(rights == NO_SYMBOL)
    return CoarseRules(backbone.rules, weights, by_parent, unary, *grouped, phrases, int(first_tag), width)


@inner
def _sum_pairs(grammar: CoarseRules, chart: Chart, start: int, end: int) -> float:
    """Fill chart.pairs, so that a rule is applied once a span and not once a split point. Returns their log scale."""
    largest = -np.inf
    for split in range(start + 1, end):
        largest = max(largest, chart.scale[start, split] + chart.scale[split, end])
    symbols = len(grammar.by_parent) - 1
    for left in range(symbols):
        row = chart.pairs[left]
        if row[NO_SYMBOL] > 0:
            for right in range(len(row)):
                row[right] = 0
    for split in range(start + 1, end):
        scale = chart.scale[start, split] + chart.scale[split, end]
        chart.factors[split] = np.exp(scale - largest) if scale > largest - 40 else 0.0
        lefts, rights = chart.inside[start, split, TOP], chart.inside[split, end, TOP]
        size = grammar.width if end - split == 1 else grammar.phrases
        for left in range(symbols if split - start == 1 else grammar.first_tag):
            if lefts[left] > 0:
                add_scaled(chart.pairs[left, :size], rights, chart.factors[split] * lefts[left])
                chart.pairs[left, NO_SYMBOL] = 1  # marks the row as used
    return largest


@inner
def _apply_binary(grammar: CoarseRules, chart: Chart, last_word: Array, bottom: Array) -> None:
    symbols = len(grammar.by_parent) - 1
    for group in range(2 * symbols):
        if (chart.pairs[group, NO_SYMBOL] if group < symbols else last_word[group - symbols]) > 0:
            for rule in range(np.uint64(grammar.groups[group]), np.uint64(grammar.groups[group + 1])):
                bottom[grammar.parents[rule]] += grammar.binary_weights[rule] * chart.flat_pairs[grammar.places[rule]]


@inner
def _finish_span(grammar: CoarseRules, bottom: Array, top: Array) -> float:
    """Rescale the bottom layer and fill the top one. Returns the log of the divisor."""
    best = 0.0
    for value in bottom:
        best = max(best, value)
    for symbol in range(len(bottom)):
        bottom[symbol] = top[symbol] = bottom[symbol] / best if bottom[symbol] > _TINY * best else 0.0
    for rule in grammar.unary:
        top[grammar.rules[rule, 0]] += grammar.weights[rule] * bottom[grammar.rules[rule, 1]]
    return np.log(best)


@kernel
def fill_chart(grammar: CoarseRules, readings: Array, tags: Array, emissions: Array) -> Chart:
    """Inside scores. readings[position] is the range of that word's rows in tags and emissions."""
    size, width = len(readings), grammar.width
    inside = np.zeros((size, size + 1, 2, width), np.float32)
    pairs = np.zeros((width, width), np.float32)
    chart = Chart(inside, np.zeros((size, size + 1)), pairs, pairs.reshape(-1), np.zeros(size, np.float32))
    for length in range(1, size + 1):
        for start in range(size - length + 1):
            end, scale = start + length, 0.0
            bottom = inside[start, end, BOTTOM]
            if length == 1:
                for reading in range(readings[start, 0], readings[start, 1]):
                    bottom[tags[reading]] = emissions[reading, 0]
            else:
                scale = _sum_pairs(grammar, chart, start, end)
                _apply_binary(grammar, chart, inside[end - 1, end, TOP], bottom)
            chart.scale[start, end] = scale + _finish_span(grammar, bottom, inside[start, end, TOP])
    return chart


@inner
def _reach(chart: Chart, growth: Growth, place: tuple[int, int, int, int], posterior: float) -> int:
    """The item at (start, end, layer, symbol), which gains an edge above it."""
    if growth.items[place] == NO_ITEM:
        growth.items[place] = growth.sizes[0]
        growth.symbols[growth.sizes[0]] = place[3]
        growth.sizes[0] += 1
    growth.outside[place] += posterior / chart.inside[place]
    return growth.items[place]


@inner
def _add_edge(growth: Growth, edges: Array, parent: int, rule: int, left: int, right: int) -> None:
    edge = edges[growth.sizes[1]]
    edge[PARENT], edge[RULE], edge[LEFT], edge[RIGHT] = parent, rule, left, right
    growth.sizes[1] += 1


@inner
def _keep_unary(
    grammar: CoarseRules, chart: Chart, growth: Growth, edges: Array, start: int, end: int, floor: float
) -> bool:
    """Returns whether any edge was kept."""
    before, bottom = growth.sizes[1], chart.inside[start, end, BOTTOM]
    items, outside = growth.items[start, end, TOP], growth.outside[start, end, TOP]
    for symbol in range(len(items)):
        if items[symbol] != NO_ITEM:
            posterior = outside[symbol] * bottom[symbol]
            if posterior > floor:
                below = _reach(chart, growth, (start, end, BOTTOM, symbol), posterior)
                _add_edge(growth, edges, items[symbol], SAME, below, NO_ITEM)
            for rule in range(grammar.by_parent[symbol], grammar.by_parent[symbol + 1]):
                if grammar.rules[rule, 2] != NO_SYMBOL:
                    break
                child = grammar.rules[rule, 1]
                posterior = outside[symbol] * grammar.weights[rule] * bottom[child]
                if posterior > floor:
                    below = _reach(chart, growth, (start, end, BOTTOM, child), posterior)
                    _add_edge(growth, edges, items[symbol], rule, below, NO_ITEM)
    return growth.sizes[1] > before


@inner
def _keep_binary(
    grammar: CoarseRules, chart: Chart, growth: Growth, edges: Array, start: int, end: int, floor: float
) -> None:
    rescale = np.exp(_sum_pairs(grammar, chart, start, end) - chart.scale[start, end])
    items, outside = growth.items[start, end, BOTTOM], growth.outside[start, end, BOTTOM]
    for symbol in range(len(items)):
        if items[symbol] == NO_ITEM:
            continue
        for rule in range(grammar.by_parent[symbol], grammar.by_parent[symbol + 1]):
            left, right = grammar.rules[rule, 1], grammar.rules[rule, 2]
            above = outside[symbol] * rescale * grammar.weights[rule]
            if above * chart.pairs[left, right] <= floor or right == NO_SYMBOL:
                continue
            for split in range(start + 1, end):
                first, second = (start, split, TOP, left), (split, end, TOP, right)
                posterior = above * chart.factors[split] * chart.inside[first] * chart.inside[second]
                if posterior > floor:
                    below = _reach(chart, growth, first, posterior), _reach(chart, growth, second, posterior)
                    _add_edge(growth, edges, items[symbol], rule, below[0], below[1])


@kernel
def likely_edges(grammar: CoarseRules, chart: Chart, readings: Array, tags: Array, floor: float) -> tuple[Array, Array]:
    """The edges whose posterior is over the floor, and their items' symbols. No edges if there are too many.

    Outside scores flow only along the edges that are kept, so most spans are never visited.
    """
    size, shape = len(readings), chart.inside.shape
    symbols = np.empty(chart.inside.size + 1, np.int32)
    growth = Growth(np.zeros(shape, np.float32), np.zeros(shape, np.int32), symbols, np.zeros(2, np.int64))
    edges = np.empty((_MAX_EDGES + (len(grammar.rules) + grammar.width) * (size + 1), 4), np.int32)
    symbols[NO_ITEM], symbols[1], growth.sizes[0] = NO_SYMBOL, ROOT_SYMBOL, 1
    if chart.inside[0, size, TOP, ROOT_SYMBOL] == 0:
        return edges[:0], symbols[:2]
    _reach(chart, growth, (0, size, TOP, ROOT_SYMBOL), 1.0)
    for length in range(size, 0, -1):
        for start in range(size - length + 1):
            if growth.sizes[1] > _MAX_EDGES:
                return edges[:0], symbols[:2]
            if _keep_unary(grammar, chart, growth, edges, start, start + length, floor) and length > 1:
                _keep_binary(grammar, chart, growth, edges, start, start + length, floor)
    for start in range(size):
        for reading in range(readings[start, 0], readings[start, 1]):
            item = growth.items[start, start + 1, BOTTOM, tags[reading]]
            if item != NO_ITEM:
                _add_edge(growth, edges, item, LEAF, reading, start)
    return edges[: growth.sizes[1]], symbols[: growth.sizes[0]]
