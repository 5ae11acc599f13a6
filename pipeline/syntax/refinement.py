"""Split, merge and smooth (Petrov et al. 2006): learns latent states for the symbols of a treebank."""

from collections.abc import Sequence

import numpy as np
from nltk import Tree

from pipeline.arrays import Array
from pipeline.parallel import map_blocks
from pipeline.syntax.binarise import binarise
from pipeline.syntax.counts import (
    ROOT_SYMBOL,
    Counts,
    estimate_weights,
    project,
    rule_offsets,
    rule_tensors,
    state_totals,
)
from pipeline.syntax.expectation import Tally, tally_trees
from pipeline.syntax.lexicon import Lexicon, emissions

_NOISE = 0.3  # breaks the symmetry of a split
_MERGED_SHARE = 0.5
_BATCHES = 4  # a pass over the trees makes this many updates, and so gets as far as several passes of plain EM
_MEMORY = 0.05  # the weight of the old counts beside those of a batch
_PASSES_AFTER_SPLIT, _PASSES_AFTER_MERGE = 8, 3
_BLOCKS = 2  # each needs its own copy of the counts


class Refiner:
    """Holds the counts as they are refined. The result depends on the trees and the seed alone."""

    def __init__(self, trees: Sequence[Tree], seed: int) -> None:
        self.backbone, self.counts, self._graphs = binarise(trees)
        self._size = len(trees)
        self._unsplit = self.counts
        self._random = np.random.default_rng(seed)
        self._lexicon = Lexicon(self.backbone, self.counts.entries[:, 0])
        self._readings = self._lexicon.readings(self.backbone.vocabulary(), floor=None)

    def cycle(self) -> float:
        """Split every state and merge the less useful half again. Returns the log likelihood, up to a constant."""
        self.split()
        self._online_em(_PASSES_AFTER_SPLIT)
        self._merge()
        self._online_em(_PASSES_AFTER_MERGE)
        self.em_step()
        return self.em_step()

    def em_step(self) -> float:
        """One step of plain EM. Returns the log likelihood before it."""
        tally, likelihood = self._expect(np.arange(self._size))
        self._update(tally, memory=1e-6)  # not 0: a tree may have become impossible, and its words must stay
        return likelihood

    def split(self) -> None:
        old = self.counts
        copies = np.where(np.arange(len(old.states)) > ROOT_SYMBOL, 2, 1).astype(np.int32)
        tensors = []
        for rule, tensor in zip(self.backbone.rules, rule_tensors(self.backbone, old.states, old.rules), strict=True):
            for axis, symbol in enumerate(rule):
                tensor = tensor.repeat(copies[symbol], axis)
            tensors.append(tensor.ravel())
        rules, entries = np.concatenate(tensors), old.entries.repeat(2, axis=1)
        for values in (rules, entries):
            values *= 1 + _NOISE * (2 * self._random.random(values.shape, np.float32) - 1)
        own = np.broadcast_to(np.arange(old.entries.shape[1], dtype=np.int32), (1, *old.ancestors.shape[1:]))
        ancestors = np.concatenate([old.ancestors, own]).repeat(2, axis=2)
        self.counts = Counts(old.states * copies, rules, entries, ancestors)
        self._rescale()

    def _merge(self) -> None:
        tally, _ = self._expect(np.arange(self._size), with_losses=True)
        self._update(tally, memory=1e-6)
        is_pair = np.arange(tally.merge_losses.shape[1]) < self.counts.states[:, None] // 2
        starts_group = np.ones(self.counts.ancestors.shape[1:], np.bool_)
        starts_group[:, 1::2] = tally.merge_losses > np.quantile(tally.merge_losses[is_pair], _MERGED_SHARE)
        self.counts = project(self.backbone, self.counts, starts_group.cumsum(axis=1) - 1)

    def _online_em(self, passes: int) -> None:
        for _ in range(passes):
            for batch in np.array_split(self._random.permutation(self._size), min(_BATCHES, self._size)):
                self._update(self._expect(np.sort(batch))[0], _MEMORY)

    def _expect(self, trees: Array, with_losses: bool = False) -> tuple[Tally, float]:
        counts = self.counts
        totals = state_totals(self.backbone, counts)
        weights = estimate_weights(self.backbone, counts, totals)
        scores = emissions(self._readings, self._lexicon.tag_states(counts, totals))

        def tally_block(start: int, stop: int) -> tuple[Tally, float]:
            losses = np.zeros((len(totals) * with_losses, totals.shape[1] // 2))
            tally = Tally(np.zeros(len(counts.rules), np.float32), np.zeros_like(counts.entries), losses)
            return tally, tally_trees(self._graphs, trees[start:stop], weights, scores, totals, tally)

        (tally, likelihood), *others = map_blocks(tally_block, len(trees), -(-len(trees) // _BLOCKS))
        for other, more in others:
            likelihood += more
            for total, part in zip(tally, other, strict=True):
                total += part
        np.multiply(tally.rules, weights.by_parent, out=tally.rules)
        return tally, likelihood

    def _update(self, tally: Tally, memory: float) -> None:
        for old, new in ((self.counts.rules, tally.rules), (self.counts.entries, tally.entries)):
            old *= memory
            old += new
            old *= old > 1e-20
        self._rescale()

    def _rescale(self) -> None:
        """The trees fix how often each unsplit rule and entry occurs, whichever of them a batch held."""
        rules, entries = self.counts.rules, self.counts.entries
        offsets = rule_offsets(self.backbone, self.counts.states)
        rules *= np.repeat(self._unsplit.rules / np.add.reduceat(rules, offsets[:-1]), np.diff(offsets))
        entries *= self._unsplit.entries / entries.sum(axis=1, keepdims=True)
