from itertools import product

import numpy as np
import pytest

from pipeline.arrays import encode
from pipeline.smt.align.pairs import cooccurrences
from pipeline.smt.align.posteriors import Model, SideModel, block_posteriors
from pipeline.smt.align.sides import encode_sides
from pipeline.smt.align.training import train

START, REACH = -1, 10


def random_model(rng, sides, sharpness):
    def values(shape):
        return (rng.uniform(0.05, 1, shape) ** sharpness).astype(np.float32)

    table = cooccurrences(*sides)
    table = table._replace(counts=values(len(table.counts)))
    shape = train(*sides).source.jumps.shape
    sizes = [len(side.frequencies) for side in sides]
    return Model(
        table, *(SideModel(values(size), values(size) / 10, values(size) / 10, values(shape)) for size in sizes)
    )


def pair_counts(table, source, target):
    """[source token, target token], by plain search of the table."""

    def count(source_word, target_word):
        first, last = table.offsets[source_word : source_word + 2]
        return table.counts[first + table.targets[first:last].tolist().index(target_word)]

    return np.array([[count(one, other) for other in target.words] for one in source.words], float)


def enumerated(counts, words, word_model, emitters, emitter_model, use_jumps):
    """The posteriors [word, emitter] and the expected jumps, summed over every alignment; None is null."""
    emissions = (counts + word_model.floors[words][:, None]) * emitter_model.scales[emitters]
    weights = emitter_model.jumps.astype(float) if use_jumps else np.ones(emitter_model.jumps.shape)
    links, jumps, total = np.zeros(emissions.shape), np.zeros(weights.shape), 0.0
    for alignment in product([None, *range(len(emitters))], repeat=len(words)):
        probability, last, steps = 1.0, START, []
        for word, emitter in enumerate(alignment):
            if emitter is None:
                probability *= float(word_model.nulls[words[word]])
                continue
            context = -1 if last == START else emitters[last]
            columns = np.clip(np.arange(len(emitters)) - last, -REACH, REACH) + REACH
            probability *= (
                emissions[word, emitter] * weights[context, columns[emitter]] / weights[context, columns].sum()
            )
            steps.append(((word, emitter), (context, columns[emitter])))
            last = emitter
        total += probability
        for link, jump in steps:
            links[link] += probability
            jumps[jump] += probability
    return links / total, jumps / total


@pytest.mark.parametrize("use_jumps", [True, False])
@pytest.mark.parametrize("sharpness", [1, 6])  # at 6 the search drops states
@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1, 4), (4, 3), (4, 5), (13, 2), (2, 13)])
def test_posteriors_equal_the_sum_over_all_alignments(rows, columns, sharpness, use_jumps):
    source, target = encode_sides(encode(["abcadefghijkl"[:rows]]), encode(["nopqnrstuvwxy"[:columns]]))
    model = random_model(np.random.default_rng([rows, columns]), (source, target), sharpness)
    found = block_posteriors(model, source, target, use_jumps)
    counts = pair_counts(model.table, source, target)
    source_links, target_links = (side.links.reshape(rows, columns) for side in (found.source, found.target))
    for direction, found_links, arguments in [
        (found.source, source_links, (counts, source.words, model.source, target.words, model.target)),
        (found.target, target_links.T, (counts.T, target.words, model.target, source.words, model.source)),
    ]:
        if len(found_links) > 5:  # too many alignments to list
            continue
        links, jumps = enumerated(*arguments, use_jumps)
        np.testing.assert_allclose(found_links, links, atol=2e-3)
        np.testing.assert_allclose(direction.unlinked, 1 - links.sum(axis=1), atol=2e-3)
        np.testing.assert_allclose(direction.jump_counts[0], jumps * use_jumps, atol=2e-3)
