"""A logistic model of whether the translation swaps two source tokens, which gives each order its expected tau.

Only the pairs on which a sentence's orders disagree are learnt from and scored. Features are hashed, so a
change to them is a change of the model format.
"""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode
from pipeline.kernel import inner, kernel
from pipeline.parallel import map_blocks
from pipeline.preorder.apply import Orders
from pipeline.syntax.forest import Forest, best_tags
from pipeline.text.classes import token_class
from pipeline.text.lines import Tokens
from pipeline.text.spans import span_kind

WEIGHTS = 1 << 21
_EPOCHS, _RATE, _BLOCK = 2, 0.1, 500

# What is known of a pair. L and R are its two tokens, in source order; w is a word, t its tag, and - and + step aside.
_FACTS = "Lw Lt L-w L-t L+w L+t Rw Rt R-w R-t R+w R+t distance vote first last none".split()
_FACT_COUNT = len(_FACTS)
_TEMPLATES = """
    vote | vote distance | vote Lt Rt | vote Lw | vote Rw | Lw Rw | Lw Rt | Lt Rw | Lw Rt distance | Lt Rw distance
    | Lt Rt distance | Lt L+t R-t Rt | L-t Lt R-t Rt | Lt L+t Rt R+t | L-t Lt Rt R+t | Lw L+w | L-w Lw | R-w Rw | Rw R+w
    | Lw L+t Rt | L-t Lw Rt | Lt R-t Rw | Lt Rw R+t | L-w Lt Rt | Lt L+w Rt | Lt R-w Rt | Lt Rt R+w | Lw R-w | L-w Rw
    | Lw R+w | Lw first last | Rw first last | Lt Rt first last
"""
_PARTS = np.array([[*map(_FACTS.index, (names.split() + ["none"] * 3)[:4])] for names in _TEMPLATES.split("|")])


class _Text(NamedTuple):
    words: Array  # hashes, by token
    tags: Array
    offsets: Array
    parts: Array


def _text(forest: Forest, sentences: Sequence[Tokens]) -> _Text:
    def hashes(names: Sequence[str]) -> Array:
        return np.array([zlib.crc32(name.encode()) + 1 for name in names], np.int64)

    rows, words = encode(sentences)
    tags = hashes([*forest.labels.tolist(), ""])[best_tags(forest, rows.offsets)]
    forms = hashes([token_class(word) if span_kind(word) else word.lower() for word in words])
    return _Text(forms[rows.values], tags, rows.offsets, _PARTS)


@inner
def _rank_tokens(order: Array, ranks: Array) -> None:
    for token in range(len(ranks)):
        ranks[token] = -1
    for rank, token in enumerate(order):
        if token >= 0:
            ranks[token] = rank


@kernel
def _votes(orders: Orders, sentence: int, length: int) -> tuple[Array, Array]:
    """Each token's rank in each order, and by pair the share of parse probability that swaps it; -1 if all agree."""
    first, count = orders.offsets[sentence], orders.offsets[sentence + 1] - orders.offsets[sentence]
    ranks, votes = np.empty((count, length), np.int16), np.zeros((length, length), np.float32)
    shares = np.exp(orders.scores[first : first + count] - orders.scores[first])
    for index in range(count):
        bounds = orders.positions.offsets[first + index : first + index + 2]
        _rank_tokens(orders.positions.values[bounds[0] : bounds[1]], ranks[index])
    for right in range(length):
        for left in range(right):
            swaps, keeps, share, total = 0, 0, 0.0, 0.0
            for index in range(count):
                if ranks[index, left] >= 0 and ranks[index, right] >= 0:
                    swapped = ranks[index, left] > ranks[index, right]
                    swaps, keeps = swaps + swapped, keeps + (not swapped)
                    share, total = share + swapped * shares[index], total + shares[index]
            votes[left, right] = share / total if swaps and keeps else -1
    return ranks, votes


@inner
def _slot(key: int) -> int:
    return (key * 0x2545F4914F6CDD1D >> 30) & (WEIGHTS - 1)


@inner
def _describe(
    text: _Text, base: int, length: int, left: int, right: int, vote: float, facts: Array, slots: Array
) -> int:
    """Write where the pair's features have their weights, and return how many there are."""
    for side in range(2):
        for index in range(3):
            at = (right if side else left) + (0, -1, 1)[index]
            facts[6 * side + 2 * index] = text.words[base + at] if 0 <= at < length else 0
            facts[6 * side + 2 * index + 1] = text.tags[base + at] if 0 <= at < length else 0
    facts[12] = int(1.5 * np.log2(right - left) + 0.6)
    facts[13] = int(np.floor(np.log((vote + 1e-3) / (1 - vote + 1e-3))))
    facts[14], facts[15] = left == 0, right >= length - 2
    size = len(text.parts)
    for template in range(size):
        key = template
        for part in text.parts[template]:
            key = key * 1_000_003 + facts[part]
        slots[template] = _slot(key)
    for between in range(base + left + 1, base + right):  # each tag between them once, with the word that has it first
        key = (text.tags[between] * 1_000_003 + facts[1]) * 1_000_003 + facts[7]
        if _slot(key) not in slots[len(text.parts) : size : 3]:
            slots[size], slots[size + 1] = _slot(key), _slot(text.tags[between] * 999_983 + facts[0])
            slots[size + 2] = _slot((text.words[between] * 999_979 + facts[1]) * 1_000_003 + facts[7])
            size += 3
    return size


@inner
def _swap_probability(weights: Array, slots: Array) -> float:
    total = 0.0
    for slot in slots:
        total += weights[slot]
    return float(1 / (1 + np.exp(-total)))


@kernel
def _learn(text: _Text, orders: Orders, places: Array, turns: Array, weights: Array, squares: Array) -> None:
    """AdaGrad, a pair at a time. A pair counts for less in a long sentence, as it does in tau."""
    facts = np.zeros(_FACT_COUNT, np.int64)
    for sentence in turns:
        base, length = text.offsets[sentence], text.offsets[sentence + 1] - text.offsets[sentence]
        votes, slots = _votes(orders, sentence, length)[1], np.empty(len(text.parts) + 3 * length, np.int64)
        for right in range(length):
            for left in range(right):
                gap = places[base + left] - places[base + right]
                if votes[left, right] >= 0 and abs(gap) > 0:
                    used = slots[: _describe(text, base, length, left, right, votes[left, right], facts, slots)]
                    error = ((gap > 0) - _swap_probability(weights, used)) * min(1.0, 10 / length)
                    for slot in used:
                        squares[slot] += error * error
                        weights[slot] += _RATE * error / np.sqrt(squares[slot])


@kernel
def _score(text: _Text, orders: Orders, weights: Array, start: int, stop: int, gains: Array) -> None:
    facts = np.zeros(_FACT_COUNT, np.int64)
    for sentence in range(start, stop):
        base, length = text.offsets[sentence], text.offsets[sentence + 1] - text.offsets[sentence]
        ranks, votes = _votes(orders, sentence, length)
        slots = np.empty(len(text.parts) + 3 * length, np.int64)
        for right in range(length):
            for left in range(right):
                if votes[left, right] >= 0:
                    used = slots[: _describe(text, base, length, left, right, votes[left, right], facts, slots)]
                    gain = 2 * _swap_probability(weights, used) - 1
                    for index, rank in enumerate(ranks):
                        if rank[left] >= 0 and rank[right] >= 0:
                            gains[orders.offsets[sentence] + index] += gain if rank[left] > rank[right] else -gain


def train_precedence(orders: Orders, forest: Forest, sentences: Sequence[Tokens], places: Rows) -> Array:
    """The weights."""
    text, random = _text(forest, sentences), np.random.default_rng(1)
    weights, squares = np.zeros(WEIGHTS, np.float32), np.ones(WEIGHTS, np.float32)
    disputed = np.flatnonzero(np.diff(orders.offsets) > 1)
    for _ in range(_EPOCHS):
        _learn(text, orders, places.values, random.permutation(disputed), weights, squares)
    return weights


def expected_gains(weights: Array, orders: Orders, forest: Forest, sentences: Sequence[Tokens]) -> Array:
    """By order: how many more of the disputed pairs it is expected to get right than wrong."""
    text, gains = _text(forest, sentences), np.zeros(len(orders.scores))
    list(map_blocks(lambda start, stop: _score(text, orders, weights, start, stop, gains), len(sentences), _BLOCK))
    return gains
