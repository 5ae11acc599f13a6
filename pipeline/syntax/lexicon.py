"""Scores of words under latent tags: a word's own counts, smoothed towards those of words that are spelt like it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.syntax.counts import Backbone, Counts, sum_rows
from pipeline.syntax.signatures import SHAPES, shape_of, signatures

_SPELLING_WEIGHT = 1.0  # the spelling counts as this many sightings of the word
_WIDER_CLASS_WEIGHT = 4.0  # a signature's parent counts as this many of its own words
_OTHER_CASE_WEIGHT = 2.0  # the most sightings that an unknown word borrows from its lower-case form
_STATE_SMOOTHING = 0.1


class Readings(NamedTuple):
    """Pairs of a word and a tag, in order of word. What is here holds for any number of latent states."""

    word: Array
    tag: Array
    shape: Array
    entry: Array  # its row of the counts; any row, if it has none
    seen: Array  # P(tag, state | word) = seen * counts[entry, state] + guessed * P(state | tag, shape)
    guessed: Array


class TagStates(NamedTuple):
    """The lexicon's side of one level of the grammar."""

    counts: Array  # [entry, state]
    by_shape: Array  # [shape, tag, state]: P(state | tag, shape) over the vocabulary
    inverse: Array  # [tag, state]: 1 / P(tag, state)
    uniform: Array  # [tag, state]: 1 / the tag's number of states


class Spellings(NamedTuple):
    """What the vocabulary says about words that are spelt alike."""

    signatures: Array  # unicode
    tags: Array  # [signature, tag], and a last row of zeros for a signature that no word has
    shapes: Array  # per entry


class Lexicon:
    def __init__(self, backbone: Backbone, entry_totals: Array, spellings: Spellings | None = None) -> None:
        vocabulary = backbone.vocabulary()
        self._ids = {word: index for index, word in enumerate(vocabulary)}
        self._words, self._tags = backbone.entries.T
        self._symbols = len(backbone.names)
        self._entry_totals = entry_totals
        self._word_totals = np.bincount(self._words, entry_totals)
        self._entry_of = np.full((len(vocabulary), self._symbols), -1, np.int32)
        self._entry_of[self._words, self._tags] = np.arange(len(self._words))
        self.spellings = spellings or self._count_signatures(vocabulary)
        names, self._signature_tags, self._shapes = self.spellings
        self._signature_ids = {name: index for index, name in enumerate(names.tolist())}

    def lowered(self) -> frozenset[str]:
        """The words that were seen without a capital at least as often as with one."""
        totals = dict(zip(self._ids, self._word_totals.tolist(), strict=False))
        return frozenset(
            word for word in totals if totals[word] >= totals.get(word[0].upper() + word[1:], 0) and word[0].islower()
        )

    def tags(self) -> Array:
        """Their symbols."""
        return np.unique(self._tags)

    def _count_signatures(self, vocabulary: list[str]) -> Spellings:
        """Each word counts once, however common: new words are like the many rare ones."""
        chains = [["", *signatures(word)] for word in vocabulary]
        ids, depth = {"": 0}, max(map(len, chains))
        table = np.array(
            [[ids.setdefault(name, len(ids)) for name in chain] + [-1] * (depth - len(chain)) for chain in chains]
        )
        counts = np.zeros((len(ids) + 1, self._symbols), np.float32)
        shares = self._entry_totals / self._word_totals[self._words]
        np.add.at(counts, (table[self._words], self._tags[:, None]), shares[:, None].astype(np.float32))
        counts[-1] = 0
        shapes = np.array([SHAPES.index(chain[1]) for chain in chains])[self._words]
        return Spellings(np.array(list(ids)), counts, shapes)

    def _guess_tags(self, words: Sequence[str]) -> Array:
        """P(tag | spelling) as [word, tag]."""
        chains = [[self._signature_ids.get(name, -1) for name in signatures(word)] for word in words]
        guess = np.tile(self._signature_tags[0] / self._signature_tags[0].sum(), (len(words), 1))
        for depth in range(max(map(len, chains), default=0)):
            rows = [row for row, chain in enumerate(chains) if depth < len(chain)]
            counts = self._signature_tags[[chains[row][depth] for row in rows]]
            guess[rows] = (counts + _WIDER_CLASS_WEIGHT * guess[rows]) / (counts.sum(1) + _WIDER_CLASS_WEIGHT)[:, None]
        return guess

    def readings(self, words: Sequence[str], floor: float | None) -> Readings:
        """The tags whose P(tag | word) is over the floor; with None, those that the word had in the treebank."""
        ids = np.array([self._ids.get(word, self._ids.get(word.lower(), -1)) for word in words], np.int64)
        is_known = np.array([word in self._ids for word in words], np.bool_)
        totals = self._word_totals[ids]
        trust = np.where(is_known, 1.0, np.minimum(1.0, _OTHER_CASE_WEIGHT / totals) * (ids >= 0))
        evidence = (trust * totals + _SPELLING_WEIGHT)[:, None]
        entries = self._entry_of[ids]
        seen = (entries >= 0) * trust[:, None] / evidence
        guessed = _SPELLING_WEIGHT * self._guess_tags(words) / evidence
        word, tag = np.nonzero(seen if floor is None else seen * self._entry_totals[entries] + guessed > floor)
        shapes = np.array([SHAPES.index(shape_of(word)) for word in words], np.int64)
        shares = (share[word, tag, None].astype(np.float32) for share in (seen, guessed))
        return Readings(word, tag, shapes[word], entries[word, tag], *shares)

    def tag_states(self, counts: Counts, totals: Array) -> TagStates:
        width = totals.shape[1]
        shares = counts.entries / self._word_totals[self._words, None].astype(np.float32)
        by_shape = sum_rows(shares, self._shapes * self._symbols + self._tags, len(SHAPES) * self._symbols)
        by_shape = by_shape.reshape(len(SHAPES), self._symbols, width)
        by_shape = _normalised(by_shape + _normalised(by_shape.sum(axis=0)))
        is_state = np.arange(width) < counts.states[:, None]
        inverse = is_state * self._word_totals.sum() / np.maximum(totals, 1e-3)
        return TagStates(
            counts.entries, *(part.astype(np.float32) for part in (by_shape, inverse, _normalised(is_state)))
        )


def _normalised(values: Array) -> Array:
    return values / np.maximum(values.sum(axis=-1, keepdims=True), 1e-30)


def emissions(readings: Readings, states: TagStates) -> Array:
    """P(word | tag, state) / P(word) as float32 [reading, state]. The divisor is the same in every parse."""
    scores = readings.seen * states.counts[readings.entry]
    scores += readings.guessed * states.by_shape[readings.shape, readings.tag]
    scores *= states.inverse[readings.tag]
    mean = scores.sum(axis=1, keepdims=True) * states.uniform[readings.tag]
    return (1 - _STATE_SMOOTHING) * scores + _STATE_SMOOTHING * mean
