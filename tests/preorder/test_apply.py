"""The array engine against a naive recursive one, on random rules and random k-best lists that share subtrees."""

import json
import random

import pytest
from nltk import Tree

from pipeline.preorder.apply import order_tokens, reorder
from pipeline.syntax.forest import from_trees, to_tree

LABELS, WORDS = "ABC", "xyz"  # with no head rule for these labels, the first child is the head


def random_tree(rng, words, reusable):
    """`words` are (position, word) pairs."""
    if len(words) == 1:
        return Tree(rng.choice(LABELS), [words[0][1]])
    if words not in reusable or rng.random() < 0.5:
        cuts = sorted(rng.sample(range(1, len(words)), rng.randint(1, min(3, len(words) - 1))))
        parts = [words[start:stop] for start, stop in zip([0, *cuts], [*cuts, len(words)], strict=True)]
        reusable[words] = Tree(rng.choice(LABELS), [random_tree(rng, part, reusable) for part in parts])
    return reusable[words]


def random_item(rng, depth, counts=("", "", "?", "+", "...")):
    if counts[-1] and rng.random() < 0.3:
        return "..."
    text = rng.choice(["", "", "", "!", "@" * bool(counts[-1])]) + rng.choice([*LABELS, "A|B", "B|C", "*"])
    if rng.random() < 0.2:
        text += f"[{rng.choice(['', '!', 'first=', 'last=', 'last!='])}{rng.choice(WORDS)}]"
    if depth and rng.random() < 0.25:
        text += f"({random_item(rng, depth - 1)} {random_item(rng, depth - 1)})"
    return text + rng.choice(counts)


def random_rule(rng):
    items = [random_item(rng, 2) for _ in range(rng.randint(1, 4))]
    order = [rng.choice(["", "~"]) + str(item) for item in range(len(items))] + ["の"] * rng.randint(0, 1)
    rng.shuffle(order)
    rule = {"rule": f"{random_item(rng, 0, [''])} => {' '.join(items)}", "order": " ".join(order)}
    if rng.random() < 0.4:
        rule["parent"] = rng.choice(["A", "!B", "*[x]", "*(_ ...)", "*(... A|B _ ...)", "!*(... _)"])
    return rule


def fits(condition, node, position=None, here=None):
    leaves = node.leaves()
    words = {"head": leaves[0], "first": leaves[0], "last": leaves[-1]}
    children = [child for child in node if isinstance(child, Tree)]
    return condition["negated"] != (
        (not condition["labels"] or bool({node.label(), "*"} & set(condition["labels"])))
        and (position == 0 or not condition["head"])
        and (position == here or not condition["here"])
        and all((words[test["place"]] in test["words"]) != test["negated"] for test in condition["words"])
        and (not condition["children"] or split(condition["children"], children, 0, here) is not None)
    )


def split(items, children, start, here=None):
    """By backtracking: the children that each item takes, or None."""
    if not items:
        return [] if start == len(children) else None
    item, left = items[0], len(children) - start
    sizes = {"": [1], "?": [1, 0], "+": range(left, 0, -1), "...": range(left, -1, -1)}[item["count"]]
    for size in reversed(sizes) if item["count"] == "..." and not item["labels"] else sizes:
        taken = list(range(start, start + size))
        if size <= left and all(fits(item, children[position], position, here) for position in taken):
            if (rest := split(items[1:], children, start + size, here)) is not None:
                return [taken, *rest]
    return None


def naive_order(rules, node, start=0, parent=None, here=None):
    if not isinstance(node[0], Tree):
        return [start]
    parts = []
    for position, child in enumerate(node):
        parts.append(naive_order(rules, child, start, node, position))
        start += len(child.leaves())
    for rule in rules:
        context = rule["parent"]
        if context and not (context["negated"] if parent is None else fits(context, parent, None, here)):
            continue
        if fits(rule["node"], node) and (taken := split(rule["children"], list(node), 0)) is not None:
            order = []
            for step in rule["steps"]:
                positions = [] if step["token"] else taken[step["item"]][:: -1 if "~" in step["marks"] else 1]
                order += [-1] if step["token"] else sum((parts[position] for position in positions), [])
            return order
    return sum(parts, [])


@pytest.mark.parametrize("seed", range(25))
def test_matches_naive_engine(rules_from, seed):
    rng = random.Random(seed)
    rule_set = rules_from(json.dumps([random_rule(rng) for _ in range(12)]))
    sentences = [rng.choices(WORDS, k=rng.randint(2, 12)) for _ in range(15)]
    parses = []
    for tokens in sentences:
        reusable = {}
        parses.append([(-rank, random_tree(rng, tuple(enumerate(tokens)), reusable)) for rank in range(5)])
    forest = from_trees(parses)
    orders = reorder(rule_set, forest, sentences)
    for sentence, tokens in enumerate(sentences):
        expected = {}
        for rank in range(5):
            order = naive_order(rule_set.rules, to_tree(forest, sentence, rank, tokens))
            expected.setdefault(tuple(order), (rank, -rank))
        indices = range(orders.offsets[sentence], orders.offsets[sentence + 1])
        found = [(tuple(orders.positions.row(i)), (orders.ranks[i], orders.scores[i])) for i in indices]
        assert found == list(expected.items())


@pytest.mark.parametrize("seed", range(25))
def test_no_mix_of_features_repeats_a_token_loses_a_protected_one_or_breaks_brackets(rules_from, seed):
    rng = random.Random(seed)
    rules = []
    for _ in range(10):
        items = ["...", *(random_item(rng, 0) for _ in range(rng.randint(1, 2))), "..."]
        numbers = rng.sample(range(len(items)), len(items))
        drop = [numbers.pop()] if rng.random() < 0.3 else []
        steps = [rng.choice(["", "~", "^", ">", "@"]) + str(number) for number in numbers] + ["^", "の"]
        rng.shuffle(steps)
        order = f"{steps[0]} ({steps[1]} {steps[2]}) {' '.join(steps[3:])}"
        then = rng.choice(["stop", "continue", "repeat"])
        rules.append({"rule": f"* => {' '.join(items)}", "order": order, "drop": drop, "then": then})
    tokens = "x 1 ( y 2 [ z 3 ] 4 ) x 5 y".split()
    forest = from_trees([[(0.0, random_tree(rng, tuple(enumerate(tokens)), {})) for _ in range(20)]])
    orders = reorder(rules_from(json.dumps(rules)), forest, [tokens])
    for index in range(orders.offsets[1]):
        order = [position for position in orders.positions.row(index).tolist() if position >= 0]
        assert len(set(order)) == len(order)
        assert set(order) >= {position for position, token in enumerate(tokens) if token not in WORDS}
        for opener, closer in (2, 10), (5, 8):
            between = order[order.index(opener) + 1 : order.index(closer)]
            assert sorted(between) == sorted(position for position in order if opener < position < closer)


def test_failed_and_empty_sentences_keep_source_order_across_blocks(rules_from, read_tree):
    rule_set = rules_from("- X => A B 1 の 0")
    forest = from_trees([[], [(0.0, read_tree("(X a/A b/B)"))], []] * 400)
    sentences = [["c", "d"], ["a", "b"], []] * 400
    orders = reorder(rule_set, forest, sentences)
    found = [order_tokens(orders.best(index), tokens, rule_set.inserted) for index, tokens in enumerate(sentences)]
    assert found == [["c", "d"], ["b", "の", "a"], []] * 400
    assert orders.ranks.tolist() == [-1, 0, -1] * 400


def test_no_sentences(rules_from):
    assert reorder(rules_from(""), from_trees([]), []).offsets.tolist() == [0]


@pytest.mark.parametrize("sentences", [[], [["a"]]])
def test_parses_of_other_text_are_refused(rules_from, read_tree, sentences):
    with pytest.raises(ValueError, match="sentence"):
        reorder(rules_from(""), from_trees([[(0.0, read_tree("(X a/A b/B)"))]]), sentences)
