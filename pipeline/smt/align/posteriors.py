"""The E step: the probability of every possible link in a block of sentence pairs, in both directions.

A sentence pair has a cell for each source token with each target token, row by row; a row is a source token.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, offsets_of
from pipeline.kernel import inner, kernel
from pipeline.smt.align.hmm import Trellis, hmm_posteriors, model1_posteriors, new_trellis
from pipeline.smt.align.jumps import JUMPS_SHAPE, count_jumps, fill_moves
from pipeline.smt.align.pairs import PairTable, find_slot
from pipeline.smt.align.sides import Side

_TWIN_BONUS = 0.2  # added to the probability that a word emits one that is spelt the same


class SideModel(NamedTuple):
    """What the model knows of one side; float32."""

    scales: Array  # per word as an emitter: turns the counts of its pairs into probabilities
    floors: Array  # per word as emitted: added to the count of any pair
    nulls: Array  # per word as emitted: the odds of null, times the probability that null emits it
    jumps: Array  # between this side's words as emitters


class Model(NamedTuple):
    table: PairTable
    source: SideModel
    target: SideModel


class Direction(NamedTuple):
    """The posteriors of the direction in which one side is emitted."""

    links: Array  # per cell
    unlinked: Array  # per token of the emitted side
    jump_counts: Array  # of the other side


class Posteriors(NamedTuple):
    slots: Array  # per cell, in the pair table
    source: Direction
    target: Direction


class _View(NamedTuple):
    """The text and the model in the roles that one direction gives them."""

    emitted: Side
    emitting: Side
    emitted_model: SideModel
    emitting_model: SideModel
    emits_target: bool


def block_posteriors(model: Model, source: Side, target: Side, use_jumps: bool) -> Posteriors:
    """Under the HMM, or without jumps under IBM model 1. The two sides of a pair are both empty or neither is."""
    source_lengths, target_lengths = np.diff(source.offsets), np.diff(target.offsets)
    cells = offsets_of(source_lengths * target_lengths)
    slots = np.empty(cells[-1], np.int64)
    _look_up(model.table, source, target, slots)
    counts = model.table.counts[slots]
    trellis = new_trellis(max(source_lengths.max(), target_lengths.max()))

    def direction(view: _View) -> Direction:
        result = Direction(np.empty_like(counts), np.empty(len(view.emitted.words)), np.zeros((2, *JUMPS_SHAPE)))
        _fill_direction(view, counts, cells, use_jumps, trellis, result)
        return result

    return Posteriors(
        slots,
        direction(_View(source, target, model.source, model.target, emits_target=False)),
        direction(_View(target, source, model.target, model.source, emits_target=True)),
    )


@kernel
def _look_up(table: PairTable, source: Side, target: Side, slots: Array) -> None:
    cell = 0
    for pair in range(len(source.offsets) - 1):
        target_words = target.words[target.offsets[pair] : target.offsets[pair + 1]]
        for source_word in source.words[source.offsets[pair] : source.offsets[pair + 1]]:
            for target_word in target_words:
                slots[cell] = find_slot(table, source_word, target_word)
                cell += 1


@kernel
def _fill_direction(
    view: _View, counts: Array, cells: Array, use_jumps: bool, trellis: Trellis, result: Direction
) -> None:
    for pair in range(len(cells) - 1):
        words = view.emitted.words[view.emitted.offsets[pair] : view.emitted.offsets[pair + 1]]
        emitters = view.emitting.words[view.emitting.offsets[pair] : view.emitting.offsets[pair + 1]]
        if len(words) == 0:
            continue
        steps = (1, len(words)) if view.emits_target else (len(emitters), 1)  # in cells, to the next word and emitter
        _fill_emissions(trellis, view, words, emitters, counts[cells[pair] :], steps)
        if use_jumps:
            fill_moves(trellis, view.emitting_model.jumps, emitters)
            hmm_posteriors(trellis, len(words), len(emitters))
            count_jumps(trellis, emitters, result.jump_counts)
        else:
            model1_posteriors(trellis, len(words), len(emitters))
        unlinked = result.unlinked[view.emitted.offsets[pair] : view.emitted.offsets[pair + 1]]
        _copy_links(trellis, len(emitters), result.links[cells[pair] :], steps, unlinked)


@inner
def _fill_emissions(
    trellis: Trellis, view: _View, words: Array, emitters: Array, counts: Array, steps: tuple[int, int]
) -> None:
    scales, spellings = view.emitting_model.scales, view.emitting.spellings
    for position, word in enumerate(words):
        trellis.nulls[position] = view.emitted_model.nulls[word]
        floor, spelling = view.emitted_model.floors[word], view.emitted.spellings[word]
        emissions = trellis.emissions[position]
        for index, emitter in enumerate(emitters):
            emissions[index] = (counts[position * steps[0] + index * steps[1]] + floor) * scales[emitter]
            if spellings[emitter] == spelling:
                emissions[index] += _TWIN_BONUS


@inner
def _copy_links(trellis: Trellis, emitters: int, links: Array, steps: tuple[int, int], unlinked: Array) -> None:
    for word in range(len(unlinked)):
        linked = np.float32(0)
        for emitter in range(emitters):
            links[word * steps[0] + emitter * steps[1]] = trellis.links[word, emitter]
            linked += trellis.links[word, emitter]
        unlinked[word] = max(1.0 - linked, 0.0)
