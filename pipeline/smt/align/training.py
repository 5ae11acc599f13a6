"""EM by agreement (Liang, Taskar and Klein 2006): a link counts as much as both directions believe in it."""

import numpy as np

from pipeline.arrays import Array
from pipeline.parallel import map_blocks
from pipeline.smt.align.jumps import SHAPE, first_jumps, next_jumps
from pipeline.smt.align.pairs import PairTable, cooccurrences, pruned
from pipeline.smt.align.posteriors import Model, SideModel, block_posteriors
from pipeline.smt.align.sides import Side, part_of

PAIRS_PER_BLOCK = 256
S = dict(m1=2, hmm=4, null=0.25, prior=1.0, floor=0.1, twin=0.3, disc=0.0, power=1.0, least=1e-3, nullmode=0, mix=0.0)


def train(source: Side, target: Side) -> Model:
    table, counts = cooccurrences(source, target)
    model = _estimate(table, counts, (source, target), [source.frequencies, target.frequencies], [first_jumps()] * 2)
    for use_jumps in [False] * S["m1"] + [True] * S["hmm"]:
        model = _next_model(model, source, target, use_jumps)
    return model


def _next_model(model, source, target, use_jumps):
    def expect(start, stop):
        parts = part_of(source, start, stop), part_of(target, start, stop)
        found = block_posteriors(model, *parts, use_jumps)
        agreed = found.source.links * found.target.links
        cells = np.flatnonzero(agreed > 1e-4)
        return found.slots[cells], agreed[cells].astype(np.float64) ** S["power"], parts, (found.source, found.target)

    counts = np.zeros(len(model.weights))
    unlinked = [np.zeros(len(side.frequencies)) for side in (source, target)]
    jump_counts = np.zeros((2, 2, *SHAPE))
    for slots, agreed, parts, directions in map_blocks(expect, len(source.offsets) - 1, PAIRS_PER_BLOCK):
        np.add.at(counts, slots, agreed)
        for side in range(2):
            np.add.at(unlinked[side], parts[side].stems, directions[side].unlinked.astype(np.float64))
            jump_counts[1 - side] += directions[side].jump_counts
    jumps = [model.source.jumps, model.target.jumps]
    if use_jumps:
        jumps = [next_jumps(*pair) for pair in zip(jumps, jump_counts, strict=True)]
    return _estimate(*pruned(model.table, counts, S["least"]), (source, target), unlinked, jumps)


def _estimate(table: PairTable, counts: Array, sides, unlinked, jumps) -> Model:
    weights = counts * counts / (counts + np.float32(S["disc"] + 1e-9))
    base = weights if S.get("renorm") else counts
    totals = np.add.reduceat(base, table.offsets[:-1]), np.bincount(table.targets + 1, base, len(sides[1].frequencies) + 1)[1:]
    models = []
    for side, total, null, jump in zip(sides, totals, unlinked, jumps, strict=True):
        unigram = side.frequencies / side.frequencies.sum()
        if S["nullmode"] == 1:
            null = np.maximum(side.frequencies - total, 0)
        if S["nullmode"] == 2:
            null = side.frequencies
        null = null + 0.05 * side.frequencies
        total = total + S["mix"] * (side.frequencies - total)
        fields = 1 / (total + S["prior"]), S["floor"] * unigram, S["null"] * null / null.sum(), jump
        models.append(SideModel(*(field.astype(np.float32) for field in fields)))
    return Model(table, weights, *models, np.array([S["twin"], 100], np.float32))
