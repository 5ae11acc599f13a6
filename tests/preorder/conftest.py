import pytest
from nltk import Tree

from pipeline.preorder.apply import best_orders, order_tokens
from pipeline.preorder.rules import load_rules
from pipeline.syntax.forest import from_trees


@pytest.fixture
def rules_from(tmp_path):
    def load(text):
        path = tmp_path / "rules.yaml"
        path.write_text(text, encoding="utf-8")
        return load_rules([path], "preorder")

    return load


@pytest.fixture
def read_tree():
    """Brackets, in which `word/TAG` is short for `(TAG word)`, and { and } are the words ( and )."""

    def expand(node):
        if isinstance(node, Tree):
            return Tree(node.label(), [expand(child) for child in node])
        word, tag = node.rsplit("/", 1)
        return Tree(tag, [{"{": "(", "}": ")"}.get(word, word)])

    return lambda text: expand(Tree.fromstring(text))


@pytest.fixture
def reordered(read_tree):
    def apply(rule_set, text):
        tree = read_tree(text)
        (order,) = best_orders(rule_set, from_trees([[(0.0, tree)]]), [tree.leaves()])
        return " ".join(order_tokens(order, tree.leaves(), rule_set.inserted))

    return apply
