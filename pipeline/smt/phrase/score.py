"""The scores of counted phrase pairs."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import kernel
from pipeline.smt.smoothing import by_count, log_probability, side_counts

ORIENTATION_PRIOR = 2.0  # occurrences that the back-off distribution counts for


class Totals(NamedTuple):
    """Over all pairs."""

    by_count: Array
    turns: Array


def totals_of(pairs: Array) -> Totals:
    return Totals(by_count(pairs["count"]), pairs["turns"].sum(axis=0, dtype=float))


def target_counts(pairs: Array) -> Array:
    turns = pairs["target_turns"]
    return turns[:, 0] + turns[:, 1] + turns[:, 2]


def score_pairs(pairs: Array, source: Array, totals: Totals) -> tuple[Array, Array]:
    """The scores and the orientations. `source` numbers the source phrases, whose pairs must all be here."""
    counts = pairs["count"]
    sources, targets = side_counts(counts, source), np.column_stack([target_counts(pairs), pairs["target_pairs"]])
    columns = [
        log_probability(counts, targets, sources, totals.by_count),
        pairs["lexical_source"],
        log_probability(counts, sources, targets, totals.by_count),
        pairs["lexical_target"],
        1 / counts,
        pairs["unlinked_target"],
        pairs["unlinked_source"],
    ]
    overall = (totals.turns + ORIENTATION_PRIOR / 3) / (totals.turns[:3].sum() + ORIENTATION_PRIOR)
    orientations = _orientations(pairs, source, sources[:, 0], targets[:, 0], overall)
    return np.stack(columns, axis=1, dtype=np.float32), np.log(orientations)


@kernel
def _orientations(pairs: Array, source: Array, source_counts: Array, target_counts: Array, overall: Array) -> Array:
    """A pair's lean on those of its source and its target phrase alone, and they on all pairs."""
    source_turns, orientations = np.zeros((len(pairs), 6), np.float32), np.empty((len(pairs), 6), np.float32)
    for index, pair in enumerate(pairs):
        for turn in range(6):
            source_turns[source[index], turn] += pair.turns[turn]
    for index, pair in enumerate(pairs):
        for turn in range(6):
            prior = ORIENTATION_PRIOR * overall[turn]
            by_source = (source_turns[source[index], turn] + prior) / (source_counts[index] + ORIENTATION_PRIOR)
            by_target = (pair.target_turns[turn] + prior) / (target_counts[index] + ORIENTATION_PRIOR)
            prior = ORIENTATION_PRIOR * (by_source + by_target) / 2
            orientations[index, turn] = (pair.turns[turn] + prior) / (pair.count + ORIENTATION_PRIOR)
    return orientations
