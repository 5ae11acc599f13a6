"""Derivations of the binarised grammar as the shared n-ary nodes of a forest."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.syntax.counts import NO_SYMBOL
from pipeline.syntax.hypergraph import LEAF, PARENT, RIGHT, RULE, SAME
from pipeline.syntax.kbest import EDGE, FIRST, NONE, SECOND

# Columns of a node. The first four are those of build_forest; the rest find a unary node that exists already.
_LABEL, _START, _END, _ARITY, _FIRST_CHILD, _UNARY_PARENT, _NEXT_UNARY = range(7)


class _Nodes(NamedTuple):
    rows: Array
    children: Array
    sizes: Array  # how many there are of each


@inner
def _add_node(nodes: _Nodes, label: int, start: int, end: int, arity: int) -> int:
    """A node over the last `arity` children that were added."""
    row = nodes.rows[nodes.sizes[0]]
    row[_LABEL], row[_START], row[_END], row[_ARITY] = label, start, end, arity
    row[_FIRST_CHILD], row[_UNARY_PARENT] = nodes.sizes[1] - arity, NONE
    nodes.sizes[0] += 1
    return nodes.sizes[0] - 1


@inner
def _add_child(nodes: _Nodes, child: int) -> None:
    nodes.children[nodes.sizes[1]] = child
    nodes.sizes[1] += 1


@inner
def _unary_node(nodes: _Nodes, label: int, child: int) -> int:
    """Two chains can pass through the same node, as SBAR-S-VP and S-VP do."""
    below = nodes.rows[child]
    node = below[_UNARY_PARENT]
    while node != NONE and nodes.rows[node, _LABEL] != label:
        node = nodes.rows[node, _NEXT_UNARY]
    if node == NONE:
        _add_child(nodes, child)
        node = _add_node(nodes, label, below[_START], below[_END], 1)
        nodes.rows[node, _NEXT_UNARY], below[_UNARY_PARENT] = below[_UNARY_PARENT], node
    return node


@inner
def _branching_node(nodes: _Nodes, label: int, derivations: Array, node_of: Array, derivation: int) -> int:
    """Gather the children down the left spine of unfinished phrases, which have no nodes."""
    first = nodes.sizes[1]
    while node_of[derivation] == NONE:
        if derivations[derivation, SECOND] != NONE:
            _add_child(nodes, node_of[derivations[derivation, SECOND]])
        derivation = derivations[derivation, FIRST]
    _add_child(nodes, node_of[derivation])
    gathered = nodes.children[first : nodes.sizes[1]]
    last = len(gathered) - 1
    for index in range(len(gathered) // 2):
        gathered[index], gathered[last - index] = gathered[last - index], gathered[index]
    return _add_node(nodes, label, nodes.rows[gathered[0], _START], nodes.rows[gathered[last], _END], len(gathered))


@inner
def _mark_used(derivations: Array, roots: Array, used: Array) -> int:
    for root in roots:
        used[root] = 1
    count = 0
    for derivation in range(len(derivations) - 1, -1, -1):
        if used[derivation]:
            count += 1
            for child in (derivations[derivation, FIRST], derivations[derivation, SECOND]):
                if child != NONE:
                    used[child] = 1
    return count


@kernel
def forest_nodes(
    derivations: Array, roots: Array, edges: Array, symbols: Array, chains: Array, label_of: Array, words: int
) -> tuple[Array, Array, Array]:
    """The nodes and children of one sentence, and each derivation's node. label_of is NONE for unfinished phrases."""
    used, node_of = np.zeros(len(derivations), np.int64), np.empty(len(derivations), np.int64)
    count, chain = _mark_used(derivations, roots, used), chains.shape[1] + 1
    nodes = _Nodes(
        np.empty((count * chain, 7), np.int64), np.empty(count * (words + chain), np.int64), np.zeros(2, np.int64)
    )
    for derivation in range(len(derivations)):
        node_of[derivation] = NONE
        edge, first = edges[derivations[derivation, EDGE]], derivations[derivation, FIRST]
        label = label_of[symbols[edge[PARENT]]]
        if not used[derivation] or label == NONE:
            continue
        if edge[RULE] == LEAF:
            node = _add_node(nodes, label, edge[RIGHT], edge[RIGHT] + 1, 0)
        elif edge[RULE] == SAME:
            node = node_of[first]
        elif derivations[derivation, SECOND] == NONE:
            node = node_of[first]
            for symbol in chains[edge[RULE]]:
                if symbol != NO_SYMBOL:
                    node = _unary_node(nodes, label_of[symbol], node)
            node = _unary_node(nodes, label, node)
        else:
            node = _branching_node(nodes, label, derivations, node_of, derivation)
        node_of[derivation] = node
    return nodes.rows[: nodes.sizes[0], :_FIRST_CHILD], nodes.children[: nodes.sizes[1]], node_of
