"""Training trees as hypergraphs of binary and unary rules, and the unsplit grammar that they use.

X -> A B C becomes X -> @X C and @X -> A B, and a chain of unary rules becomes one rule that remembers its middle.
So a tree has exactly one derivation, and distinct derivations are distinct trees.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from nltk import Tree

from pipeline.arrays import Array, offsets_of
from pipeline.syntax.brackets import is_tag
from pipeline.syntax.counts import Backbone, Counts
from pipeline.syntax.forest import ROOT
from pipeline.syntax.hypergraph import LEAF, LEFT, NO_ITEM, RULE

_NONE, _TOP, _PHRASE, _UNFINISHED, _TAG = range(5)

Symbol = tuple[int, str]
_NOTHING = (_NONE, "")


class TreeGraphs(NamedTuple):
    """A tree's items are numbered from 1, and item i is the parent of its edge i - 1. A leaf's LEFT is its entry."""

    edges: Array
    symbols: Array  # of each tree's items in turn, item 0 among them
    offsets: Array  # per tree: where its edges start


class _Collector:
    """Numbers symbols, rules and entries as they come."""

    def __init__(self) -> None:
        self.symbols: dict[Symbol, int] = {_NOTHING: 0}
        self.rules: dict[tuple[Symbol, ...], int] = {}
        self.entries: dict[tuple[str, Symbol], int] = {}

    def graph(self, tree: Tree) -> tuple[Array, list[int]]:
        edges = []
        items: list[tuple[Symbol, Sequence[Tree]]] = [(_NOTHING, []), ((_TOP, ROOT), tree)]
        for item, (symbol, parts) in enumerate(items):  # grows as it is read
            self.symbols.setdefault(symbol, len(self.symbols))
            if symbol[0] == _TAG:
                edges.append((item, LEAF, self.entries.setdefault((parts[0], symbol), len(self.entries)), 0))
            elif len(parts) == 1:
                below, chain = parts[0], list[Symbol]()
                while len(below) == 1 and not is_tag(below):
                    self.symbols.setdefault(_symbol(below), len(self.symbols))
                    below, chain = below[0], [_symbol(below), *chain]
                edges.append((item, self._rule(symbol, _NOTHING, _symbol(below), *chain), len(items), NO_ITEM))
                items.append((_symbol(below), below))
            elif parts:
                left = (_symbol(parts[0]), parts[0]) if len(parts) == 2 else ((_UNFINISHED, symbol[1]), parts[:-1])
                edges.append((item, self._rule(symbol, _symbol(parts[-1]), left[0]), len(items), len(items) + 1))
                items += [left, (_symbol(parts[-1]), parts[-1])]
        return np.array(edges, np.int32), [self.symbols[symbol] for symbol, _ in items]

    def _rule(self, *parent_right_left_chain: Symbol) -> int:
        return self.rules.setdefault(parent_right_left_chain, len(self.rules))


def _symbol(node: Tree) -> Symbol:
    return _TAG if is_tag(node) else _PHRASE, node.label()


def _ranks(ids: Sequence[int]) -> Array:
    return np.argsort(ids).astype(np.int32)


def binarise(trees: Sequence[Tree]) -> tuple[Backbone, Counts, TreeGraphs]:
    """The grammar of trees under ROOT, its counts with one state a symbol, and the trees in its terms."""
    collector = _Collector()
    graphs = [collector.graph(tree) for tree in trees]
    symbols, rules, entries = sorted(collector.symbols), sorted(collector.rules), sorted(collector.entries)
    ids = {symbol: index for index, symbol in enumerate(symbols)}
    words = {word: index for index, word in enumerate(dict.fromkeys(word for word, _ in entries))}
    table = np.zeros((len(rules), max(map(len, rules))), np.int32)
    for row, rule in zip(table, rules, strict=True):
        row[: len(rule)] = [ids[symbol] for symbol in rule]
    backbone = Backbone(
        np.array([name for _, name in symbols]),
        np.searchsorted([kind for kind, _ in symbols], [_UNFINISHED, _TAG]),
        np.ascontiguousarray(table[:, [0, 2, 1]]),
        np.ascontiguousarray(table[:, 3:]),
        np.frombuffer("\n".join(words).encode(), np.uint8),
        np.array([(words[word], ids[tag]) for word, tag in entries], np.int32),
    )
    edges = np.concatenate([edges for edges, _ in graphs])
    is_leaf = edges[:, RULE] == LEAF
    edges[is_leaf, LEFT] = _ranks([collector.entries[entry] for entry in entries])[edges[is_leaf, LEFT]]
    edges[~is_leaf, RULE] = _ranks([collector.rules[rule] for rule in rules])[edges[~is_leaf, RULE]]
    items = _ranks([collector.symbols[symbol] for symbol in symbols])[np.concatenate([items for _, items in graphs])]
    counts = Counts(
        np.ones(len(symbols), np.int32),
        np.bincount(edges[~is_leaf, RULE]).astype(np.float32),
        np.bincount(edges[is_leaf, LEFT]).astype(np.float32)[:, None],
        np.zeros((0, len(symbols), 1), np.int32),
    )
    return backbone, counts, TreeGraphs(edges, items, offsets_of([len(edges) for edges, _ in graphs]))
