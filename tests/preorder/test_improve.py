import random

import numpy as np
import pytest
from nltk import Tree

from pipeline.arrays import Rows, offsets_of
from pipeline.preorder.improve import Pairs, choose_parses, improve
from pipeline.preorder.sentence_heads import head_agreement, japanese_head, linked_heads, no_heads, parse_heads
from pipeline.syntax.forest import from_trees
from pipeline.syntax.refinement import Refiner
from tests.preorder.test_rerank import LINKS, PARSE_A, PARSE_B, SOURCE, links_of

TARGET = "シンチレータ 54 は 、 X線 を 受け 光 を 発生 する 。".split()


def heads_of(*rows):
    return Rows(np.array(sum(rows, []), np.int16), offsets_of([len(row) for row in rows]))


@pytest.mark.parametrize(
    ("sentence", "head"),
    [
        ("光 を 発生 する 。", "発生"),
        ("値 を 返す こと が でき ます 。", "返す"),
        ("値 を 設定 する 必要 が あり ます ( 下 を 参照 ) 。", "設定"),
        ("作者 の アドレス", "アドレス"),
        ("これ は 軸 です 。", None),
        ("引数 が あり ます 。", None),
        ("。", None),
    ],
)
def test_japanese_head(sentence, head):
    tokens = sentence.split()
    assert japanese_head(tokens) == (tokens.index(head) if head else -1)


@pytest.mark.parametrize(
    ("tree", "head"),
    [
        ("(S (NP it/PRP) (VP will/MD not/RB (VP be/VB (VP used/VBN))) ./.)", "used"),
        ("(S (VP (VP heat/VB) and/CC (VP stir/VB (NP it/PRP))))", "stir"),
        ("(IP (VP 把/BA (IP (NP 门/NN) (VP 打开/VV))))", "打开"),
        ("(IP (VP 返回/VV (NP 值/NN) (VP 作为/VV (NP 键/NN))))", "返回"),
        ("(NP (NP the/DT size/NN) (PP of/IN (NP it/PRP)))", "size"),
    ],
)
def test_parse_head(read_tree, tree, head):
    tree = read_tree(tree)
    assert tree.leaves()[parse_heads(from_trees([[(0.0, tree)]]))[0]] == head


def test_the_papers_example_picks_its_second_parse(read_tree, rules_from):
    forest = from_trees([[(-1.0, read_tree(PARSE_A)), (-3.0, read_tree(PARSE_B))], []] * 2)
    heads = heads_of([5], [5], [0], [])
    assert head_agreement(forest, heads).tolist() == [0, 1, 0, 0]
    pairs = Pairs([SOURCE] * 4, links_of(*[LINKS] * 4), heads)
    assert choose_parses(forest, rules_from("- VP => VV NP|IP 1 0"), pairs).tolist() == [1, -1, -1, -1]


def test_an_unusual_link_names_no_head():
    usual, odd = [(5, 9), (6, 7)], [(6, 9)]
    heads = linked_heads([SOURCE] * 3, [TARGET] * 3, links_of(usual, usual, odd))
    assert [heads.row(index).tolist() for index in range(3)] == [[5], [5], []]


def toy_language(size):
    """'v n p n' where the translation attaches p to the noun if it is 'of', and the treebank mostly to the verb."""
    rng = random.Random(1)

    def tree(preposition, to_noun):
        phrase = f"(PP (P {preposition}) (NP (N n)))"
        return Tree.fromstring(
            f"(ROOT (VP (V v) {f'(NP (NP (N n)) {phrase})' if to_noun else f'(NP (N n)) {phrase}'}))"
        )

    refiner = Refiner([tree(rng.choice(["of", "in"]), rng.random() < 0.3) for _ in range(200)], seed=1)
    words = rng.choices(["of", "in"], k=size)
    places = {"of": [3, 2, 1, 0], "in": [3, 0, 2, 1]}
    links = links_of(*(list(enumerate(places[word])) for word in words))
    return (refiner.backbone, refiner.counts), Pairs([["v", "n", word, "n"] for word in words], links, no_heads(size))


TOY_RULES = "[VP => V NP 1 0, VP => V NP PP 1 2 0, NP => NP PP 1 0, PP => P NP 1 0]"


def test_a_grammar_learns_the_attachments_that_translations_show(rules_from):
    counts, pairs = toy_language(2600)
    _, kept, (before, after) = improve(counts, rules_from(TOY_RULES), pairs, rounds=1)
    assert (kept, after["tau"]) == (1, 1)
    assert before["tau"] < 0.8


def test_a_small_corpus_keeps_the_given_grammar(rules_from):
    counts, pairs = toy_language(300)
    result, kept, _ = improve(counts, rules_from(TOY_RULES), pairs, rounds=1)
    assert result is counts and kept == 0
