"""Parses and orders as text."""

from itertools import chain, islice

import numpy as np

from pipeline.preorder.apply import order_tokens, trace
from pipeline.preorder.explaining import children_of, tree_with_rules
from pipeline.preorder.rules import RuleSet
from pipeline.syntax.forest import Forest
from pipeline.text.lines import Tokens
from pipeline.text.pieces import cut
from pipeline.workbench.reading import Reader

FAILED = "(())"  # as the Berkeley parser writes it
_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-"})


def _brackets(forest: Forest, sentence: int, node: int, tokens: Tokens) -> str:
    parts = [_brackets(forest, sentence, child, tokens) for child in children_of(forest, sentence, node)]
    return f"({forest.labels[forest.label[node]]} {' '.join(parts) or tokens[forest.start[node]].translate(_ESCAPES)})"


def parse_lines(reader: Reader, kbest: int, lines: list[str]) -> list[str]:
    """A tree for each line; or with `kbest` over 1, a block of scored trees that ends in an empty line."""
    sentences = [reader.truecase(reader.tokens(line)) for line in lines]
    forest, blocks = reader.parse(sentences, kbest), []
    for sentence, tokens in enumerate(sentences):
        parses = slice(*forest.root_offsets[sentence : sentence + 2])
        roots = (forest.node_offsets[sentence] + forest.roots[parses]).tolist()
        trees = [_brackets(forest, sentence, root, tokens) for root in roots]
        scored = [f"{score:.4f}\t{tree}" for score, tree in zip(forest.scores[parses], trees, strict=True)]
        blocks.append((trees or [FAILED])[0] if kbest == 1 else "\n".join([*(scored or [FAILED]), ""]))
    return blocks


def reorder_lines(reader: Reader, rules: RuleSet, explain: bool, lines: list[str]) -> list[str]:
    """Each line's tokens in the order of its best parse."""
    by_line = [[reader.truecase(piece) for piece in cut(reader.tokens(line))] for line in lines]
    pieces = list(chain(*by_line))
    forest = reader.parse(pieces)
    orders, firings = trace(rules, forest, pieces)
    bounds, numbers, blocks = np.searchsorted(firings["sentence"], range(len(pieces) + 1)), iter(range(len(pieces))), []
    for line in by_line:
        shown: list[str] = []
        reordered: Tokens = []
        for piece in islice(numbers, len(line)):
            reordered += order_tokens(orders.best(piece), pieces[piece], rules.inserted)
            if explain:
                shown += tree_with_rules(
                    rules, forest, piece, pieces[piece], firings[bounds[piece] : bounds[piece + 1]]
                )
        blocks.append("\n".join([*shown, " ".join(reordered), *[""] * explain]))
    return blocks
