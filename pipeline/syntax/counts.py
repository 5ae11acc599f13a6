"""A latent grammar as expected counts, from which its probabilities and its coarser versions all follow."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, offsets_of
from pipeline.syntax.hypergraph import Weights

NO_SYMBOL, ROOT_SYMBOL = 0, 1
RULE_SMOOTHING = 0.01  # how far each state's probabilities move towards the mean of its symbol's states
_SMALLEST_WEIGHT = 1e-14


class Backbone(NamedTuple):
    """The unsplit grammar. Symbols come in this order: none, ROOT, phrases, unfinished phrases (@NP), tags."""

    names: Array  # unicode per symbol; an unfinished phrase has the name of its phrase
    bounds: Array  # the first unfinished phrase and the first tag
    rules: Array  # int32 rows (parent, left, right) by parent, its unary rules first: NO_SYMBOL is their right
    chains: Array  # int32 per rule: the symbols that a unary rule passes through, bottom-up, then NO_SYMBOL
    words: Array  # uint8: the vocabulary in UTF-8, with line feeds between
    entries: Array  # int32 rows (word, tag), sorted

    def vocabulary(self) -> list[str]:
        return self.words.tobytes().decode().split("\n")


class Counts(NamedTuple):
    states: Array  # int32 per symbol
    rules: Array  # float32, flat: [parent state, left state, right state] for each rule in turn
    entries: Array  # float32 [entry, state]
    ancestors: Array  # int32 [cycle, symbol, state]: the state that it came from after that many cycles; -1 pads


def rule_offsets(backbone: Backbone, states: Array) -> Array:
    return offsets_of(states[backbone.rules].prod(axis=1))


def rule_tensors(backbone: Backbone, states: Array, flat: Array) -> list[Array]:
    """A view of each rule's part of a flat array."""
    offsets, shapes = rule_offsets(backbone, states).tolist(), states[backbone.rules].tolist()
    return [flat[offsets[rule] : offsets[rule + 1]].reshape(shape) for rule, shape in enumerate(shapes)]


def sum_rows(rows: Array, groups: Array, size: int) -> Array:
    """The sum of the rows in each of `size` groups."""
    return np.stack([np.bincount(groups, column, size) for column in rows.T], axis=1)


def state_totals(backbone: Backbone, counts: Counts) -> Array:
    """How often each [symbol, state] occurs."""
    totals = sum_rows(counts.entries, backbone.entries[:, 1], len(counts.states))
    sizes = counts.states[backbone.rules]
    row_rules = np.repeat(np.arange(len(sizes)), sizes[:, 0])  # a row for each state of each rule's parent
    row_states = np.arange(len(row_rules)) - offsets_of(sizes[:, 0])[row_rules]
    row_totals = np.add.reduceat(counts.rules, offsets_of((sizes[:, 1] * sizes[:, 2])[row_rules])[:-1])
    np.add.at(totals, (backbone.rules[row_rules, 0], row_states), row_totals)
    return totals


def estimate_weights(backbone: Backbone, counts: Counts, totals: Array, smoothing: float = RULE_SMOOTHING) -> Weights:
    inverse = ((1 - smoothing) / np.maximum(totals, 1e-9)).astype(np.float32)[:, :, None, None]
    by_parent, by_left = np.empty_like(counts.rules), np.empty_like(counts.rules)
    views = (rule_tensors(backbone, counts.states, flat) for flat in (counts.rules, by_parent, by_left))
    for parent, tensor, weights, turned in zip(backbone.rules[:, 0].tolist(), *views, strict=True):
        np.multiply(tensor, inverse[parent, : len(tensor)], out=weights)
        weights += np.add.reduce(weights) * (smoothing / (1 - smoothing) / len(tensor))
        weights *= weights > _SMALLEST_WEIGHT
        turned.reshape(-1, len(tensor))[:] = weights.reshape(len(tensor), -1).T
    return Weights(counts.states, rule_offsets(backbone, counts.states), by_parent, by_left)


def project(backbone: Backbone, counts: Counts, groups: Array) -> Counts:
    """Add up the states that share a number in groups[symbol, state]. The numbers rise from 0 along a symbol."""
    firsts = [np.unique(row[:size], return_index=True)[1] for row, size in zip(groups, counts.states, strict=True)]
    states = np.array([len(first) for first in firsts], np.int32)
    tensors = []
    for rule, tensor in zip(backbone.rules.tolist(), rule_tensors(backbone, counts.states, counts.rules), strict=True):
        for axis, symbol in enumerate(rule):
            tensor = np.add.reduceat(tensor, firsts[symbol], axis)
        tensors.append(tensor.ravel())
    entries = np.zeros((len(counts.entries), states.max()), np.float32)
    ancestors = np.full((*counts.ancestors.shape[:2], states.max()), -1, np.int32)
    for symbol, first in enumerate(firsts):
        rows = backbone.entries[:, 1] == symbol
        entries[rows, : len(first)] = np.add.reduceat(counts.entries[rows], first, axis=1)
        ancestors[:, symbol, : len(first)] = counts.ancestors[:, symbol, first]
    return Counts(states, np.concatenate(tensors), entries, ancestors)
