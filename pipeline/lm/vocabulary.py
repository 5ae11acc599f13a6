"""Which word of a language model stands for a token."""

from collections.abc import Container, Iterable, Sequence

import numpy as np

from pipeline.arrays import Rows, encode
from pipeline.text.classes import RARE_BELOW, token_class
from pipeline.text.spans import span_kind

MARKS = ["<unk>", "<s>", "</s>"]
UNKNOWN, BEGIN, END = range(3)
RESERVED = frozenset([*MARKS, "<UNK>"])  # KenLM gives these a meaning; in a user's text they are code


def lm_word(token: str, known: Container[str]) -> str:
    """The token itself if the model knows it, or else its class, which the model may not know either."""
    return token if token not in RESERVED and token in known else token_class(token)


def encode_for_lm(sentences: Iterable[Sequence[str]], classes: bool = True) -> tuple[Rows, list[str]]:
    """The text as ids. `classes` stand for rare protected tokens, and for rare Latin words in another script."""
    if not classes:
        return encode(sentences, reserved=MARKS)
    text, tokens = encode(sentences)
    counts = np.bincount(text.values, minlength=len(tokens))
    latin = np.array([token_class(token) == "<latin>" for token in tokens], bool)
    other = np.array([not token.isascii() for token in tokens], bool)
    copied = np.array([span_kind(token) is not None for token in tokens], bool)
    if counts[latin].sum() < counts[other].sum():
        copied |= latin
    known = {token for token, kept in zip(tokens, ~copied | (counts >= RARE_BELOW), strict=True) if kept}
    ids, words = encode([[lm_word(token, known) for token in tokens]], reserved=MARKS)
    return Rows(ids.values[text.values], text.offsets), words
