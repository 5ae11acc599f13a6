"""The exact k best derivations of a hypergraph, found lazily (Huang and Chiang 2005, algorithm 3)."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.syntax.hypergraph import LEAF, LEFT, NO_ITEM, PARENT, RIGHT, ROOT_ITEM, RULE

# Columns of a derivation: its edge, the derivations of its children, and the next in its item's list.
EDGE, FIRST, SECOND, _NEXT = range(4)
NONE = -1
_UNKNOWN = -2


class _Search(NamedTuple):
    """A derivation is first in its item's list of candidates, and once taken, in its list of results, best first."""

    edges: Array
    weights: Array
    derivations: Array
    scores: Array
    candidates: Array  # per item: the head of that list
    best: Array  # per item: its first result
    size: Array  # how many derivations there are


@inner
def _propose(search: _Search, edge: int, first: int, second: int) -> None:
    new, item = search.size[0], search.edges[edge, PARENT]
    search.size[0] += 1
    row = search.derivations[new]
    row[EDGE], row[FIRST], row[SECOND], row[_NEXT] = edge, first, second, search.candidates[item]
    search.candidates[item] = new
    search.scores[new] = search.weights[edge]
    for child in (first, second):
        if child != NONE:
            search.scores[new] += search.scores[child]


@inner
def _take_best(search: _Search, item: int) -> int:
    """Remove the item's best candidate. A scan beats a heap: after pruning, an item has few."""
    links = search.derivations[:, _NEXT]
    best = previous = search.candidates[item]
    if best == NONE:
        return best
    before_best = NONE
    while links[previous] != NONE:
        candidate = links[previous]
        if search.scores[candidate] > search.scores[best]:
            best, before_best = candidate, previous
        previous = candidate
    if before_best == NONE:
        search.candidates[item] = links[best]
    else:
        links[before_best] = links[best]
    links[best] = _UNKNOWN
    return best


@inner
def _find_best(search: _Search, totals: Array) -> None:
    """The best derivation of every item, and in totals the log of the sum over all of them."""
    edges = search.edges
    for edge in range(len(edges) - 1, -1, -1):
        item, is_leaf = edges[edge, PARENT], edges[edge, RULE] == LEAF
        left, right = (NO_ITEM, NO_ITEM) if is_leaf else (np.int64(edges[edge, LEFT]), np.int64(edges[edge, RIGHT]))
        total = search.weights[edge] + totals[left] + totals[right]
        if total > -np.inf:
            _propose(search, edge, search.best[left], search.best[right])
            totals[item] = np.logaddexp(totals[item], total)
        if edge == 0 or edges[edge - 1, PARENT] != item:
            search.best[item] = _take_best(search, item)


@inner
def _find_next(search: _Search, stack: Array) -> None:
    """Find the result that follows stack[0], and first those that follow its children."""
    links, depth = search.derivations[:, _NEXT], 0
    while depth >= 0:
        row = search.derivations[stack[depth]]
        edge, first, second = row[EDGE], row[FIRST], row[SECOND]
        # The first child advances only beside the best second child, so each pair is reached by one path.
        first_advances = first != NONE and second == search.best[search.edges[edge, RIGHT]]
        if first_advances and links[first] == _UNKNOWN:
            depth += 1
            stack[depth] = first
        elif second != NONE and links[second] == _UNKNOWN:
            depth += 1
            stack[depth] = second
        else:
            if first_advances and links[first] != NONE:
                _propose(search, edge, links[first], second)
            if second != NONE and links[second] != NONE:
                _propose(search, edge, first, links[second])
            row[_NEXT] = _take_best(search, search.edges[edge, PARENT])
            depth -= 1


@kernel
def best_derivations(edges: Array, weights: Array, items: int, words: int, kbest: int) -> tuple[Array, Array, Array]:
    """Derivations, children first; the ids of the root's best; and the log of each one's share of all weight.

    Weights are logs. The graph's trees must have at most two items a span.
    """
    tree_size = 4 * words
    room = len(edges) + 2 * tree_size * kbest
    candidates, best, totals = np.empty(items, np.int64), np.empty(items, np.int64), np.zeros(items)
    for item in range(items):
        candidates[item] = best[item] = NONE
        totals[item] = 0.0 if item == NO_ITEM else -np.inf
    search = _Search(
        edges, weights, np.empty((room, 4), np.int64), np.zeros(room), candidates, best, np.zeros(1, np.int64)
    )
    _find_best(search, totals)
    roots, scores, stack = np.empty(kbest, np.int64), np.zeros(kbest), np.empty(tree_size, np.int64)
    found, root = 0, best[ROOT_ITEM]
    while root != NONE and found < kbest:
        roots[found], scores[found] = root, min(0.0, search.scores[root] - totals[ROOT_ITEM])
        found += 1
        stack[0] = root
        _find_next(search, stack)
        root = search.derivations[root, _NEXT]
    return search.derivations[: search.size[0]], roots[:found], scores[:found]
