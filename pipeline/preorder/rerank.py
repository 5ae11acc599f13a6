"""The choice of one order among those of a sentence's k-best parses, after Ehara (2015)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode
from pipeline.lm.query import LanguageModel
from pipeline.preorder.apply import Orders, order_tokens, reorder
from pipeline.preorder.oracle import target_places, word_error_rates
from pipeline.preorder.rules import RuleSet
from pipeline.syntax.forest import Forest
from pipeline.text.lines import Tokens
from pipeline.text.markers import marker

# "lm" is the paper's bare LM score, and "first" takes the best parse everywhere, in training too.
Method = Literal["combined", "lm", "first"]

# What one unit of parse score (natural log) is worth in log10 LM probability. Chosen on dev: see docs/rules.md.
PARSE_WEIGHT = 0.25


class Counts(NamedTuple):
    sentences: int
    failed_parses: int
    without_links: int
    reranked: int  # sentences for which a parse other than the first won


class Preordered(NamedTuple):
    sentences: list[Tokens]
    counts: Counts


def preorder_training(
    rule_set: RuleSet, forest: Forest, sentences: Sequence[Tokens], links: Rows, method: Method = "combined"
) -> Preordered:
    """Each sentence in the order nearest to that of its translation. One with no links keeps its source order."""
    orders = reorder(rule_set, forest, sentences, kbest=1 if method == "first" else None)
    chosen = choose_by_alignment(orders, target_places(links, sentences))
    return _preordered(rule_set, orders, chosen, sentences, np.diff(links.offsets) == 0)


def preorder_new(
    rule_set: RuleSet,
    forest: Forest,
    sentences: Sequence[Tokens],
    order_lm: LanguageModel,
    method: Method = "combined",
) -> Preordered:
    """Each sentence in its likeliest order. `order_lm` is trained on what preorder_training returned."""
    orders = reorder(rule_set, forest, sentences, kbest=1 if method == "first" else None)
    scores = score_orders(rule_set, orders, sentences, order_lm)
    chosen = choose_by_lm(orders, scores, 0.0 if method == "lm" else PARSE_WEIGHT)
    return _preordered(rule_set, orders, chosen, sentences, np.zeros(len(sentences), bool))


def choose_by_alignment(orders: Orders, places: Rows) -> Array:
    """For each sentence, the index of the order with the lowest word error rate."""
    return _lowest(orders, word_error_rates(orders, places))


def choose_by_lm(orders: Orders, log_probabilities: Array, parse_weight: float) -> Array:
    """For each sentence, the index of the order with the best LM score per word, less what its parse loses."""
    lengths = np.maximum(np.diff(orders.positions.offsets), 1)
    loss = orders.scores[orders.offsets[_owners(orders)]] - orders.scores
    return _lowest(orders, (parse_weight * loss - log_probabilities) / lengths)


def _markers(rule_set: RuleSet) -> Tokens:
    """Inserted tokens are spelt as markers, so that no later stage takes one for a word of the source."""
    return [marker(token) for token in rule_set.inserted]


def _owners(orders: Orders) -> Array:
    return np.repeat(np.arange(len(orders.offsets) - 1), np.diff(orders.offsets))


def _lowest(orders: Orders, costs: Array) -> Array:
    """The sort is stable, so a tie goes to the better parse."""
    return np.lexsort((costs, _owners(orders)))[orders.offsets[:-1]]


def score_orders(rule_set: RuleSet, orders: Orders, sentences: Sequence[Tokens], lm: LanguageModel) -> Array:
    """The log10 probability of each order."""
    text, words = encode([*sentences, _markers(rule_set)])  # last, where negative positions point
    positions = orders.positions
    starts = np.repeat(text.offsets[_owners(orders)], np.diff(positions.offsets))
    tokens = np.where(positions.values < 0, positions.values, starts + positions.values)
    return lm.score_rows(Rows(lm.word_ids(words)[text.values[tokens]], positions.offsets))


def _preordered(
    rule_set: RuleSet, orders: Orders, chosen: Array, sentences: Sequence[Tokens], unlinked: Array
) -> Preordered:
    markers = _markers(rule_set)
    reordered = [
        list(tokens) if keep else order_tokens(orders.positions.row(index), tokens, markers)
        for tokens, index, keep in zip(sentences, chosen, unlinked, strict=True)
    ]
    ranks = orders.ranks[chosen]
    failed = (ranks < 0) & np.array([bool(tokens) for tokens in sentences], bool)
    return Preordered(reordered, Counts(len(sentences), int(failed.sum()), int(unlinked.sum()), int((ranks > 0).sum())))
