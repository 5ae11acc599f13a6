"""From counted phrase pairs to table entries."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, offsets_of
from pipeline.lm.kneser_ney import discounts
from pipeline.smt.phrase import features
from pipeline.smt.phrase.count import MEANS, group_sums

ORIENTATION_PRIOR = 2.0  # occurrences that the back-off distribution counts for


class Totals(NamedTuple):
    """Over all pairs."""

    by_count: Array  # the pairs that occur 0, 1, ... 4 times, and more often
    turns: Array


class Entries(NamedTuple):
    """A part of the table, with lengths in place of offsets."""

    keys: Array
    entry_counts: Array
    scores: Array
    orientations: Array
    targets: Array
    target_lengths: Array


def totals_of(pairs: Array) -> Totals:
    return Totals(np.bincount(np.minimum(pairs["count"], 5), minlength=6), pairs["turns"].sum(axis=0, dtype=float))


def score_pairs(pairs: Array, totals: Totals, target_words: Array, limit: int) -> Entries:
    """The best `limit` translations of each source phrase. The pairs must be all those of their source phrases."""
    keys, source = np.unique(pairs["source_key"], return_inverse=True)
    columns = _phrase_probabilities(pairs, source, totals) | {name: pairs[name] for name in MEANS}
    columns["rarity"] = 1 / pairs["count"]
    scores = np.stack([columns[name] for name in features.NAMES[: features.STORED]], axis=1, dtype=np.float32)
    kept = _best_entries(scores, source, limit)
    sides = group_sums(source, pairs["turns"])[kept], pairs["target_turns"][kept]
    overall = _smoothed_turns(totals.turns, np.array(1 / 3)).astype(np.float32)
    orientations = _smoothed_turns(pairs["turns"][kept], sum(_smoothed_turns(side, overall) for side in sides) / 2)
    targets = _target_words(pairs, kept, target_words)
    return Entries(
        keys, np.bincount(source[kept]), scores[kept], np.log(orientations), targets.values, np.diff(targets.offsets)
    )


def _phrase_probabilities(pairs: Array, source: Array, totals: Totals) -> dict[str, Array]:
    """Their logarithms, with Kneser-Ney smoothing (Foster, Kuhn and Johnson 2006)."""
    amounts, all_pairs = discounts(totals.by_count), totals.by_count.sum()
    taken = amounts[np.minimum(pairs["count"], 3)]
    left = pairs["count"] - taken
    source_freed, target_freed = np.bincount(source, taken)[source], (pairs["target_pairs"] * amounts[1:]).sum(axis=1)
    source_share, target_share = np.bincount(source)[source] / all_pairs, pairs["target_pairs"].sum(axis=1) / all_pairs
    source_count, target_count = np.bincount(source, pairs["count"])[source], pairs["target_turns"][:, :3].sum(axis=1)
    return {
        "target_given_source": np.log((left + source_freed * target_share) / source_count),
        "source_given_target": np.log((left + target_freed * source_share) / target_count),
    }


def _smoothed_turns(turns: Array, prior: Array) -> Array:
    """A pair's orientations lean on those of its source and its target phrase alone, and they on all pairs."""
    return (turns + ORIENTATION_PRIOR * prior) / (turns[..., :3].sum(axis=-1, keepdims=True) + ORIENTATION_PRIOR)


def _best_entries(scores: Array, source: Array, limit: int) -> Array:
    """The pairs to keep, by source phrase and best first. Ties go by target key."""
    merit = np.zeros(len(scores), np.float32)
    for column, name in enumerate(features.NAMES[: features.STORED]):
        merit += features.START_WEIGHTS[name] * scores[:, column]
    # Merit is never above 0, so the bits of its size sort as it does, backwards.
    order = np.argsort(source.astype(np.int64) << 32 | np.abs(merit).view(np.int32), kind="stable")
    return order[np.arange(len(order)) - offsets_of(np.bincount(source))[source[order]] < limit]


def _target_words(pairs: Array, kept: Array, target_words: Array) -> Rows:
    lengths = pairs["target_length"][kept]
    offsets = offsets_of(lengths)
    words = target_words[np.repeat(pairs["target_start"][kept] - offsets[:-1], lengths) + np.arange(offsets[-1])]
    return Rows(np.where(words < 0, words + np.repeat(pairs["source_start"][kept], lengths), words), offsets)
