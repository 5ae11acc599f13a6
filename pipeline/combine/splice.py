"""Word-level combination by hill climbing: the best output takes a stretch from another while that raises its score.

A stretch lies between words that the two have in common, so nothing is joined that no system has joined.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.combine import features
from pipeline.combine.features import Sentence
from pipeline.kernel import inner, kernel
from pipeline.smt.scorer import Scorer
from pipeline.smt.table import extend_key

MAX_EDITS, MOST_JOINED = 6, 4  # the second counts differences that one edit may span, unless it reaches an end
CANDIDATE = np.dtype([("key", "u8"), ("score", "f4"), ("length", "i4"), ("parent", "i4"), ("system", "i4")])


class Found(NamedTuple):
    """The outputs themselves come first. Any other is its parent with a stretch from `system`."""

    candidates: Array
    words: Array  # [candidate, position]
    values: Array  # [candidate, feature]


@inner
def _differences(own: Array, other: Array, table: Array, out: Array) -> int:
    """Rows of (start, stop, the other's start, its stop), between the words of a longest common subsequence."""
    for left in range(len(own), -1, -1):
        for right in range(len(other), -1, -1):
            if left == len(own) or right == len(other):
                table[left, right] = 0
            elif own[left] == other[right]:
                table[left, right] = table[left + 1, right + 1] + 1
            else:
                table[left, right] = max(table[left + 1, right], table[left, right + 1])
    left = right = count = 0
    while left < len(own) or right < len(other):
        out[count, 0], out[count, 2] = left, right
        while (left < len(own) or right < len(other)) and not (
            left < len(own) and right < len(other) and own[left] == other[right]
        ):
            if right == len(other) or left < len(own) and table[left + 1, right] >= table[left, right + 1]:
                left += 1
            else:
                right += 1
        out[count, 1], out[count, 3] = left, right
        count += left > out[count, 0] or right > out[count, 2]
        left, right = left + 1, right + 1
    return count


@inner
def _sum(marks: Array, words: Array) -> int:
    total = 0
    for word in words:
        total += marks[word]
    return total


@inner
def _score(found: Found, index: int, sentence: Sentence, scorers: tuple[Scorer, ...], weights: Array) -> None:
    candidate, values = found.candidates[index], found.values[index]
    for feature in range(len(values)):
        values[feature] = 0
    features.describe(sentence, scorers, found.words[index, : candidate.length], values)
    origin = index
    while found.candidates[origin].parent >= 0:
        origin, values[features.EDITS] = found.candidates[origin].parent, values[features.EDITS] + 1
    values[features.FIRST_OF_SYSTEMS + 3 * origin], candidate.score = 1, 0
    for feature in range(len(values)):
        candidate.score += weights[feature] * values[feature]


@inner
def _write(found: Found, index: int, before: Array, middle: Array, after: Array) -> bool:
    """Returns whether the words are new."""
    new = found.candidates[index]
    new.key = new.length = 0
    for part in (before, middle, after):
        for word in part:
            found.words[index, new.length], new.key = word, extend_key(new.key, word)
            new.length += 1
    for earlier in range(index):
        if found.candidates[earlier].key == new.key:
            return False
    return True


@kernel
def climb(sentence: Sentence, scorers: tuple[Scorer, ...], weights: Array, marks: Array, edits: int) -> Found:
    """An edit keeps the sum of the words' `marks`. An empty output wins only if all are empty."""
    outputs, offsets = sentence.outputs
    systems, longest = len(offsets) - 1, 2 * np.diff(offsets).max() + 1
    room = systems + 100 * systems * edits
    found = Found(
        np.empty(room, CANDIDATE), np.empty((room, longest), np.int32), np.empty((room, len(weights)), np.float32)
    )
    size = longest + 1 if edits else 1
    table, gaps, best = np.empty((size, size), np.int32), np.empty((size, 4), np.int64), 0
    for system in range(systems):
        _write(found, system, outputs[:0], outputs[offsets[system] : offsets[system + 1]], outputs[:0])
        found.candidates[system].parent, found.candidates[system].system = -1, system
        _score(found, system, sentence, scorers, weights)
        found.candidates[system].score -= 1000 * (offsets[system] == offsets[system + 1] and longest > 1)
        best = system if found.candidates[system].score > found.candidates[best].score else best
    count = systems
    for _ in range(edits):
        parent = best
        own = found.words[parent, : found.candidates[parent].length]
        for system in range(systems):
            other = outputs[offsets[system] : offsets[system + 1]]
            differences = _differences(own, other, table, gaps)
            for first in range(differences):
                for last in range(first, differences):
                    if last - first >= MOST_JOINED and first and last < differences - 1:
                        continue
                    start, stop, middle = gaps[first, 0], gaps[last, 1], other[gaps[first, 2] : gaps[last, 3]]
                    fits = count < room and 0 < len(own) - (stop - start) + len(middle) <= longest
                    if not fits or _sum(marks, middle) != _sum(marks, own[start:stop]):
                        continue
                    if _write(found, count, own[:start], middle, own[stop:]):
                        found.candidates[count].parent, found.candidates[count].system = parent, system
                        _score(found, count, sentence, scorers, weights)
                        best = count if found.candidates[count].score > found.candidates[best].score else best
                        count += 1
        if best == parent:
            break
    return Found(found.candidates[:count], found.words[:count], found.values[:count])
