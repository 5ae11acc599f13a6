"""The scores that Moses' stock recipe gives: Good-Turing, lexical weights by the commonest links, and wbe-msd."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.smt.corpus import Corpus
from pipeline.smt.phrase.count import count_pairs, number_pairs
from pipeline.smt.phrase.score import Totals, target_counts

ORIENTATION_COUNT = 0.5  # added to each
_DISCOUNTED = 8  # the highest count that Good-Turing changes


class _Links(NamedTuple):
    """By token of one side."""

    first: Array  # the first position that it is linked to, in the corpus
    bits: Array  # those from there on


def _links_of(size: int, own: Array, other: Array) -> _Links:
    first, bits = np.full(size, np.iinfo(np.int32).max, np.int32), np.zeros(size, np.int32)
    np.minimum.at(first, own, other)
    np.bitwise_or.at(bits, own, 1 << np.minimum(other - first[own], 15))
    return _Links(first, bits)


class Counter:
    """Counts pairs, and gives each the lexical weights of its commonest links.

    A tie goes to the links that come last as lists of positions, seen from the side that is weighed.
    """

    def __init__(self, corpus: Corpus, longest: int) -> None:
        self._links = {
            "source": _links_of(len(corpus.source.words), corpus.at_source, corpus.at_target),
            "target": _links_of(len(corpus.target.words), corpus.at_target, corpus.at_source),
        }
        subsets = sorted(range(1 << longest), key=lambda bits: [at for at in range(longest) if bits >> at & 1])
        self._longest, self._ranks = longest, np.argsort(subsets).astype(np.int16)

    def __call__(self, occurrences: Array) -> Array:
        pairs, (numbers, _) = count_pairs(occurrences, prune=False), number_pairs(occurrences)
        repeated = np.flatnonzero(pairs["count"][numbers] > 1)
        occurrences, numbers = occurrences[repeated], numbers[repeated]
        for side, other in ("source", "target"), ("target", "source"):
            columns = np.array([*self._patterns(occurrences, side, other)[::-1], numbers])
            order = np.lexsort(columns)
            starts = np.flatnonzero(np.diff(columns[:, order], prepend=-1).any(axis=0))
            chosen = order[starts[np.argsort(np.diff(starts, append=len(order)), kind="stable")]]
            last = len(chosen) - 1 - np.unique(numbers[chosen][::-1], return_index=True)[1]
            pairs[f"lexical_{side}"][numbers[chosen[last]]] = occurrences[f"lexical_{side}"][chosen[last]]
        return pairs

    def _patterns(self, occurrences: Array, side: str, other: str) -> list[Array]:
        """For each position in the phrase, the rank of the set that it is linked to."""
        first, bits = self._links[side]
        start, last = occurrences[f"{side}_start"], occurrences[f"{side}_length"] - 1
        tokens = (start + np.minimum(position, last) for position in range(self._longest))
        return [self._ranks[bits[at] << (first[at] - occurrences[f"{other}_start"]).clip(0, 15)] for at in tokens]


def score_pairs(pairs: Array, source: Array, totals: Totals) -> tuple[Array, Array]:
    """As score.score_pairs, with Moses' four scores."""
    counts = np.arange(1, _DISCOUNTED + 1)
    shares = (counts + 1) / counts * (totals.by_count[counts + 1] + 0.1) / (totals.by_count[counts] + 0.1)
    shares = np.array([0, *np.maximum.accumulate(shares.clip(0.01, 1)), 1])
    adjusted = pairs["count"] * shares[np.minimum(pairs["count"], _DISCOUNTED + 1)]
    given = target_counts(pairs), np.bincount(source, pairs["count"])[source]
    columns = np.log(adjusted / given[0]), pairs["lexical_source"], np.log(adjusted / given[1]), pairs["lexical_target"]
    orientations = (pairs["turns"] + ORIENTATION_COUNT) / (pairs["count"][:, None] + 3 * ORIENTATION_COUNT)
    return np.stack(columns, axis=1, dtype=np.float32), np.log(orientations, dtype=np.float32)
