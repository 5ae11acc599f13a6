"""The hypergraph that every chart system builds and the search takes."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.grouping import positions_by_value
from pipeline.kernel import inner, kernel
from pipeline.smt.chains import NONE

EDGE = np.dtype(
    [
        ("head", "i4"),
        ("tails", "i4", (2,)),  # in source order, or NONE
        ("first", "i4"),  # its options, best first
        ("last", "i4"),
        ("score", "f4"),  # added to that of each
        ("start", "i2"),
        ("stop", "i2"),
    ],
    align=True,
)


class Graph(NamedTuple):
    """Tails come before their heads. Node 0 is the start of the sentence, and has no edges; the last is the goal."""

    edges: Array
    by_head: Rows


@kernel
def make_graph(edges: Array, nodes: int) -> Graph:
    heads = np.empty(len(edges), np.int32)
    for index in range(len(edges)):
        heads[index] = edges[index].head
    return Graph(edges, positions_by_value(heads, nodes))


@inner
def _best_through(edge: np.record, options: Array, inside: Array) -> float:
    score = np.float64(edge.score) + options[edge.first].estimate
    for gap in range(2):
        score += inside[edge.tails[gap]] if edge.tails[gap] != NONE else 0.0
    return score


@kernel
def shortfalls(graph: Graph, options: Array) -> tuple[Array, Array]:
    """By node and by edge, how far the best derivation through it is behind the best of all, by the estimates."""
    size = len(graph.by_head.offsets) - 1
    inside, of_nodes, of_edges = np.full(size, -np.inf), np.full(size, np.inf), np.full(len(graph.edges), np.inf)
    inside[0] = of_nodes[size - 1] = 0
    for index in graph.by_head.values:
        edge = graph.edges[index]
        inside[edge.head] = max(inside[edge.head], _best_through(edge, options, inside))
    for index in graph.by_head.values[::-1]:
        edge = graph.edges[index]
        if of_nodes[edge.head] < np.inf:
            of_edges[index] = of_nodes[edge.head] + (inside[edge.head] - _best_through(edge, options, inside))
            for gap in range(2):
                if edge.tails[gap] != NONE:
                    of_nodes[edge.tails[gap]] = min(of_nodes[edge.tails[gap]], of_edges[index])
    return of_nodes, of_edges
