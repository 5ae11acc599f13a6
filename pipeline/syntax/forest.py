"""The k-best parses of a batch of sentences as flat arrays, in which a sentence's parses share equal subtrees."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, gather, members, offsets_of
from pipeline.errors import InputError
from pipeline.syntax.heads import find_heads, head_table

if TYPE_CHECKING:
    from nltk import Tree

ROOT = "ROOT"
MAX_NODES = np.iinfo(np.int16).max  # in one sentence


class Forest(NamedTuple):
    """Node ids in `children` and `roots` are local: add node_offsets[sentence] to index the arrays of nodes.

    Children come before their parents. A tag node has no children and covers the token at its `start`.
    """

    labels: Array  # unicode: the name of each label
    label: Array  # int16 per node
    start: Array  # int16 per node: its first token
    end: Array  # int16 per node: one past its last token
    head: Array  # int16 per node: the position of the head among its children (0 is the first), -1 for a tag
    child_offsets: Array  # int32 per node, and one more
    children: Array  # int16
    node_offsets: Array  # int64 per sentence, and one more
    roots: Array  # int16 per parse, best first
    scores: Array  # float32 per parse: natural log probability
    root_offsets: Array  # int64 per sentence, and one more. A sentence with no roots failed to parse

    def size(self) -> int:
        return len(self.node_offsets) - 1


Parser = Callable[[list[list[str]]], Forest]


def build_forest(labels: Sequence[str], nodes: Array, children: Array, parses: Array, sizes: Array) -> Forest:
    """From rows of nodes (label, start, end, arity), of parses (root, score) and of sentences (nodes, parses)."""
    label, start, end, arity = np.ascontiguousarray(nodes.reshape(-1, 4).T, np.int16)
    node_offsets, root_offsets = map(offsets_of, sizes.reshape(-1, 2).T)
    roots, scores = parses.reshape(-1, 2).T
    links = _child_offsets(arity), children.astype(np.int16), node_offsets
    head = find_heads(head_table(labels), label, *links)
    names = np.array(labels, np.str_)
    return Forest(
        names, label, start, end, head, *links, roots.astype(np.int16), scores.astype(np.float32), root_offsets
    )


def _child_offsets(arity: Array) -> Array:
    if arity.sum(dtype=np.int64) > np.iinfo(np.int32).max:
        raise InputError("too many parses for one forest: parse the text in parts, or ask for fewer parses")
    offsets = np.zeros(len(arity) + 1, np.int32)
    np.cumsum(arity, dtype=np.int32, out=offsets[1:])
    return offsets


def from_trees(sentences: Sequence[Sequence[tuple[float, Tree]]]) -> Forest:
    """The forest of each sentence's (score, tree) pairs, best first. A tree whose top is not ROOT is put under one."""
    labels = {ROOT: 0}
    nodes: list[tuple[int, int, int, int]] = []
    children: list[int] = []
    known: dict[tuple[int, ...], int] = {}

    def add(name: str, parts: Sequence[Tree | str], start: int) -> tuple[int, int]:
        below, end = [], start
        for part in parts:
            if isinstance(part, str):
                end += 1
            else:
                child, end = add(part.label(), part, end)
                below.append(child)
        key = (labels.setdefault(name, len(labels)), start, *below)
        if key not in known:
            known[key] = len(known)
            nodes.append((key[0], start, end, len(below)))
            children.extend(below)
        return known[key], end

    parses, sizes = [], []
    for number, scored in enumerate(sentences, 1):
        known.clear()
        for score, tree in sorted(scored, key=lambda pair: -pair[0]):
            parses.append((add(ROOT, tree if tree.label() in (ROOT, "TOP", "") else [tree], 0)[0], score))
        if len(known) > MAX_NODES:
            raise InputError(f"sentence {number}: its parses have over {MAX_NODES:,} nodes; ask for fewer parses")
        sizes.append((len(known), len(scored)))
    return build_forest(list(labels), np.array(nodes), np.array(children), np.array(parses), np.array(sizes, np.int64))


def to_tree(forest: Forest, sentence: int, rank: int, tokens: Sequence[str]) -> Tree:
    """The parse of a sentence with the given rank; 0 is the best."""
    from nltk import Tree

    base = int(forest.node_offsets[sentence])

    def subtree(local: int) -> Tree:
        node = base + int(local)
        below = forest.children[forest.child_offsets[node] : forest.child_offsets[node + 1]]
        return Tree(str(forest.labels[forest.label[node]]), list(map(subtree, below)) or [tokens[forest.start[node]]])

    return subtree(forest.roots[forest.root_offsets[sentence] : forest.root_offsets[sentence + 1]][rank])


def slice_forest(forest: Forest, start: int, stop: int) -> Forest:
    """The sentences from start up to stop. Only the offsets are copied."""
    node_offsets, root_offsets = forest.node_offsets[start : stop + 1], forest.root_offsets[start : stop + 1]
    nodes, parses = slice(node_offsets[0], node_offsets[-1]), slice(root_offsets[0], root_offsets[-1])
    child_offsets = forest.child_offsets[nodes.start : nodes.stop + 1]
    return Forest(
        forest.labels,
        forest.label[nodes],
        forest.start[nodes],
        forest.end[nodes],
        forest.head[nodes],
        child_offsets - child_offsets[0],
        forest.children[child_offsets[0] : child_offsets[-1]],
        node_offsets - node_offsets[0],
        forest.roots[parses],
        forest.scores[parses],
        root_offsets - root_offsets[0],
    )


def take_sentences(forest: Forest, indices: Array) -> Forest:
    return _take(forest, members(forest.node_offsets, indices), members(forest.root_offsets, indices))


def best_parses(forest: Forest) -> Forest:
    """Without the other parses, and the nodes that only they use."""
    parsed = np.diff(forest.root_offsets) > 0
    parses, below = (
        Rows(forest.root_offsets[:-1][parsed], offsets_of(parsed)),
        Rows(forest.children, forest.child_offsets),
    )
    used, bases = np.zeros(len(forest.label), bool), forest.node_offsets[:-1][parsed]
    level = bases + forest.roots[parses.values]
    while len(level):
        used[level] = True
        children = gather(below, level)
        bases = np.repeat(bases, np.diff(children.offsets))
        level = bases + children.values
    numbers = offsets_of(used)  # the new number of each node that is used
    kept = _take(forest, Rows(np.flatnonzero(used), numbers[forest.node_offsets]), parses)

    def renumbered(local: Array, counts: Array) -> Array:
        first = np.repeat(forest.node_offsets[:-1], counts)
        return (numbers[first + local] - numbers[first]).astype(np.int16)

    children_by_sentence = np.diff(kept.child_offsets[kept.node_offsets])
    return kept._replace(children=renumbered(kept.children, children_by_sentence), roots=renumbered(kept.roots, parsed))


def best_tags(forest: Forest, token_offsets: Array) -> Array:
    """By token of all the sentences: the label of its tag in the best parse, or -1 if there is none."""
    best, tags = best_parses(forest), np.full(token_offsets[-1], -1, np.int16)
    is_tag = best.head < 0
    tags[(np.repeat(token_offsets[:-1], np.diff(best.node_offsets)) + best.start)[is_tag]] = best.label[is_tag]
    return tags


def _take(forest: Forest, nodes: Rows, parses: Rows) -> Forest:
    """These nodes and parses, by sentence. Children and roots keep their numbers."""
    children = gather(Rows(forest.children, forest.child_offsets), nodes.values)
    return Forest(
        forest.labels,
        forest.label[nodes.values],
        forest.start[nodes.values],
        forest.end[nodes.values],
        forest.head[nodes.values],
        children.offsets.astype(np.int32),
        children.values,
        nodes.offsets,
        forest.roots[parses.values],
        forest.scores[parses.values],
        parses.offsets,
    )


def concatenate(forests: Sequence[Forest]) -> Forest:
    """The sentences of all the forests in order. Their labels need not be the same."""
    if not forests:
        return from_trees([])
    names = list(dict.fromkeys(name for forest in forests for name in forest.labels.tolist()))
    ids = {name: index for index, name in enumerate(names)}

    def joined(field: str) -> Array:
        return np.concatenate([getattr(forest, field) for forest in forests])

    def lengths(field: str) -> Array:
        return np.concatenate([np.diff(getattr(forest, field)) for forest in forests])

    return Forest(
        np.array(names, np.str_),
        np.concatenate([np.array([ids[name] for name in part.labels], np.int16)[part.label] for part in forests]),
        joined("start"),
        joined("end"),
        joined("head"),
        _child_offsets(lengths("child_offsets")),
        joined("children"),
        offsets_of(lengths("node_offsets")),
        joined("roots"),
        joined("scores"),
        offsets_of(lengths("root_offsets")),
    )
