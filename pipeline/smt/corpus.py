"""The aligned corpus as extraction reads it: rare copied tokens as classes, and a lexical weight for each token.

`call foo() first` and `まず foo() を呼ぶ` teach a phrase pair about any function, in which the target token is a copy
of a source position. Protected tokens that do not stand on both sides are barred from every phrase pair, so that
no derivation can lose or invent one. The exception is a number that translates a word: `two` and `2`.
"""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode
from pipeline.grouping import number_keys
from pipeline.smt.align.links import in_corpus
from pipeline.text.classes import CLASSES, RARE_BELOW, token_class
from pipeline.text.lines import Tokens
from pipeline.text.spans import span_kind

USUAL = 0.05  # the least share of a word's links that makes a number its translation


class Side(NamedTuple):
    """By token. A negative target word ~p is a copy of the source token at position p of the corpus."""

    words: Array
    offsets: Array
    barred: Array
    lexical: Array  # log of the token's mean probability given those it is linked to


class Corpus(NamedTuple):
    source: Side
    target: Side
    links: Rows
    at_source: Array  # by link: its positions in the corpus
    at_target: Array
    words: list[str]  # of both sides
    stand_ins: Array  # by word: itself or its class


def prepare(
    source: Iterable[Tokens], target: Iterable[Tokens], links: Rows, classes: bool, like: Corpus | None = None
) -> Corpus:
    """`like` is the same source with another target. Its words keep their ids and their classes."""
    text, words = encode(chain(source, target), reserved=like.words if like else CLASSES)
    size = links.size()
    middle = text.offsets[size]
    source_offsets, target_offsets = text.offsets[: size + 1], text.offsets[size:] - middle
    source_words, target_words = text.values[:middle], text.values[middle:]
    at_source, at_target = in_corpus(links, 0, source_offsets), in_corpus(links, 1, target_offsets)
    twins = _twin_links(source_words[at_source] == target_words[at_target], at_source, at_target)

    def counts(ids: Array) -> Array:
        return np.bincount(ids, minlength=len(words))

    kinds = np.array([span_kind(word) or "" for word in words])
    mostly_copied = 2 * counts(source_words[at_source[twins]]) > counts(source_words)
    masked = ((kinds != "") | mostly_copied) & (counts(target_words) < RARE_BELOW) & classes
    if like:
        masked[: len(like.words)] = like.stand_ins < len(CLASSES)
    masked[: len(CLASSES)] = True
    source_barred = (masked | (kinds != ""))[source_words]
    target_barred = (kinds != "")[target_words]
    numbers = np.flatnonzero((kinds == "number")[text.values])
    in_pair = (np.searchsorted(text.offsets, numbers, "right") - 1) % size * len(words) + text.values[numbers]
    is_new = (numbers >= middle) & ~np.isin(in_pair, in_pair[numbers < middle])
    new_numbers = numbers[is_new] - middle
    new_numbers = new_numbers[np.isin(new_numbers, at_target, kind="table")]
    source_barred[at_source[twins]] = target_barred[at_target[twins]] = False

    ids = np.arange(len(words), dtype=np.int32)
    ids[masked] = [CLASSES.index(token_class(words[word])) for word in np.flatnonzero(masked)]
    copies = twins[masked[source_words[at_source[twins]]]]
    source_words, target_words = ids[source_words], target_words.copy()
    target_words[at_target[copies]] = source_words[at_source[copies]]
    source_lexical, target_lexical = _lexical([source_words, target_words], [at_source, at_target], len(words))
    target_barred[new_numbers[target_lexical[new_numbers] > np.log(USUAL)]] = False
    target_words[at_target[copies]] = ~at_source[copies]
    return Corpus(
        Side(source_words, source_offsets, source_barred, source_lexical),
        Side(target_words, target_offsets, target_barred, target_lexical),
        links,
        at_source,
        at_target,
        words,
        ids,
    )


def _twin_links(same_word: Array, at_source: Array, at_target: Array) -> Array:
    """The links between equal tokens, at most one a token."""
    twins = np.flatnonzero(same_word)
    for positions in at_source, at_target:
        twins = twins[np.unique(positions[twins], return_index=True)[1]]
    return twins


def _lexical(sides: list[Array], positions: list[Array], vocabulary_size: int) -> list[Array]:
    """Koehn's lexical weight, token by token, for each side. A token without links is linked to a null word."""
    linked = [words[at] for words, at in zip(sides, positions, strict=True)]
    pair = number_keys(linked[0].astype(np.uint64) << 32 | linked[1].view(np.uint32))[0]
    counts = np.bincount(pair).astype(np.float32)[pair]
    degrees = [
        np.bincount(at, minlength=len(words)).astype(np.int16) for words, at in zip(sides, positions, strict=True)
    ]
    unlinked = [
        np.bincount(words[degree == 0], minlength=vocabulary_size) for words, degree in zip(sides, degrees, strict=True)
    ]
    weights = []
    for own, other in (0, 1), (1, 0):
        totals = (np.bincount(linked[other], minlength=vocabulary_size) + unlinked[other]).astype(np.float32)
        sums = np.bincount(positions[own], counts / totals[linked[other]], len(sides[own])).astype(np.float32)
        from_null = (unlinked[own] / (unlinked[own].sum() or 1)).astype(np.float32)[sides[own]]
        weights.append(np.log(np.where(degrees[own], sums / np.maximum(degrees[own], 1), from_null)))
    return weights
