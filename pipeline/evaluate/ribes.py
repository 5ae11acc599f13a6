"""RIBES (Isozaki et al. 2010): how well a translation keeps the word order of its reference."""

import math

import numpy as np

from pipeline.arrays import Array, Rows, encode
from pipeline.kernel import inner, kernel
from pipeline.text.lines import Tokens

PRECISION_WEIGHT = 0.25  # alpha
BREVITY_WEIGHT = 0.10  # beta

_UNPLACED = -1


def corpus_ribes(hypotheses: list[Tokens], references: list[Tokens]) -> float:
    """The mean over the sentences, from 0 to 1. One whose reference is empty is left out."""
    scores = [sentence_ribes(*pair) for pair in zip(hypotheses, references, strict=True) if pair[1]]
    return math.fsum(scores) / len(scores) if scores else 0.0


def sentence_ribes(hypothesis: Tokens, reference: Tokens) -> float:
    """Tokens are compared as given. Time is quadratic in length, whatever the words; memory is linear."""
    ids = encode([hypothesis, reference])[0]
    return float(ribes_scores(ids, ids, np.array([1]))[0])


@kernel
def ribes_scores(candidates: Rows, references: Rows, lines: Array) -> Array:
    """For each candidate, against the reference of its line."""
    scores = np.zeros(len(lines))
    for index, line in enumerate(lines):
        hypothesis = candidates.values[candidates.offsets[index] : candidates.offsets[index + 1]]
        reference = references.values[references.offsets[line] : references.offsets[line + 1]]
        if len(hypothesis) and len(reference):
            placed, ascending = _compare_orders(hypothesis, reference)
            kendall = 1.0 * (placed == len(reference)) if placed < 2 else 2 * ascending / (placed * (placed - 1))
            brevity = min(1.0, math.exp(1 - len(reference) / len(hypothesis)))
            scores[index] = kendall * (placed / len(hypothesis)) ** PRECISION_WEIGHT * brevity**BREVITY_WEIGHT
    return scores


@kernel
def _compare_orders(hypothesis: Array, reference: Array) -> tuple[int, int]:
    """How many words have a place in the reference, and how many pairs of those are in ascending order.

    A word is placed by the shortest n-gram that ends or starts with it and occurs once in each sentence. Of two
    n-grams of one length, the one that ends with it wins.
    """
    lengths = np.empty((2, len(hypothesis)), np.int64)
    places = np.empty((2, len(hypothesis)), np.int64)
    runs = np.empty((2, max(len(hypothesis), len(reference))), np.int64)
    _unique_contexts(hypothesis, reference, -1, runs, lengths[0], places[0])
    _unique_contexts(hypothesis, reference, 1, runs, lengths[1], places[1])
    order, placed, ascending = places[0], 0, 0
    for word in range(len(hypothesis)):
        place = places[0 if lengths[0, word] <= lengths[1, word] else 1, word]
        if place != _UNPLACED:
            for earlier in range(placed):
                ascending += order[earlier] < place
            order[placed] = place
            placed += 1
    return placed, ascending


@inner
def _unique_contexts(
    hypothesis: Array, reference: Array, step: int, runs: Array, lengths: Array, places: Array
) -> None:
    """For each word, the shortest such n-gram that reaches from it in the direction `step`, and the word's place."""
    in_hypothesis, in_reference = runs[0, : len(hypothesis)], runs[1, : len(reference)]
    for position in range(runs.shape[1]):
        runs[0, position] = runs[1, position] = 0
    for count in range(len(hypothesis)):
        word = count if step < 0 else len(hypothesis) - 1 - count
        _extend_runs(in_hypothesis, hypothesis, hypothesis[word], step)
        _extend_runs(in_reference, reference, hypothesis[word], step)
        place = 0
        for position in range(len(reference)):
            if in_reference[position] > in_reference[place]:
                place = position
        needed = 1 + max(_longest_except(in_hypothesis, word), _longest_except(in_reference, place))
        if needed <= in_reference[place]:
            lengths[word], places[word] = needed, place
        else:
            lengths[word], places[word] = len(hypothesis) + 1, _UNPLACED


@inner
def _extend_runs(runs: Array, sentence: Array, word: int, step: int) -> None:
    """Move on by one hypothesis word. runs[p] is the length of the match that reaches from it and from position p."""
    for count in range(len(sentence)):
        position = count if step > 0 else len(sentence) - 1 - count
        further = runs[position + step] if count + 1 < len(sentence) else 0
        runs[position] = further + 1 if sentence[position] == word else 0


@inner
def _longest_except(runs: Array, skipped: int) -> int:
    longest = 0
    for position in range(len(runs)):
        if position != skipped:
            longest = max(longest, runs[position])
    return longest
