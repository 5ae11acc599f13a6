"""EM for the two directions together: IBM model 1, then the HMM."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.parallel import map_blocks
from pipeline.smt.align.agreement import agreed_counts
from pipeline.smt.align.jumps import JUMPS_SHAPE, first_jumps, next_jumps
from pipeline.smt.align.pairs import PairTable, add_links, add_totals, cooccurrences, recounted
from pipeline.smt.align.posteriors import Model, SideModel, block_posteriors
from pipeline.smt.align.sides import Side, part_of

Sides = tuple[Side, Side]

PAIRS_PER_BLOCK = 256

_MODEL1_ROUNDS = 2  # after the one that cooccurrences() stands for
_HMM_ROUNDS = 4
_NULL_ODDS = 0.25
_LEAST_NULL_SHARE = 0.05  # of a word's frequency, added to its count under null
_LEAST_COUNT = 1e-4  # a pair that counts less leaves the table for good
_UNSEEN_COUNT = 0.1  # each emitter spreads this over all words, by their frequency
# Counts that an emitter is charged but that go to no word. They keep a rare word, and one that mostly goes unlinked
# (an article), from collecting the words that nothing else explains.
_PRIOR_COUNT = 5.0
_UNLINKED_CHARGE = 0.05


class Settled(NamedTuple):
    """What further pairs, whose links are known, add to the counts of every round. Lists hold source and target."""

    linked: list[Array]  # the word of each link
    totals: list[Array]  # of links, by word
    unlinked: list[Array]  # by word


def train(source: Side, target: Side, settled: Settled | None = None) -> Model:
    """The sides' frequencies include those of the settled pairs."""
    sides = source, target
    counts = [np.bincount(side.words, minlength=len(side.frequencies)).astype(np.float32) for side in sides]
    table = cooccurrences(source, target._replace(frequencies=counts[1]))
    model = _estimate(table, sides, counts, [first_jumps()] * 2, settled)
    for use_jumps in [False] * _MODEL1_ROUNDS + [True] * _HMM_ROUNDS:
        model = _next_model(model, sides, use_jumps, settled)
    return model


def _next_model(model: Model, sides: Sides, use_jumps: bool, settled: Settled | None) -> Model:
    def expect(start: int, stop: int) -> tuple[Array, Array, list[tuple[Array, Array, Array]]]:
        source, target = (part_of(side, start, stop) for side in sides)
        found = block_posteriors(model, source, target, use_jumps)
        by_side = [
            (source.words, found.source.unlinked, found.target.jump_counts),
            (target.words, found.target.unlinked, found.source.jump_counts),
        ]
        return *agreed_counts(found, source, target, with_runs=use_jumps), by_side

    pair_counts = np.zeros(len(model.table.counts))
    null_counts = [np.zeros(len(side.frequencies)) for side in sides]
    jump_counts = [np.zeros((2, *JUMPS_SHAPE)) for _ in sides]
    for slots, counts, by_side in map_blocks(expect, len(sides[0].offsets) - 1, PAIRS_PER_BLOCK):
        np.add.at(pair_counts, slots, counts)
        for side, (words, unlinked, jumped) in enumerate(by_side):
            np.add.at(null_counts[side], words, unlinked)
            jump_counts[side] += jumped
    jumps = [model.source.jumps, model.target.jumps]
    if use_jumps:
        jumps = list(map(next_jumps, jumps, jump_counts, strict=True))
    return _estimate(recounted(model.table, pair_counts, _LEAST_COUNT), sides, null_counts, jumps, settled)


def _estimate(
    table: PairTable, sides: Sides, null_counts: list[Array], jumps: list[Array], settled: Settled | None
) -> Model:
    totals = [np.zeros(len(side.frequencies)) for side in sides]
    add_totals(table, *totals)
    if settled:
        add_links(table, *settled.linked)
        totals = list(map(np.add, totals, settled.totals, strict=True))
        null_counts = list(map(np.add, null_counts, settled.unlinked, strict=True))
    return Model(table, *map(_side_model, sides, totals, null_counts, jumps, strict=True))


def _side_model(side: Side, totals: Array, null_counts: Array, jumps: Array) -> SideModel:
    scales = 1 / (totals + _PRIOR_COUNT + _UNLINKED_CHARGE * np.maximum(side.frequencies - totals, 0))
    floors = _UNSEEN_COUNT * side.frequencies / side.frequencies.sum()
    null_counts = null_counts + _LEAST_NULL_SHARE * side.frequencies
    nulls = _NULL_ODDS * null_counts / null_counts.sum()
    return SideModel(scales.astype(np.float32), floors.astype(np.float32), nulls.astype(np.float32), jumps)
