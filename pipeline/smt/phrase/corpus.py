"""The aligned corpus as extraction reads it: rare copied tokens as classes, and a lexical weight for each token.

`call foo() first` and `まず foo() を呼ぶ` teach a phrase pair about any function, in which the target token is a copy
of a source position. Protected tokens that do not stand on both sides are barred from every phrase pair, so that
no derivation can lose or invent one. The exception is a number that translates a word: `two` and `2`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode
from pipeline.text.classes import CLASSES, RARE_BELOW, token_class
from pipeline.text.lines import Tokens
from pipeline.text.spans import span_kind

USUAL = 0.05  # the least share of a word's links that makes a number its translation


class Side(NamedTuple):
    """By token. A negative target word ~p is a copy of position p of the source sentence."""

    words: Array
    offsets: Array
    barred: Array
    lexical: Array  # log of the token's mean probability given those it is linked to


def prepare(source: Sequence[Tokens], target: Sequence[Tokens], links: Rows) -> tuple[Side, Side, list[str]]:
    """The two sides, and the one vocabulary that they share."""
    text, words = encode([*source, *target], reserved=CLASSES)
    middle = text.offsets[len(source)]
    source_offsets, target_offsets = text.offsets[: len(source) + 1], text.offsets[len(source) :] - middle
    source_words, target_words = text.values[:middle], text.values[middle:]
    line = np.repeat(np.arange(links.size()), np.diff(links.offsets))
    at_source, at_target = links.values[:, 0] + source_offsets[line], links.values[:, 1] + target_offsets[line]
    twins = _twin_links(source_words[at_source] == target_words[at_target], at_source, at_target)

    def counts(ids: Array) -> Array:
        return np.bincount(ids, minlength=len(words))

    kinds = np.array([span_kind(word) or "" for word in words])
    mostly_copied = 2 * counts(source_words[at_source[twins]]) > counts(source_words)
    masked = ((kinds != "") | mostly_copied) & (counts(target_words) < RARE_BELOW)
    masked[: len(CLASSES)] = True
    source_barred = (masked | (kinds != ""))[source_words]
    target_barred = (kinds != "")[target_words]
    numbers = np.flatnonzero((kinds == "number")[text.values])
    in_pair = (np.searchsorted(text.offsets, numbers, "right") - 1) % len(source) * len(words) + text.values[numbers]
    is_new = (numbers >= middle) & ~np.isin(in_pair, in_pair[numbers < middle])
    new_numbers = np.intersect1d(numbers[is_new] - middle, at_target)
    source_barred[at_source[twins]] = target_barred[at_target[twins]] = False

    ids = np.arange(len(words), dtype=np.int32)
    ids[masked] = [CLASSES.index(token_class(words[word])) for word in np.flatnonzero(masked)]
    copies = twins[masked[source_words[at_source[twins]]]]
    source_words, target_words = ids[source_words], target_words.copy()
    target_words[at_target[copies]] = source_words[at_source[copies]]
    source_lexical = _lexical(source_words, at_source, target_words[at_target], len(words))
    target_lexical = _lexical(target_words, at_target, source_words[at_source], len(words))
    target_barred[new_numbers[target_lexical[new_numbers] > np.log(USUAL)]] = False
    target_words[at_target[copies]] = ~links.values[copies, 0]
    return (
        Side(source_words, source_offsets, source_barred, source_lexical),
        Side(target_words, target_offsets, target_barred, target_lexical),
        words,
    )


def _twin_links(same_word: Array, at_source: Array, at_target: Array) -> Array:
    """The links between equal tokens, at most one a token."""
    twins = np.flatnonzero(same_word)
    for positions in at_source, at_target:
        twins = twins[np.unique(positions[twins], return_index=True)[1]]
    return twins


def _lexical(words: Array, linked: Array, given: Array, vocabulary_size: int) -> Array:
    """Koehn's lexical weight, token by token. A token without links is linked to a null word."""
    unlinked = np.flatnonzero(np.bincount(linked, minlength=len(words)) == 0)
    positions = np.concatenate([linked, unlinked])
    given = np.concatenate([given, np.full(len(unlinked), vocabulary_size)]).astype(np.int64)
    _, pair, counts = np.unique(given * vocabulary_size + words[positions], return_inverse=True, return_counts=True)
    probabilities = counts[pair] / np.bincount(given)[given]
    return np.log(np.bincount(positions, probabilities) / np.bincount(positions)).astype(np.float32)
