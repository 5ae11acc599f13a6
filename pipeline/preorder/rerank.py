"""The choice of one order among those of a sentence's k-best parses, after Ehara (2015)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode
from pipeline.lm.query import LanguageModel
from pipeline.preorder.apply import Orders, order_tokens, reorder
from pipeline.preorder.oracle import target_places, word_error_rates
from pipeline.preorder.precedence import expected_gains, train_precedence
from pipeline.preorder.rules import RuleSet
from pipeline.syntax.forest import Forest
from pipeline.text.lines import Tokens
from pipeline.text.markers import marker

# "lm" is the paper's bare LM score, and "first" takes the best parse everywhere, in training too.
Method = Literal["trained", "combined", "lm", "first"]

# What one unit of parse score (natural log) is worth in log10 LM probability. Chosen on dev: see docs/rules.md.
PARSE_WEIGHT = 0.25
LM_WEIGHT = 0.5  # what one unit of log10 LM probability is worth in pairs of tokens in the right order


class Counts(NamedTuple):
    sentences: int
    failed_parses: int
    without_links: int
    reranked: int  # sentences for which a parse other than the first won


class Preordered(NamedTuple):
    sentences: list[Tokens]
    counts: Counts
    ranks: Array  # of each sentence's chosen parse, or -1
    weights: Array | None = None  # of the precedence model, where one was trained


def candidate_orders(rule_set: RuleSet, forest: Forest, sentences: Sequence[Tokens], only_best: bool) -> Orders:
    return reorder(rule_set, forest, sentences, kbest=1 if only_best else None)


def preorder_training(
    rule_set: RuleSet,
    orders: Orders,
    forest: Forest,
    sentences: Sequence[Tokens],
    links: Rows,
    method: Method = "combined",
    weights: Array | None = None,
) -> Preordered:
    """Each sentence in the order nearest to that of its translation. One with no links keeps its source order.

    With `trained` it takes the order that the model predicts, so that later stages learn from text like new text.
    """
    places = target_places(links, sentences)
    if method == "trained":
        weights = train_precedence(orders, forest, sentences, places) if weights is None else weights
        chosen = orders.best_by(expected_gains(weights, orders, forest, sentences))
    else:
        weights, chosen = None, choose_by_alignment(orders, places)
    return _preordered(rule_set, orders, chosen, sentences, np.diff(links.offsets) == 0)._replace(weights=weights)


def preorder_new(
    rule_set: RuleSet,
    forest: Forest,
    sentences: Sequence[Tokens],
    order_lm: LanguageModel,
    method: Method = "combined",
    weights: Array | None = None,
) -> Preordered:
    """Each sentence in its likeliest order. `order_lm` and `weights` come from preorder_training."""
    orders = candidate_orders(rule_set, forest, sentences, method == "first")
    scores = score_orders(rule_set, orders, sentences, order_lm)
    if weights is not None:
        chosen = choose_by_model(orders, scores, expected_gains(weights, orders, forest, sentences))
    else:
        chosen = choose_by_lm(orders, scores, 0.0 if method == "lm" else PARSE_WEIGHT)
    return _preordered(rule_set, orders, chosen, sentences, np.zeros(len(sentences), bool))


def choose_by_alignment(orders: Orders, places: Rows) -> Array:
    """For each sentence, the index of the order with the lowest word error rate."""
    return orders.best_by(-word_error_rates(orders, places))


def choose_by_lm(orders: Orders, log_probabilities: Array, parse_weight: float) -> Array:
    """For each sentence, the index of the order with the best LM score per word, less what its parse loses."""
    lengths = np.maximum(np.diff(orders.positions.offsets), 1)
    loss = orders.scores[orders.offsets[orders.owners()]] - orders.scores
    return orders.best_by((log_probabilities - parse_weight * loss) / lengths)


def choose_by_model(orders: Orders, log_probabilities: Array, gains: Array) -> Array:
    return orders.best_by(gains + LM_WEIGHT * log_probabilities)


def _markers(rule_set: RuleSet) -> Tokens:
    """Inserted tokens are spelt as markers, so that no later stage takes one for a word of the source."""
    return [marker(token) for token in rule_set.inserted]


def score_orders(rule_set: RuleSet, orders: Orders, sentences: Sequence[Tokens], lm: LanguageModel) -> Array:
    """The log10 probability of each order."""
    text, words = encode([*sentences, _markers(rule_set)])  # last, where negative positions point
    positions = orders.positions
    starts = np.repeat(text.offsets[orders.owners()], np.diff(positions.offsets))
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
    return Preordered(
        reordered, Counts(len(sentences), int(failed.sum()), int(unlinked.sum()), int((ranks > 0).sum())), ranks
    )
