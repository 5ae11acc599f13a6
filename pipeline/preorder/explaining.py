"""A parse as text, with the rules that fired on it."""

from collections.abc import Iterator

from pipeline.arrays import Array
from pipeline.preorder.rules import RuleSet
from pipeline.syntax.forest import Forest
from pipeline.text.lines import Tokens


def children_of(forest: Forest, sentence: int, node: int) -> list[int]:
    """Nodes are numbered in the whole forest."""
    children = forest.children[forest.child_offsets[node] : forest.child_offsets[node + 1]]
    return (forest.node_offsets[sentence] + children).tolist()


def tree_with_rules(rules: RuleSet, forest: Forest, sentence: int, tokens: Tokens, firings: Array) -> Iterator[str]:
    """The tree, a phrase a line, each with the rules that fired on it."""

    def lines(node: int, depth: int) -> Iterator[str]:
        children, indent = children_of(forest, sentence, node), "  " * depth
        words = " ".join(tokens[forest.start[node] : forest.end[node]])
        if not children:
            yield f"{indent}{forest.labels[forest.label[node]]}: {words}"
            return
        labels = forest.labels[forest.label[children]].tolist()
        labels[forest.head[node]] = f"@{labels[forest.head[node]]}"
        yield f"{indent}{forest.labels[forest.label[node]]} => {' '.join(labels)}"
        for rule in firings["rule"][firings["node"] == node - forest.node_offsets[sentence]]:
            yield f"{indent}  * {rules.title(rule)}"
        for child in children:
            yield from lines(child, depth + 1)

    if forest.root_offsets[sentence] < forest.root_offsets[sentence + 1]:
        yield from lines(forest.node_offsets[sentence] + forest.roots[forest.root_offsets[sentence]], 0)
    elif tokens:
        yield f"No parse, so the order stays: {' '.join(tokens)}"
