"""Interpolated modified Kneser-Ney estimation (Chen and Goodman 1998), with the pruning of lmplz."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.grouping import number_keys
from pipeline.lm.count import Level, Shards
from pipeline.lm.ngrams import NGRAM, NGrams, records, with_word_before
from pipeline.lm.vocabulary import BEGIN
from pipeline.parallel import map_blocks
from pipeline.spill import Spill

FIXED_DISCOUNTS = np.array([0.0, 0.5, 1.0, 1.5])


def discounts(seen: Array) -> Array:
    """What is taken off a count of 0, 1, 2 and more, where seen[n] things occur n times.

    Small or repetitive text leaves the formula undefined.
    """
    if not seen[1:4].all():
        return FIXED_DISCOUNTS
    size = np.arange(1, 4)
    amounts = size - (size + 1) * seen[1] / (seen[1] + 2 * seen[2]) * seen[2:5] / seen[1:4]
    return np.array([0.0, *amounts]) if (amounts > 0).all() else FIXED_DISCOUNTS


def _by_count(counts: Array) -> Array:
    return np.bincount(np.minimum(counts, 5), minlength=6)


def _interpolate(counts: Array, taken: Array, context: Array, lower: Array) -> tuple[Array, Array]:
    """The probabilities, and each context's back-off."""
    totals = np.bincount(context, counts)
    backoffs = np.bincount(context, taken) / totals
    return (counts - taken) / totals[context] + backoffs[context] * lower, backoffs


def _marked(probabilities: Array, extended: Array) -> Array:
    values = -np.abs(np.log10(probabilities))
    values[extended] = np.abs(values[extended])
    return values


def _smooth(text: Array, levels: list[Level], kept: list[Array], amounts: list[Array], lower: Array) -> list[Array]:
    """For each length from 2, the back-offs of the contexts and then the probabilities."""
    parts: list[Array] = []
    context_keys = np.empty(0, np.uint64)
    for index, level in enumerate(levels):
        first = text[level.ends - index - 1]
        context_keys = with_word_before(context_keys[level.suffix], first) if index else first.astype(np.uint64)
        context, examples = number_keys(context_keys)
        taken = np.where(kept[index], amounts[index][np.minimum(level.counts, 3)], level.counts)
        lower, backoffs = _interpolate(level.counts, taken, context, lower[level.suffix])
        used = np.bincount(context, kept[index]) > 0
        extended = levels[index + 1].suffix[kept[index + 1]] if index + 1 < len(levels) else np.empty(0, int)
        parts.append(records(context_keys[examples[used]], np.log10(backoffs[used])))
        parts.append(records(level.keys, _marked(lower, extended), level.ends).compress(kept[index]))
    return parts


def estimate(text: Rows, words: list[str], order: int, prune: Sequence[int], scratch: Path) -> NGrams:
    """N-grams of length n that occur up to prune[n - 1] times are left out; the last number serves longer ones too.

    The result is read from `scratch`. The discounts need all counts, so the shards are counted twice.
    """
    shards = Shards(text, len(words))

    def count(shard: int) -> tuple[list[Level], list[Array]]:
        levels = shards.count(shard, order)
        return levels, [level.occurrences > prune[: length + 2][-1] for length, level in enumerate(levels)]

    def survey(shard: int, _: int) -> tuple[Array, Array, Array]:
        levels, kept = count(shard)
        totals = np.array([[*_by_count(level.counts), mask.sum()] for level, mask in zip(levels, kept, strict=True)])
        return totals, levels[0].suffix, kept[0]

    totals, counts, extended = np.zeros((order - 1, 7), int), np.zeros(len(words), int), np.zeros(len(words), bool)
    for more, last_words, is_kept in map_blocks(survey, len(shards), 1):
        totals += more
        np.add.at(counts, last_words, 1)
        extended[last_words[is_kept]] = True
    taken = discounts(_by_count(counts))[np.minimum(counts, 3)]
    unigrams, _ = _interpolate(counts, taken, np.zeros(len(words), int), np.array(1 / (len(words) - 1)))
    unigrams[BEGIN] = 1e-99
    amounts = list(map(discounts, totals))
    spill = Spill(scratch / "ngrams", NGRAM, 2 * order)
    nothing = np.empty(0, NGRAM)
    spill.add([records(np.arange(len(words)), _marked(unigrams, extended)), *[nothing] * (2 * order - 1)])
    for parts in map_blocks(lambda shard, _: _smooth(shards.text, *count(shard), amounts, unigrams), len(shards), 1):
        spill.add([nothing, *parts, nothing])
    sizes = [len(words), *totals[:, -1].tolist()]
    return NGrams(words, shards.text, sizes, lambda n: spill.blocks(2 * n - 2), lambda n: spill.blocks(2 * n - 1))
