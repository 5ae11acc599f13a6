import random

import numpy as np
import pytest
from nltk import Tree, edit_distance

from pipeline.arrays import Rows, offsets_of
from pipeline.lm.estimate import train_lm
from pipeline.lm.query import LanguageModel
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.preorder.apply import reorder
from pipeline.preorder.measure import measure_orders
from pipeline.preorder.oracle import kendall_taus, target_places, word_error_rates
from pipeline.preorder.precedence import WEIGHTS, expected_gains
from pipeline.preorder.rerank import Counts, candidate_orders, preorder_new, preorder_training
from pipeline.syntax.forest import from_trees
from pipeline.text.markers import marker

# The example of Ehara (2015), whose translation is シンチレータ 54 は 、 X線 を 受けて 光 を 発生 する 。
SOURCE = "闪烁器 54 接收 X 射线 产生 光 。".split()
LINKS = [(0, 0), (1, 1), (2, 6), (3, 4), (4, 4), (5, 9), (5, 10), (6, 7), (7, 11)]
PARSE_A = "(IP (NP 闪烁器/NN 54/CD) (VP 接收/VV (IP (NP X/NN 射线/NN) (VP 产生/VV (NP 光/NN)))) 。/PU)"
PARSE_B = "(IP (NP 闪烁器/NN 54/CD) (VP (VP 接收/VV (NP X/NN 射线/NN)) (VP 产生/VV (NP 光/NN))) 。/PU)"
ORDER_A = "闪烁器 54 X 射线 光 产生 接收 。".split()
ORDER_B = "闪烁器 54 X 射线 接收 光 产生 。".split()


def links_of(*rows):
    return Rows(np.array(sum(rows, []), np.int16).reshape(-1, 2), offsets_of([len(row) for row in rows]))


@pytest.fixture
def rule_set(rules_from):
    return rules_from("- VP => VV NP|IP 1 0")


@pytest.fixture
def parses(read_tree):
    return lambda gap=1.0: [(-10.0, read_tree(PARSE_A)), (-10.0 - gap, read_tree(PARSE_B))]


@pytest.fixture
def order_lm(tmp_path):
    train_lm(*encode_for_lm([ORDER_B] * 3 + [["の", *ORDER_A]]), tmp_path / "lm", 3)
    return LanguageModel(tmp_path / "lm")


def train(rule_set, forest, sentences, links, method="combined"):
    orders = candidate_orders(rule_set, forest, sentences, method == "first")
    return preorder_training(rule_set, orders, forest, sentences, links, method)


def test_training_takes_the_order_of_the_translation(rule_set, parses):
    forest = from_trees([parses(), parses(), parses(), []])
    links = links_of(LINKS, [(0, 0), (7, 1)], [], LINKS)
    result = train(rule_set, forest, [SOURCE] * 4, links)
    assert result.sentences == [ORDER_B, ORDER_A, SOURCE, SOURCE]  # the second is a tie
    assert result.counts == Counts(sentences=4, failed_parses=1, without_links=1, reranked=1)
    assert train(rule_set, forest, [SOURCE] * 4, links, "first").sentences[0] == ORDER_A


@pytest.mark.parametrize(
    ("method", "gap", "expected"),
    [("lm", 100.0, ORDER_B), ("combined", 100.0, ORDER_A), ("combined", 0.1, ORDER_B), ("first", 0.1, ORDER_A)],
)
def test_new_text_takes_the_likeliest_order(rule_set, parses, order_lm, method, gap, expected):
    result = preorder_new(rule_set, from_trees([[], parses(gap), []]), [["a"], SOURCE, []], order_lm, method)
    assert result.sentences == [["a"], expected, []]
    assert result.counts == Counts(sentences=3, failed_parses=1, without_links=0, reranked=int(expected == ORDER_B))


def test_lm_sees_inserted_tokens(rules_from, read_tree, tmp_path):
    rule_set = rules_from("[X => A 0 が, Y => A 0 を]")
    forest = from_trees([[(0.0, read_tree("(X a/A)")), (-1.0, read_tree("(Y a/A)"))]])
    train_lm(*encode_for_lm([["a", marker("を")], [marker("が"), "a"]] * 3), tmp_path / "lm", 2)
    assert preorder_new(rule_set, forest, [["a"]], LanguageModel(tmp_path / "lm"), "lm").sentences == [
        ["a", marker("を")]
    ]


def test_measure(rule_set, parses, order_lm):
    taus = measure_orders(rule_set, from_trees([parses(100.0)]), [SOURCE], links_of(LINKS), order_lm)
    pairs = 8 * 7 / 2 - 1  # X and 射线 share a place
    source, first = 1 - 2 * 3 / pairs, 1 - 2 * 2 / pairs
    assert taus == pytest.approx({"source": source, "first": first, "lm": 1, "combined": first, "oracle": 1})


@pytest.mark.parametrize("seed", range(10))
def test_error_rate_and_tau_match_their_definitions(rules_from, seed):
    rng = random.Random(seed)
    tokens, aligned = list("abcdefghi"), sorted(rng.sample(range(9), 7))
    targets = rng.sample(range(20), 7)
    forest = from_trees([[(0.0, Tree("X", [Tree("A", [token]) for token in tokens]))]])
    orders = reorder(rules_from("- X => ... ~0 の"), forest, [tokens])
    places = target_places(links_of(list(zip(aligned, targets, strict=True))), [tokens])
    output = targets[::-1]
    signs = [np.sign(later - earlier) for index, later in enumerate(output) for earlier in output[:index]]
    assert word_error_rates(orders, places) == pytest.approx([edit_distance(output, sorted(output)) / 7])
    assert kendall_taus(orders, places) == pytest.approx([np.mean(signs)])


@pytest.mark.parametrize("links", [links_of(), links_of([(8, 0)])])
def test_links_of_other_text_are_refused(links):
    with pytest.raises(ValueError, match="sentence"):
        target_places(links, [SOURCE])


def test_the_trained_reranker_learns_which_word_decides(rule_set, parses, order_lm):
    """Only after 光 does the translation keep the verbs apart, and the better parse always joins them."""
    other = [*SOURCE[:6], "热", "。"]
    joined = [(source, {2: 10, 5: 8}.get(source, target)) for source, target in LINKS]
    sentences, links = [SOURCE, other] * 100, links_of(*[LINKS, joined] * 100)
    result = train(rule_set, from_trees([parses()] * 200), sentences, links, "trained")
    new = preorder_new(rule_set, from_trees([parses()] * 2), [other, SOURCE], order_lm, "trained", result.weights)
    expected = [[word.replace("光", "热") for word in ORDER_A], ORDER_B]
    assert result.sentences[1:3] == expected
    assert new.sentences[1] == ORDER_B


def test_expected_gains_match_their_definition(rule_set, parses):
    forest = from_trees([parses()])
    orders = reorder(rule_set, forest, [SOURCE])
    assert expected_gains(np.zeros(WEIGHTS, np.float32), orders, forest, [SOURCE]).tolist() == [0, 0]
    # A model that is sure of every swap: the first order swaps 接收 with 产生 and 光, and the second does not.
    assert expected_gains(np.ones(WEIGHTS, np.float32), orders, forest, [SOURCE]) == pytest.approx([2, -2])
