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

_INHERITED = 0.5  # the share of what the models made of a cell that its neighbours expect too
_NARROWING = 3.0  # a node at the margin gets e to the minus this of the beam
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
    options: Options
    limits: Limits
    hypotheses: Array
    states: Array  # [model, hypothesis]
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
    cell.score = edge.score + search.options.items[cell.option].estimate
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
def _add_lms(search: _Search, scorers: tuple[Scorer, ...], weights: Weights, index: int, is_goal: bool) -> None:
    new = search.hypotheses[index]
    option = search.options.items[new.option]
    for target in range(2):
        new.score -= option.alone[target] * np.float32(search.limits.targets >> target & 1)
    for model in range(len(scorers)):
        scorer, target, states = scorers[model], weights.targets[model], search.states[model]
        if search.limits.targets >> target & 1:
            symbols = search.options.words[option.bounds[target] : option.bounds[target + 1]]
            score = combine(scorer, symbols, new.tails, states, index)
            if is_goal:
                score += advance(scorer.lm, scorer.memory, states[index].right, scorer.end)[0]
            else:
                new.key = extend_state_key(new.key, states[index])
            new.score += weights.values[model - len(scorers)] * score


@inner
def _fill_node(
    search: _Search, scorers: tuple[Scorer, ...], weights: Weights, waiting: int, first: int, beam: int, margin: float
) -> int:
    """Turn the best cells into hypotheses from `first` on. Returns one past the last."""
    cell_count, count, best = waiting, first, -np.inf
    while waiting and count < first + beam and search.heap[0].priority >= best - margin:
        index, waiting = pop(search.heap, waiting)
        cell, new = search.cells[index], search.hypotheses[count]
        edge = search.graph.edges[cell.edge]
        new.edge, new.option, new.score, new.key, new.next_equal = cell.edge, cell.option, cell.score, 0, NONE
        for gap in range(2):
            tail = edge.tails[gap]
            new.tails[gap] = NONE if tail == NONE else search.ranked[search.node_starts[tail] + cell.ranks[gap]]
        _add_lms(search, scorers, weights, count, edge.head == len(search.node_starts) - 2)
        count, best = count + 1, max(best, new.score)
        # A cell moves on only in the direction that led to it and in later ones, so none is reached twice.
        for direction in range(cell.moved, 1 + search.options.items[cell.option].gap_count):
            search.cells[cell_count] = cell
            following = search.cells[cell_count]
            following.moved = direction
            if direction:
                following.ranks[direction - 1] += 1
            else:
                following.option += 1
            if _score_cell(search, following) > -np.inf:
                priority = following.score + _INHERITED * (new.score - cell.score)
                waiting, cell_count = push(search.heap, waiting, priority, cell_count), cell_count + 1
    return count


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
        options,
        limits,
        np.empty(limits.room, HYPOTHESIS),
        np.empty((len(scorers), limits.room), STATE),
        np.empty(limits.room, np.int32),
        np.ones(nodes + 1, np.int64),
        np.empty(cell_room, _CELL),
        np.empty(cell_room, HEAP_ENTRY),
    )
    chains = new_chains(2 * limits.beam)
    start = search.hypotheses[0]
    start.edge = start.option = start.tails[0] = start.tails[1] = start.next_equal = NONE
    start.score = search.ranked[0] = search.node_starts[0] = 0
    for model, scorer in enumerate(scorers):
        forget(scorer.memory)
        begin_sentence(scorer, search.states[model, 0])
    count = 1
    for node in range(1, nodes):
        first, waiting = count, _queue_corners(search, node, edge_behind, limits.margin)
        if waiting:
            beam = 1 + int((limits.beam - 1) * np.exp(-_NARROWING * node_behind[node] / limits.margin))
            has_room = first + beam <= limits.room
            for scorer in scorers:
                has_room &= scorer.memory.used[0] + beam * (limits.longest + 2 * MAX_LEFT) < len(scorer.memory.contexts)
            if not has_room:
                return Lattice(search.hypotheses[:0], search.ranked[:0])
            count = _fill_node(search, scorers, weights, waiting, first, beam, limits.margin - node_behind[node])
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
