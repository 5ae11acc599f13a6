"""Labelled-bracket scores by the conventions of evalb with COLLINS.prm."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nltk import Tree

from pipeline.syntax.brackets import is_tag, tag_nodes
from pipeline.syntax.forest import ROOT

_IGNORED_TAGS = frozenset([",", ":", ".", "``", "''"])


class Accuracy(NamedTuple):
    """Percentages."""

    precision: float
    recall: float
    f1: float
    tags: float


def _brackets(tree: Tree, counted: Iterator[bool]) -> Counter[tuple[str, int, int]]:
    found: Counter[tuple[str, int, int]] = Counter()

    def visit(node: Tree, start: int) -> int:
        if is_tag(node):
            return start + next(counted)
        end = start
        for child in node:
            end = visit(child, end)
        if end > start and node.label() != ROOT:
            found["ADVP" if node.label() == "PRT" else node.label(), start, end] += 1
        return end

    visit(tree, 0)
    return found


def bracket_accuracy(pairs: Iterable[tuple[Tree, Tree | None]]) -> Accuracy:
    """Score (gold, parse) pairs over the same tokens. Unlike in evalb, a failed parse (None) counts against recall."""
    matched = proposed = expected = right_tags = words = 0
    for gold, parse in pairs:
        tags = [node.label() for node in tag_nodes(gold)]
        counted = [tag not in _IGNORED_TAGS for tag in tags]
        wanted = _brackets(gold, iter(counted))
        expected += wanted.total()
        words += sum(counted)
        if parse is not None:
            found = _brackets(parse, iter(counted))
            proposed += found.total()
            matched += (found & wanted).total()
            both = zip(tags, tag_nodes(parse), strict=True)
            right_tags += sum(tag == node.label() for tag, node in both if tag not in _IGNORED_TAGS)
    ratios = (matched, proposed), (matched, expected), (2 * matched, proposed + expected), (right_tags, words)
    return Accuracy(*(100 * part / max(whole, 1) for part, whole in ratios))
