"""Inside and outside scores of latent states over a hypergraph of unsplit symbols: a pruned chart, or one tree.

An edge is a row (parent item, rule, left item, right item). Edges run top-down, and those of one parent are adjacent.
Item 0 is the missing right child of a unary rule, and item 1 is the root.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel

NO_ITEM, ROOT_ITEM = 0, 1
PARENT, RULE, LEFT, RIGHT = range(4)
# Edges with no rule. A leaf has its row of the emissions as LEFT and its position as RIGHT.
LEAF = -1
SAME = -2  # hands the left item's states up as they are: its span has no unary rule

_TINY = 1e-12  # an inside score this far below the item's best is zero, which keeps denormal numbers out
_NEGLIGIBLE = 1e-7  # a state with a lower posterior passes nothing to its children


class Weights(NamedTuple):
    """Each rule's probabilities, in two layouts so that both passes are long runs of multiply-adds."""

    states: Array  # int32 per symbol
    offsets: Array  # int64 per rule, and one more
    by_parent: Array  # float32 [parent state, left state, right state] per rule
    by_left: Array  # float32 [left state, right state, parent state] per rule


class Scores(NamedTuple):
    """inside * outside is a state's posterior. Each item has its own scale, so no length of sentence underflows."""

    inside: Array  # float32 [item, state]; a row's largest is 1
    scale: Array  # per item: the log of what its inside row was divided by; -inf if it derives nothing
    outside: Array  # float32 [item, state]
    factor: Array  # per edge: brings the product of its children's rows to the scale of its parent
    posterior: Array  # per edge


@inner
def add_scaled(target: Array, source: Array, factor: float | np.float32) -> None:
    for index in range(len(target)):
        target[index] += factor * source[index]


@inner
def _mix_rows(target: Array, matrix: Array, shares: Array) -> None:
    """target = shares @ matrix, for a flat matrix."""
    size = len(target)
    for index in range(size):
        target[index] = 0
    for row in range(len(shares)):
        if shares[row] > 0:
            add_scaled(target, matrix[row * size : (row + 1) * size], shares[row])


@inner
def _inside_edge(weights: Array, left: Array, right: Array, parent: Array, factor: float, work: Array) -> None:
    size = len(parent)
    _mix_rows(work[: len(right) * size], weights, left)
    for state in range(len(right)):
        add_scaled(parent, work[state * size : (state + 1) * size], np.float32(factor * right[state]))


@inner
def _inside_item(
    edges: Array, factor: Array, sizes: Array, weights: Weights, emissions: Array, scores: Scores, work: Array
) -> None:
    """Sum the edges of one item, given those edges and their part of scores.factor."""
    item, inside, scale = edges[0, PARENT], scores.inside, scores.scale
    row = inside[item, : sizes[item]]
    largest = -np.inf
    for edge in range(len(edges)):
        factor[edge] = 0.0 if edges[edge, RULE] == LEAF else scale[edges[edge, LEFT]] + scale[edges[edge, RIGHT]]
        largest = max(largest, factor[edge])
    for edge in range(len(edges)):
        rule, left, right = edges[edge, RULE], edges[edge, LEFT], edges[edge, RIGHT]
        factor[edge] = np.exp(factor[edge] - largest) if factor[edge] > largest - 50 else 0.0
        if rule < 0:
            add_scaled(row, emissions[left] if rule == LEAF else inside[left], np.float32(factor[edge]))
        elif factor[edge] > 0:
            tensor = weights.by_left[weights.offsets[rule] :]
            _inside_edge(tensor, inside[left, : sizes[left]], inside[right, : sizes[right]], row, factor[edge], work)
    best = 0.0
    for value in row:
        best = max(best, value)
    shrink = 1 / best if best > 0 else 0.0
    scale[item] = largest + np.log(best)
    for state in range(len(row)):
        row[state] = row[state] * shrink if row[state] > _TINY * best else 0.0
    for edge in range(len(edges)):
        factor[edge] *= shrink


@inner
def _outside_edge(pairs: Array, left: int, right: int, sizes: Array, scores: Scores, factor: float) -> float:
    """Pass on the outside scores of each pair of child states. Returns the edge's posterior."""
    size = sizes[right]
    right_inside, right_outside = scores.inside[right, :size], scores.outside[right, :size]
    posterior = 0.0
    for state in range(sizes[left]):
        row = pairs[state * size : (state + 1) * size]
        share = np.float32(factor * scores.inside[left, state])
        total = np.float32(0)
        for other in range(size):
            total += row[other] * right_inside[other]
            right_outside[other] += row[other] * share
        scores.outside[left, state] += factor * total
        posterior += float(share * total)
    return posterior


@inner
def _settle(inside: Array, outside: Array, kept: Array) -> float:
    """Copy the outside scores of an item's states that matter. Returns its posterior."""
    posterior = 0.0
    for state in range(len(kept)):
        share = inside[state] * outside[state]
        kept[state] = outside[state] if share > _NEGLIGIBLE else 0.0
        posterior += share if share > _NEGLIGIBLE else 0.0
    return posterior


@inner
def _outside(edges: Array, sizes: Array, weights: Weights, scores: Scores, kept: Array, work: Array) -> None:
    item, mixed_rule, posterior = NO_ITEM, LEAF, 0.0
    for edge in range(len(edges)):
        rule, left, right, factor = edges[edge, RULE], edges[edge, LEFT], edges[edge, RIGHT], scores.factor[edge]
        if edges[edge, PARENT] != item:
            item, mixed_rule = edges[edge, PARENT], LEAF
            posterior = _settle(scores.inside[item], scores.outside[item], kept[: sizes[item]])
        if posterior == 0 or factor == 0:
            continue
        if rule == LEAF:
            scores.posterior[edge] = posterior
        elif rule == SAME:
            scores.posterior[edge] = _outside_edge(kept, left, NO_ITEM, sizes, scores, factor)
        else:
            if rule != mixed_rule:  # the split points of one rule share this, the costly step
                mixed_rule = rule
                tensor = weights.by_parent[weights.offsets[rule] :]
                _mix_rows(work[: sizes[left] * sizes[right]], tensor, kept[: sizes[item]])
            scores.posterior[edge] = _outside_edge(work, left, right, sizes, scores, factor)


@kernel
def inside_outside(edges: Array, symbols: Array, weights: Weights, emissions: Array) -> Scores:
    """Score the edges, given each item's symbol. scale[ROOT_ITEM] is the log of the sum over all derivations."""
    items, width = len(symbols), emissions.shape[1]
    inside, outside = np.zeros((items, width), np.float32), np.zeros((items, width), np.float32)
    scores = Scores(inside, np.zeros(items), outside, np.zeros(len(edges)), np.zeros(len(edges)))
    sizes, work = np.empty(items, np.int64), np.empty(width * width, np.float32)
    for item in range(items):
        sizes[item] = weights.states[symbols[item]]
        scores.scale[item] = 0.0 if item == NO_ITEM else -np.inf
    inside[NO_ITEM, 0] = outside[ROOT_ITEM, 0] = 1
    stop = len(edges)
    for first in range(len(edges) - 1, -1, -1):
        if first == 0 or edges[first - 1, PARENT] != edges[first, PARENT]:
            _inside_item(edges[first:stop], scores.factor[first:stop], sizes, weights, emissions, scores, work)
            stop = first
    _outside(edges, sizes, weights, scores, np.empty(width, np.float32), work)
    return scores
