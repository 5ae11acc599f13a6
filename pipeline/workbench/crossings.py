"""How much each order of a phrase's children adds to Kendall's tau.

Two tokens meet at one phrase, and only its order decides theirs. So a sentence's tau is a sum over its phrases.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, offsets_of
from pipeline.kernel import kernel
from pipeline.preorder.apply import Orders
from pipeline.syntax.forest import Forest


class Crossings(NamedTuple):
    """By node of a forest with one parse a sentence."""

    gains: Rows  # a square of children, row by row: what tau gains where the row's child precedes the column's
    current: Array  # what it adds in the given orders
    parent: Array  # its label, or -1
    head_token: Array  # counted through all sentences


def crossings(forest: Forest, places: Rows, orders: Orders) -> Crossings:
    """Tokens that the orders drop do not count."""
    owners = np.repeat(np.arange(places.size()), np.diff(orders.positions.offsets))
    kept = np.flatnonzero(orders.positions.values >= 0)
    ranks = np.full(len(places.values), np.nan)
    ranks[places.offsets[owners[kept]] + orders.positions.values[kept]] = kept
    places = places._replace(values=np.where(np.isnan(ranks), np.nan, places.values))
    offsets, size = offsets_of(np.diff(forest.child_offsets).astype(np.int64) ** 2), len(forest.label)
    found = Crossings(Rows(np.zeros(offsets[-1]), offsets), np.zeros(size), np.full(size, -1), np.zeros(size, np.int64))
    _fill(forest[1:8], places, ranks, found)
    return found


@kernel
def _fill(forest: tuple[Array, ...], places: Rows, ranks: Array, found: Crossings) -> None:
    label, start, end, head, child_offsets, children, node_offsets = forest
    for sentence in range(len(node_offsets) - 1):
        base, first_token, place = node_offsets[sentence], places.offsets[sentence], places.values
        pairs = 0
        for right in range(first_token, places.offsets[sentence + 1]):
            for left in range(first_token, right):
                pairs += place[left] < place[right] or place[left] > place[right]
        for node in range(base, node_offsets[sentence + 1]):
            below = children[child_offsets[node] : child_offsets[node + 1]]
            found.head_token[node] = (
                found.head_token[base + below[head[node]]] if len(below) else first_token + start[node]
            )
            for column, later in enumerate(below):
                found.parent[base + later] = label[node]
                for row, earlier in enumerate(below[:column]):
                    gain = 0.0
                    for left in range(first_token + start[base + earlier], first_token + end[base + earlier]):
                        for right in range(first_token + start[base + later], first_token + end[base + later]):
                            agreement = (1 * (place[left] < place[right]) - (place[left] > place[right])) / max(
                                pairs, 1
                            )
                            gain += agreement
                            found.current[node] += agreement if ranks[left] < ranks[right] else -agreement
                    found.gains.values[found.gains.offsets[node] + row * len(below) + column] = gain
                    found.gains.values[found.gains.offsets[node] + column * len(below) + row] = -gain
