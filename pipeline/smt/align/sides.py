"""The two sides of a corpus as the aligner sees them: word ids without case, and which tokens are spelt alike."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.text.spans import span_kind


class Side(NamedTuple):
    words: Array  # int32 per token; ids go by falling frequency
    offsets: Array
    frequencies: Array  # float32 per word
    spellings: Array  # int32 per word, equal for twins on the two sides; negative for a protected token


def encode_sides(source: tuple[Rows, list[str]], target: tuple[Rows, list[str]]) -> tuple[Side, Side]:
    """From ids and their forms. Each side must hold a token."""
    spelling_ids: dict[tuple[str, bool], int] = {}
    return _encode_side(*source, spelling_ids), _encode_side(*target, spelling_ids)


def _encode_side(tokens: Rows, forms: list[str], spelling_ids: dict[tuple[str, bool], int]) -> Side:
    def spelling(token: str) -> int:
        protected = span_kind(token) is not None
        number = spelling_ids.setdefault((token if protected else token.casefold(), protected), len(spelling_ids) + 1)
        return -number if protected else number

    counts = np.bincount(tokens.values, minlength=len(forms))
    spellings, word_of_form = np.unique(np.array([spelling(form) for form in forms], np.int32), return_inverse=True)
    frequencies = np.bincount(word_of_form, counts).astype(np.float32)
    by_frequency = np.argsort(-frequencies, kind="stable")
    rank = np.argsort(by_frequency).astype(np.int32)
    by_frequency = by_frequency[: np.count_nonzero(frequencies)]
    return Side(rank[word_of_form][tokens.values], tokens.offsets, frequencies[by_frequency], spellings[by_frequency])


def part_of(side: Side, start: int, stop: int) -> Side:
    """The sentences from start to stop, without a copy of their tokens."""
    first, last = side.offsets[start], side.offsets[stop]
    return side._replace(words=side.words[first:last], offsets=side.offsets[start : stop + 1] - first)
