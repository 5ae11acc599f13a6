"""The E-step: expected counts of latent rules in the training trees, and what merging two states would cost."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.syntax.binarise import TreeGraphs
from pipeline.syntax.hypergraph import (
    LEAF,
    LEFT,
    PARENT,
    RIGHT,
    ROOT_ITEM,
    RULE,
    Scores,
    Weights,
    add_scaled,
    inside_outside,
)

_NEGLIGIBLE = 1e-5  # a state with a lower posterior adds nothing to the counts of its rule


class Tally(NamedTuple):
    rules: Array  # laid out as weights.by_parent, and still to be multiplied by it
    entries: Array
    merge_losses: Array  # [symbol, pair of states]: the log likelihood that is lost if the two become one


@inner
def _count_rule(
    counts: Array, edge: Array, sizes: tuple[int, int, int], factor: float, scores: Scores, work: Array
) -> None:
    left, right = scores.inside[edge[LEFT]], scores.inside[edge[RIGHT]]
    for state in range(sizes[1]):
        row, share = work[state * sizes[2] : (state + 1) * sizes[2]], left[state]
        for other in range(len(row)):
            row[other] = share * right[other]
    pairs = sizes[1] * sizes[2]
    for state in range(sizes[0]):
        outside = scores.outside[edge[PARENT], state]
        if outside * scores.inside[edge[PARENT], state] > _NEGLIGIBLE:
            add_scaled(counts[state * pairs : (state + 1) * pairs], work, np.float32(outside * factor))


@inner
def _add_merge_losses(losses: Array, totals: Array, inside: Array, outside: Array) -> None:
    """Petrov et al. (2006): the tree's likelihood if the two states were one at this node alone."""
    for pair in range(len(losses)):
        one, two = 2 * pair, 2 * pair + 1
        merged = (totals[one] * inside[one] + totals[two] * inside[two]) / (totals[one] + totals[two] + 1e-30)
        change = merged * (outside[one] + outside[two]) - inside[one] * outside[one] - inside[two] * outside[two]
        losses[pair] -= np.log(max(1.0 + change, 1e-10))


@kernel
def tally_trees(
    graphs: TreeGraphs, trees: Array, weights: Weights, emissions: Array, totals: Array, tally: Tally
) -> float:
    """Add the trees to the tally and return their log likelihood. Merge losses are left out if they have no room."""
    work, states = np.empty(emissions.shape[1] ** 2, np.float32), weights.states
    likelihood = 0.0
    for tree in trees:
        start, stop = graphs.offsets[tree], graphs.offsets[tree + 1]
        edges, symbols = graphs.edges[start:stop], graphs.symbols[start + tree : stop + tree + 1]
        scores = inside_outside(edges, symbols, weights, emissions)
        if scores.scale[ROOT_ITEM] == -np.inf:
            continue
        likelihood += scores.scale[ROOT_ITEM]
        for index in range(len(edges)):
            edge = edges[index]
            symbol, inside, outside = symbols[edge[PARENT]], scores.inside[edge[PARENT]], scores.outside[edge[PARENT]]
            if edge[RULE] == LEAF:
                for state in range(states[symbol]):
                    tally.entries[edge[LEFT], state] += inside[state] * outside[state]
            else:
                sizes = states[symbol], states[symbols[edge[LEFT]]], states[symbols[edge[RIGHT]]]
                _count_rule(tally.rules[weights.offsets[edge[RULE]] :], edge, sizes, scores.factor[index], scores, work)
            if len(tally.merge_losses):
                _add_merge_losses(tally.merge_losses[symbol, : states[symbol] // 2], totals[symbol], inside, outside)
    return likelihood
