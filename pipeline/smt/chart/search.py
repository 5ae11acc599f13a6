"""Intersects a hypergraph with language models by cube pruning (Chiang 2007).

Cells wait under their options' estimates, so the models are asked only about those that come out. A node that the
estimates put far from the best derivation gets few hypotheses, or none.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.lm.query import advance, forget
from pipeline.smt.chains import NONE, append, clear, new_chains, room_for
from pipeline.smt.chart.graph import EDGE, Graph, make_graph, shortfalls
from pipeline.smt.chart.lm_state import MAX_LEFT, STATE, begin_sentence, combine, extend_state_key
from pipeline.smt.chart.options import Options, Weights
from pipeline.smt.heap import HEAP_ENTRY, pop, push
from pipeline.smt.scorer import Scorer

_CELL = np.dtype([("edge", "i4"), ("option", "i4"), ("ranks", "i4", (2,)), ("moved", "i4"), ("score", "f4")])
HYPOTHESIS = np.dtype(
    [
        ("key", "u8"),
        ("edge", "i4"),
        ("option", "i4"),
        ("tails", "i4", (2,)),  # each the best of its equals, or NONE
        ("score", "f4"),
        ("next_equal", "i4"),  # the next best that no context can tell from this one
    ],
    align=True,
)


class Limits(NamedTuple):
    beam: int  # hypotheses for a node
    margin: float  # how far behind the best derivation a cell may be
    room: int  # hypotheses in all
    longest: int  # symbols in an option
    targets: int  # a bit for each target whose models take part


class Lattice(NamedTuple):
    hypotheses: Array
    ranked: Array  # the best of each set of equals, node after node; the goal's is last. Empty if room ran out


class _Search(NamedTuple):
    graph: Graph
    options: Array
    hypotheses: Array
    ranked: Array
    node_starts: Array  # into ranked
    cells: Array
    heap: Array


@inner
def _score_cell(search: _Search, cell: np.record) -> np.float32:
    """-inf if it lies outside its cube."""
    edge = search.graph.edges[cell.edge]
    if cell.option >= edge.last:
        return np.float32(-np.inf)
    cell.score = edge.score + search.options[cell.option].estimate
    for gap in range(2):
        if edge.tails[gap] != NONE:
            place = search.node_starts[edge.tails[gap]] + cell.ranks[gap]
            if place >= search.node_starts[edge.tails[gap] + 1]:
                return np.float32(-np.inf)
            cell.score += search.hypotheses[search.ranked[place]].score
    return cell.score


@inner
def _queue_corners(search: _Search, node: int, behind: Array, margin: float) -> int:
    waiting, by_head = 0, search.graph.by_head
    for index in by_head.values[by_head.offsets[node] : by_head.offsets[node + 1]]:
        if behind[index] <= margin and behind[index] < np.inf:
            cell = search.cells[waiting]
            cell.edge, cell.option = index, search.graph.edges[index].first
            cell.ranks[0] = cell.ranks[1] = cell.moved = 0
            if _score_cell(search, cell) > -np.inf:
                waiting = push(search.heap, waiting, cell.score, waiting)
    return waiting


@inner
def _fill_node(search: _Search, waiting: int, first: int, limits: Limits, margin: float) -> int:
    """Turn the best cells into hypotheses from `first` on. Returns one past the last."""
    cell_count, count, floor = waiting, first, search.heap[0].priority - margin
    while waiting and count < first + limits.beam and search.heap[0].priority >= floor:
        index, waiting = pop(search.heap, waiting)
        cell, new = search.cells[index], search.hypotheses[count]
        edge, option = search.graph.edges[cell.edge], search.options[cell.option]
        new.edge, new.option, new.score, new.key, new.next_equal = cell.edge, cell.option, cell.score, 0, NONE
        for gap in range(2):
            tail = edge.tails[gap]
            new.tails[gap] = NONE if tail == NONE else search.ranked[search.node_starts[tail] + cell.ranks[gap]]
            new.score -= option.alone[gap] * np.float32(limits.targets >> gap & 1)
        count += 1
        # A cell moves on only in the direction that led to it and in later ones, so none is reached twice.
        for direction in range(cell.moved, 1 + option.gap_count):
            search.cells[cell_count] = cell
            following = search.cells[cell_count]
            following.moved = direction
            if direction:
                following.ranks[direction - 1] += 1
            else:
                following.option += 1
            if _score_cell(search, following) > -np.inf and following.score >= floor:
                waiting, cell_count = push(search.heap, waiting, following.score, cell_count), cell_count + 1
    return count


@inner
def _add_lm(
    options: Options, fresh: Array, first: int, scorer: Scorer, weight: float, target: int, is_goal: bool, states: Array
) -> None:
    for index in range(len(fresh)):
        new, bounds = fresh[index], options.items[fresh[index].option].bounds
        score = combine(scorer, options.words[bounds[target] : bounds[target + 1]], new.tails, states, first + index)
        if is_goal:
            score += advance(scorer.lm, scorer.memory, states[first + index].right, scorer.end)[0]
        else:
            new.key = extend_state_key(new.key, states[first + index])
        new.score += weight * score


@inner
def _close_node(search: _Search, node: int, first: int, last: int, chains: Array) -> None:
    """Link the new hypotheses, best first, into lists of equals, and rank the best of each."""
    clear(chains)
    waiting, count = 0, search.node_starts[node]
    for fresh in range(first, last):
        waiting = push(search.heap, waiting, search.hypotheses[fresh].score, fresh)
    while waiting:
        index, waiting = pop(search.heap, waiting)
        equal = append(chains, search.hypotheses[index].key, index)
        if equal == NONE:
            search.ranked[count] = index
            count += 1
        else:
            search.hypotheses[equal].next_equal = index
    search.node_starts[node + 1] = count


@kernel
def intersect(graph: Graph, options: Options, scorers: tuple[Scorer, ...], weights: Weights, limits: Limits) -> Lattice:
    nodes, (node_behind, edge_behind) = len(graph.by_head.offsets) - 1, shortfalls(graph, options.items)
    cell_room = len(graph.edges) + 3 * limits.beam + 2
    search = _Search(
        graph,
        options.items,
        np.empty(limits.room, HYPOTHESIS),
        np.empty(limits.room, np.int32),
        np.ones(nodes + 1, np.int64),
        np.empty(cell_room, _CELL),
        np.empty(cell_room, HEAP_ENTRY),
    )
    states, chains = np.empty((len(scorers), limits.room), STATE), new_chains(2 * limits.beam)
    start = search.hypotheses[0]
    start.edge = start.option = start.tails[0] = start.tails[1] = start.next_equal = NONE
    start.score = search.ranked[0] = search.node_starts[0] = 0
    for model, scorer in enumerate(scorers):
        forget(scorer.memory)
        begin_sentence(scorer, states[model, 0])
    count = 1
    for node in range(1, nodes):
        first, waiting = count, _queue_corners(search, node, edge_behind, limits.margin)
        if first + limits.beam > limits.room:
            return Lattice(search.hypotheses[:0], search.ranked[:0])
        if waiting:
            count = _fill_node(search, waiting, first, limits, limits.margin - node_behind[node])
        for model in range(len(scorers) if waiting else 0):
            scorer, target = scorers[model], weights.targets[model]
            if scorer.memory.used[0] + (count - first) * (limits.longest + 2 * MAX_LEFT) >= len(scorer.memory.contexts):
                return Lattice(search.hypotheses[:0], search.ranked[:0])
            if limits.targets >> target & 1:
                fresh, weight = search.hypotheses[first:count], weights.values[model - len(scorers)]
                _add_lm(options, fresh, first, scorer, weight, target, node == nodes - 1, states[model])
        _close_node(search, node, first, count, chains[: room_for(2 * (count - first))])
    return Lattice(search.hypotheses[:count], search.ranked[: search.node_starts[nodes]])


@kernel
def as_graph(graph: Graph, options: Options, lattice: Lattice) -> Graph:
    """What the search kept, with a node for each set of equals, for the models of another target."""
    hypotheses, edges = lattice.hypotheses, np.empty(len(lattice.hypotheses) - 1, EDGE)
    nodes = np.empty(len(hypotheses), np.int32)
    nodes[0] = 0
    for node in range(1, len(lattice.ranked)):
        index = lattice.ranked[node]
        nodes[index] = node
        while index != NONE:
            hypothesis, edge = hypotheses[index], edges[index - 1]
            edges[index - 1] = graph.edges[hypothesis.edge]
            edge.head, edge.first, edge.last = node, hypothesis.option, hypothesis.option + 1
            edge.score = hypothesis.score - options.items[hypothesis.option].estimate
            for gap in range(2):
                if hypothesis.tails[gap] != NONE:
                    edge.tails[gap] = nodes[hypothesis.tails[gap]]
                    edge.score -= hypotheses[hypothesis.tails[gap]].score
            index = hypothesis.next_equal
    return make_graph(edges, len(lattice.ranked))
