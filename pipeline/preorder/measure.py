"""How near each way of choosing an order comes to the translation's order, on aligned text that was not trained on."""

from collections.abc import Sequence

from pipeline.arrays import Array, Rows
from pipeline.lm.query import LanguageModel
from pipeline.preorder.apply import reorder
from pipeline.preorder.oracle import kendall_taus, mean_tau, target_places
from pipeline.preorder.precedence import expected_gains
from pipeline.preorder.rerank import PARSE_WEIGHT, choose_by_alignment, choose_by_lm, choose_by_model, score_orders
from pipeline.preorder.rules import RuleSet
from pipeline.syntax.forest import Forest
from pipeline.text.lines import Tokens


def measure_orders(
    rule_set: RuleSet,
    forest: Forest,
    sentences: Sequence[Tokens],
    links: Rows,
    order_lm: LanguageModel,
    weights: Array | None = None,
) -> dict[str, float]:
    """Mean Kendall's tau for source order, each method of preorder_new, and the lowest word error rate."""
    places = target_places(links, sentences)
    orders = reorder(rule_set, forest, sentences)
    taus, scores = kendall_taus(orders, places), score_orders(rule_set, orders, sentences, order_lm)
    trained = {}
    if weights is not None:
        gains = expected_gains(weights, orders, forest, sentences)
        trained["trained"] = mean_tau(taus[choose_by_model(orders, scores, gains)])
    return trained | {
        "source": mean_tau(kendall_taus(reorder(RuleSet([]), forest, sentences, kbest=1), places)),
        "first": mean_tau(taus[orders.offsets[:-1]]),
        "lm": mean_tau(taus[choose_by_lm(orders, scores, 0.0)]),
        "combined": mean_tau(taus[choose_by_lm(orders, scores, PARSE_WEIGHT)]),
        "oracle": mean_tau(taus[choose_by_alignment(orders, places)]),
    }
