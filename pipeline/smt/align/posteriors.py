"""The E step: the probability of every possible link in a block of sentence pairs, in both directions."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, offsets_of
from pipeline.kernel import inner, kernel
from pipeline.smt.align import jumps
from pipeline.smt.align.hmm import Trellis, hmm_posteriors, model1_posteriors, new_trellis
from pipeline.smt.align.pairs import PairTable, find_slot
from pipeline.smt.align.sides import Side


class SideModel(NamedTuple):
    """What the model knows of one side; float32."""

    scales: Array  # per stem as an emitter: turns the weights of its pairs into probabilities
    floors: Array  # per stem as emitted: added to the weight of any pair
    nulls: Array  # per stem as emitted: the odds of null, times the probability that null emits it
    jumps: Array  # between this side's words as emitters


class Model(NamedTuple):
    table: PairTable
    weights: Array  # float32 per slot; 0 in an empty one
    source: SideModel
    target: SideModel
    twins: Array


class Direction(NamedTuple):
    """The posteriors of the direction in which one side is emitted."""

    links: Array  # per cell
    unlinked: Array  # per token of the emitted side
    jump_counts: Array  # of the other side


class Posteriors(NamedTuple):
    """A pair has a cell for each source word with each target word, in that order."""

    offsets: Array  # of each pair's cells
    slots: Array  # per cell, in the pair table
    source: Direction
    target: Direction


def block_posteriors(model: Model, source: Side, target: Side, use_jumps: bool) -> Posteriors:
    source_lengths, target_lengths = np.diff(source.offsets), np.diff(target.offsets)
    offsets = offsets_of(source_lengths * target_lengths)
    directions = [
        Direction(np.empty(offsets[-1], np.float32), np.zeros(len(side.stems), np.float32), np.zeros((2, *jumps.SHAPE)))
        for side in (source, target)
    ]
    result = Posteriors(offsets, np.empty(offsets[-1], np.int64), *directions)
    weights = np.empty(offsets[-1], np.float32)
    _look_up(model.table, model.weights, source, target, result.slots, weights)
    trellis = new_trellis(max(source_lengths.max(), target_lengths.max()))
    _direction(source, model.source, target, model.target, False, weights, use_jumps, trellis, result.source, model.twins)
    _direction(target, model.target, source, model.source, True, weights, use_jumps, trellis, result.target, model.twins)
    return result


@kernel
def _look_up(table: PairTable, table_weights: Array, source: Side, target: Side, slots: Array, weights: Array) -> None:
    cell = 0
    for pair in range(len(source.offsets) - 1):
        for source_stem in source.stems[source.offsets[pair] : source.offsets[pair + 1]]:
            for target_stem in target.stems[target.offsets[pair] : target.offsets[pair + 1]]:
                slots[cell] = find_slot(table, np.int64(source_stem), np.int64(target_stem))
                cell += 1
    for cell in range(len(slots)):
        weights[cell] = table_weights[slots[cell]]


@kernel
def _direction(
    emitted: Side,
    emitted_model: SideModel,
    emitting: Side,
    emitting_model: SideModel,
    emits_target: bool,
    weights: Array,
    use_jumps: bool,
    trellis: Trellis,
    result: Direction,
    twins: Array,
) -> None:
    cell = 0
    for pair in range(len(emitted.offsets) - 1):
        first_word, first_emitter = emitted.offsets[pair], emitting.offsets[pair]
        words, emitters = emitted.offsets[pair + 1] - first_word, emitting.offsets[pair + 1] - first_emitter
        if words == 0 or emitters == 0:
            continue
        word_step, emitter_step = (1, words) if emits_target else (emitters, 1)
        stems = emitting.stems[first_emitter : first_emitter + emitters]
        spellings = emitting.spellings[first_emitter : first_emitter + emitters]
        for word in range(words):
            stem, spelling = emitted.stems[first_word + word], emitted.spellings[first_word + word]
            trellis.nulls[word] = emitted_model.nulls[stem]
            floor, row = emitted_model.floors[stem], trellis.emissions[word]
            for emitter in range(emitters):
                row[emitter] = (weights[cell + word * word_step + emitter * emitter_step] + floor) * emitting_model.scales[stems[emitter]]
                if spellings[emitter] == spelling:
                    row[emitter] += twins[0] if spelling > 0 else twins[1]
        if use_jumps:
            jumps.fill_moves(trellis, emitting_model.jumps, stems)
            hmm_posteriors(trellis, words, emitters)
            jumps.count_jumps(trellis, stems, result.jump_counts)
        else:
            model1_posteriors(trellis, words, emitters)
        for word in range(words):
            linked = np.float32(0)
            for emitter in range(emitters):
                result.links[cell + word * word_step + emitter * emitter_step] = trellis.links[word, emitter]
                linked += trellis.links[word, emitter]
            result.unlinked[first_word + word] = max(1 - linked, 0)
        cell += words * emitters
