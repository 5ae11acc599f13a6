"""From occurrences to scored rules.

A view is what a rule's source is paired with: its target; or with two, the first, the second, and both together.
"""

from collections.abc import Sequence

import numpy as np

from pipeline.arrays import Array
from pipeline.grouping import number_keys
from pipeline.kernel import kernel
from pipeline.smt.chart.extract import number_rules
from pipeline.smt.smoothing import SIDE_COLUMNS, by_count, log_probability, side_counts


def view_count(rules: np.dtype) -> int:
    return 2 * rules["keys"].shape[0] - 3


def rule_type(occurrence: np.dtype) -> np.dtype:
    """`first` is the first occurrence, but with the means of the lexical weights and of the unlinked words."""
    by_view = "targets", "f4", (view_count(occurrence), SIDE_COLUMNS)
    return np.dtype([("first", occurrence), ("count", "u4"), by_view], align=True)


def view_keys(rules: Array, view: int) -> Array:
    keys = rules["first"]["keys"]
    return keys[:, view + 1].copy() if view < 2 else keys[:, 1] * np.uint64(3) + keys[:, 2]


@kernel
def _add_up(occurrences: Array, places: Array, counts: Array, means: Array) -> None:
    for index, place in enumerate(places):
        if place >= 0:
            seen, mean = occurrences[index], means[place]
            for column in range(len(seen.lexical)):
                mean.lexical[column] += seen.lexical[column] / counts[place]
            for column in range(2):
                mean.unlinked[column] += seen.unlinked[column] / counts[place]


def count_rules(occurrences: Array, max_unlinked: Sequence[float]) -> Array:
    """The occurrences must be all those of their first targets. A rule that is seen once, with more unlinked words
    than the limit for its number of gaps, is most likely chance, and is dropped."""
    numbers, firsts = number_rules(occurrences)
    counts, rules = np.bincount(numbers), occurrences.take(firsts)
    gaps = (rules["cuts"][:, 2] > 0).astype(np.int8) + (rules["cuts"][:, 4] > 0)
    kept = (counts > 1) | (rules["unlinked"][:, 0] + rules["unlinked"][:, 1] <= np.take(max_unlinked, gaps))
    counts, rules = counts[kept], rules.compress(kept)
    rules["lexical"] = rules["unlinked"] = 0
    _add_up(occurrences, np.where(kept, np.cumsum(kept) - 1, -1)[numbers], counts, rules)
    counted = np.zeros(len(rules), rule_type(rules.dtype))
    counted["first"], counted["count"] = rules, counts
    return counted


def view_pairs(rules: Array, view: int) -> tuple[Array, Array, Array]:
    """Each rule's pair of its source and a view, each pair's first rule, and its count."""
    numbers, firsts = number_keys(rules["first"]["keys"][:, 0] * np.uint64(5) + view_keys(rules, view))
    return numbers, firsts, np.bincount(numbers, rules["count"]).astype(np.int64)


def count_view(rules: Array, view: int) -> Array:
    """The rules must be all those of their view's phrases. Returns how many pairs have each count."""
    numbers, firsts, counts = view_pairs(rules, view)
    rules["targets"][:, view] = side_counts(counts, number_keys(view_keys(rules, view)[firsts])[0])[numbers]
    return by_count(counts)


def score_rules(rules: Array, source: Array, totals: Array) -> Array:
    """The phrase engine's scores, then the second ones. `source` numbers the sources, whose rules must all be here."""
    columns, lexical = list[Array](), rules["first"]["lexical"].T
    for view, all_by_count in enumerate(totals):
        numbers, firsts, counts = view_pairs(rules, view)
        sources, targets = side_counts(counts, source[firsts])[numbers], rules["targets"][:, view]
        backward = log_probability(counts[numbers], targets, sources, all_by_count)
        forward = log_probability(counts[numbers], sources, targets, all_by_count)
        columns += [backward, lexical[2 * view], forward, lexical[2 * view + 1]] if view < 2 else [backward, forward]
        if not view:
            columns += [1 / counts[numbers], *rules["first"]["unlinked"].T[::-1]]
    return np.stack(columns, axis=1, dtype=np.float32)
