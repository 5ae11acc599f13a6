"""A back-off model on its way to a file, as estimation and the ARPA reader give it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.lm.probing import KEY_FACTOR, WORD_FACTOR

NGRAM = np.dtype([("key", "u8"), ("value", "f4"), ("end", "u4")])  # a word is its own key


class NGrams(NamedTuple):
    """The functions take a length and give blocks of NGRAM, with log10 values."""

    words: list[str]
    text: Array  # word ids; an n-gram's last word stands at its `end`
    sizes: list[int]  # by length
    probabilities: Callable[[int], Iterable[Array]]  # made positive where a longer n-gram ends with this one
    backoffs: Callable[[int], Iterable[Array]]  # may leave out an n-gram that no longer one starts with


def with_word_before(keys: Array, words: Array) -> Array:
    return keys * KEY_FACTOR ^ (words + 1).astype(np.uint64) * WORD_FACTOR


def records(keys: Array, values: Array, ends: Array | int = 0) -> Array:
    result = np.empty(len(keys), NGRAM)
    result["key"], result["value"], result["end"] = keys, values, ends
    return result
