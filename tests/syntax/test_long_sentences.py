import random
from functools import partial

import pytest

from pipeline.preorder.apply import best_orders, order_tokens
from pipeline.preorder.rules import load_rules
from pipeline.shipped_data import shipped_folder
from pipeline.syntax.forest import to_tree
from pipeline.syntax.long_sentences import parse_by_clauses
from pipeline.syntax.parser import parse

PARTS = [
    "a housing that has an opening in its upper wall",
    "a motor that is mounted in the housing and drives a shaft through a set of reduction gears",
    "a sensor that detects the angle of the shaft and sends a signal to a controller when the angle exceeds a limit",
    "a spring that presses the shaft against a bearing at the far end of the housing",
    "a valve that opens when the pressure in the housing rises above a threshold",
    "and a cover that closes the opening in the upper wall of the housing",
]
CLAIM = f"a device comprising : {' ; '.join(PARTS)} .".split()


def by_clauses(grammar, limit, sentences, kbest=3):
    return parse_by_clauses(partial(parse, grammar, kbest=kbest, max_length=limit), limit, sentences)


def test_rules_move_the_parts_of_a_claim(english):
    assert len(CLAIM) > 100
    rules = load_rules(shipped_folder("rules", "en", "ja"), "preorder")
    (order,) = best_orders(rules, by_clauses(english, 100, [CLAIM]), [CLAIM])
    *parts, last = " ".join(order_tokens(order, CLAIM, rules.inserted)).split(" ; ")
    assert [part.split()[-1] for part in parts] == ["housing", "motor", "sensor", "spring", "valve"]
    assert last.endswith("that cover : comprising device .")


def test_short_sentences_are_parsed_as_they_are(english):
    sentences = [["stop", "it", "."], CLAIM, [], PARTS[0].split()]
    forest, plain = by_clauses(english, 40, sentences), parse(english, sentences, 3)
    for index in 0, 3:
        assert to_tree(forest, index, 1, sentences[index]) == to_tree(plain, index, 1, sentences[index])
    assert forest.root_offsets[2] == forest.root_offsets[3]


@pytest.mark.parametrize("seed", range(6))
def test_any_long_sentence_gets_trees_over_its_tokens(english, seed):
    rng = random.Random(seed)
    tokens = rng.choices(CLAIM + [";", ",", ":"] * seed * 3, k=rng.randrange(21, 90))
    forest = by_clauses(english, 20, [tokens])
    for rank in range(len(forest.roots)):
        assert to_tree(forest, 0, rank, tokens).leaves() == tokens
    assert len(forest.roots)


@pytest.mark.parametrize("tokens", [[";"] * 60, ["a", ";"] * 40])
def test_a_long_list_with_nothing_to_shrink_is_parsed(english, tokens):
    assert to_tree(by_clauses(english, 20, [tokens]), 0, 0, tokens).leaves() == tokens
