"""The two sides of a corpus as the aligner sees them: stems, and which tokens are spelt alike."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, encode
from pipeline.text.lines import Tokens
from pipeline.text.spans import span_kind

STEM_LENGTH = 5


class Side(NamedTuple):
    stems: Array  # int32 per token; the commonest stem of the side is 0
    spellings: Array  # int32 per token, shared by the two sides; negative for a protected token
    offsets: Array
    frequencies: Array  # float32 per stem


def encode_sides(source: list[Tokens], target: list[Tokens]) -> tuple[Side, Side]:
    spellings: dict[str, int] = {}
    return _encode_side(source, spellings), _encode_side(target, spellings)


def _encode_side(sentences: list[Tokens], spellings: dict[str, int]) -> Side:
    tokens, words = encode(sentences)
    protected = np.array([span_kind(word) is not None for word in words], bool)
    forms = [word if whole else word.casefold() for word, whole in zip(words, protected, strict=True)]
    spelling = np.array([spellings.setdefault(form, len(spellings) + 1) for form in forms], np.int32)
    spelling[protected] *= -1
    stems = [form if whole else form[:STEM_LENGTH] for form, whole in zip(forms, protected, strict=True)]
    stem = encode([stems])[0].values
    frequencies = np.bincount(stem, np.bincount(tokens.values)).astype(np.float32)
    by_frequency = np.argsort(-frequencies, kind="stable")
    rank = np.argsort(by_frequency).astype(np.int32)
    return Side(rank[stem][tokens.values], spelling[tokens.values], tokens.offsets, frequencies[by_frequency])


def part_of(side: Side, start: int, stop: int) -> Side:
    """The sentences from start to stop, without a copy of their tokens."""
    first, last = side.offsets[start], side.offsets[stop]
    offsets = side.offsets[start : stop + 1] - first
    return Side(side.stems[first:last], side.spellings[first:last], offsets, side.frequencies)
