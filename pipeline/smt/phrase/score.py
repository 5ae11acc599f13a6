"""The scores of counted phrase pairs."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import kernel
from pipeline.lm.kneser_ney import discounts
from pipeline.smt.phrase.features import SCORES

ORIENTATION_PRIOR = 2.0  # occurrences that the back-off distribution counts for


class Totals(NamedTuple):
    """Over all pairs."""

    by_count: Array  # the pairs that occur 0, 1, ... 10 times, and more often
    turns: Array


def totals_of(pairs: Array) -> Totals:
    return Totals(np.bincount(np.minimum(pairs["count"], 11), minlength=12), pairs["turns"].sum(axis=0, dtype=float))


def target_counts(pairs: Array) -> Array:
    turns = pairs["target_turns"]
    return turns[:, 0] + turns[:, 1] + turns[:, 2]


def score_pairs(pairs: Array, source: Array, totals: Totals) -> tuple[Array, Array]:
    """The scores and the orientations. `source` numbers the source phrases, whose pairs must all be here."""
    scores, orientations = np.empty((len(pairs), len(SCORES)), np.float32), np.empty((len(pairs), 6), np.float32)
    overall = (totals.turns + ORIENTATION_PRIOR / 3) / (totals.turns[:3].sum() + ORIENTATION_PRIOR)
    _score(pairs, source, discounts(totals.by_count), totals.by_count.sum(), overall, scores, orientations)
    scores[:, 0], scores[:, 2] = np.log(scores[:, 0]), np.log(scores[:, 2])
    return scores, np.log(orientations)


@kernel
def _score(
    pairs: Array, source: Array, amounts: Array, all_pairs: int, overall: Array, scores: Array, orientations: Array
) -> None:
    """Phrase probabilities have Kneser-Ney smoothing (Foster, Kuhn and Johnson 2006).

    A pair's orientations lean on those of its source and its target phrase alone, and they on all pairs.
    """
    source_turns, source_pairs = np.zeros((len(pairs), 6), np.float32), np.zeros((len(pairs), 3), np.float32)
    for index, pair in enumerate(pairs):
        source_pairs[source[index], min(pair.count, 3) - 1] += 1
        for turn in range(6):
            source_turns[source[index], turn] += pair.turns[turn]
    for index, pair in enumerate(pairs):
        source_count = target_count = source_kinds = target_kinds = source_freed = target_freed = 0.0
        for column in range(3):
            source_count += source_turns[source[index], column]
            target_count += pair.target_turns[column]
            source_kinds += source_pairs[source[index], column]
            target_kinds += pair.target_pairs[column]
            source_freed += source_pairs[source[index], column] * amounts[column + 1]
            target_freed += pair.target_pairs[column] * amounts[column + 1]
        left = pair.count - amounts[min(pair.count, 3)]
        scores[index, 0] = (left + target_freed * source_kinds / all_pairs) / target_count
        scores[index, 2] = (left + source_freed * target_kinds / all_pairs) / source_count
        scores[index, 1], scores[index, 3], scores[index, 4] = pair.lexical_source, pair.lexical_target, 1 / pair.count
        scores[index, 5], scores[index, 6] = pair.unlinked_target, pair.unlinked_source
        for turn in range(6):
            prior = ORIENTATION_PRIOR * overall[turn]
            by_source = (source_turns[source[index], turn] + prior) / (source_count + ORIENTATION_PRIOR)
            by_target = (pair.target_turns[turn] + prior) / (target_count + ORIENTATION_PRIOR)
            prior = ORIENTATION_PRIOR * (by_source + by_target) / 2
            orientations[index, turn] = (pair.turns[turn] + prior) / (pair.count + ORIENTATION_PRIOR)
