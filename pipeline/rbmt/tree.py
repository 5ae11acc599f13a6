"""One parse as linked nodes that analysis can edit, and the way back to arrays."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from pipeline.arrays import offsets_of
from pipeline.rbmt.generate import Word
from pipeline.syntax.forest import Forest


class Node:
    """A phrase with its children and head, or a leaf with its token and, once it is looked up, its word."""

    __slots__ = ("children", "head", "label", "parent", "token", "word")

    def __init__(self, label: str, parent: Node | None, token: str = "", word: Word | None = None) -> None:
        self.label, self.parent, self.token, self.word = label, parent, token, word
        self.children: list[Node] = []
        self.head = self

    def replace(self, new: Node) -> None:
        parent = new.parent = self.parent
        assert parent is not None
        parent.children[parent.children.index(self)] = new
        if parent.head is self:
            parent.head = new

    def wrap(self, label: str, before: Sequence[Node] = (), after: Sequence[Node] = ()) -> Node:
        """Put a new phrase in this node's place, with this node as its head."""
        phrase = Node(label, None)
        self.replace(phrase)
        phrase.children, phrase.head = [*before, self, *after], self
        for child in phrase.children:
            child.parent = phrase
        return phrase

    def remove(self) -> None:
        """A phrase that is left empty goes too, and one that is left with one phrase and no head gives way to it."""
        parent = self.parent
        assert parent is not None
        parent.children.remove(self)
        if not parent.children:
            parent.remove()
        elif parent.head is self:
            parent.head = parent.children[0]
            if len(parent.children) == 1 and parent.head.children and parent.parent:
                parent.replace(parent.head)

    def leaves(self) -> list[Node]:
        return [leaf for child in self.children for leaf in child.leaves()] if self.children else [self]


def best_trees(forest: Forest, sentences: Sequence[Sequence[str]]) -> Iterator[tuple[Node, list[Node]] | None]:
    """The root and leaves of each sentence's best parse, or None if it has none."""
    names = forest.labels.tolist()
    label, start, head = forest.label.data, forest.start.data, forest.head.data
    child_offsets, children = forest.child_offsets.data, forest.children.data

    def build(index: int, parent: Node | None) -> Node:
        node = Node(names[label[index]], parent)
        if head[index] < 0:
            node.token = tokens[start[index]]
            leaves.append(node)
        else:
            node.children = [
                build(base + child, node) for child in children[child_offsets[index] : child_offsets[index + 1]]
            ]
            node.head = node.children[head[index]]
        return node

    first_roots = forest.root_offsets.tolist()
    for sentence, (tokens, base) in enumerate(zip(sentences, forest.node_offsets[:-1].tolist(), strict=True)):
        leaves: list[Node] = []
        parsed = tokens and first_roots[sentence + 1] > first_roots[sentence]
        yield (build(base + int(forest.roots[first_roots[sentence]]), None), leaves) if parsed else None


def to_forest(roots: Sequence[Node]) -> tuple[Forest, list[list[Node]]]:
    """A forest with one parse a sentence, and the leaves of each."""
    labels: dict[str, int] = defaultdict(count().__next__)
    rows: list[int] = []  # label, start, end, head and number of children of each node
    children: list[int] = []

    def add(node: Node) -> int:
        start, below = len(leaves), node.children
        if below:
            children.extend(list(map(add, below)))
            rows.extend((labels[node.label], start, len(leaves), below.index(node.head), len(below)))
        else:
            leaves.append(node)
            rows.extend((labels[node.label], start, start + 1, -1, 0))
        return len(rows) // 5 - 1 - base

    tops, all_leaves = [], []
    for root in roots:
        leaves: list[Node] = []
        base = len(rows) // 5
        tops.append(add(root))
        all_leaves.append(leaves)
    label, start, end, head, arity = np.ascontiguousarray(np.array(rows, np.int16).reshape(-1, 5).T)
    links = offsets_of(arity).astype(np.int32), np.array(children, np.int16), offsets_of([top + 1 for top in tops])
    parses = np.array(tops, np.int16), np.zeros(len(tops), np.float32), np.arange(len(tops) + 1, dtype=np.int64)
    return Forest(np.array(list(labels), np.str_), label, start, end, head, *links, *parses), all_leaves
