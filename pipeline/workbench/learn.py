"""Proposes reorder rules that raise Kendall's tau: for a label, its exact children, and then a word or parent."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, permutations
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, encode
from pipeline.preorder.rules import RuleSet
from pipeline.workbench.aligned import Aligned
from pipeline.workbench.crossings import crossings

MAX_CHILDREN = 6  # every order of so many is tried
LEAST_CASES = 8
LEAST_SUPPORT = 2.0  # the gain must be so many times what chance would give


_TYPABLE = re.compile(r"[^\s\[\]()?+!@|*_\d$][^\s\[\]()?+!@|*]*|\$")
# Orders of `... @ ...`, from the children before the head, the head, and those after it.
_AROUND_HEAD: dict[str, Callable[[list[int], list[int], list[int]], list[int]]] = {
    "0 2 1": lambda before, head, after: before + after + head,
    "0 ~2 1": lambda before, head, after: before + after[::-1] + head,
    "~2 0 1": lambda before, head, after: after[::-1] + before + head,
    "1 0 2": lambda before, head, after: head + before + after,
    "1 ~0 2": lambda before, head, after: head + before[::-1] + after,
    "~2 1 ~0": lambda before, head, after: after[::-1] + head + before[::-1],
}


class Proposal(NamedTuple):
    rule: str
    parent: str
    order: str
    cases: int
    gain: float  # summed over the sentences


class _Group(NamedTuple):
    """The phrases with one label, one run of children and one head position."""

    label: str
    children: list[str]
    head: int
    gains: Array  # [phrase, pair of children]
    current: Array  # by phrase; it changes as rules are accepted
    contexts: list[tuple[list[str], Array]]  # the parent's label, then each child's head word: names, and ids by phrase


def _precedes(orders: list[list[int]]) -> Array:
    """[pair of children, order]"""
    places = np.argsort(orders, axis=1)
    return (places[:, :, None] < places[:, None, :]).reshape(len(orders), -1).T.astype(float)


@cache
def _all_orders(size: int) -> tuple[list[list[int]], Array]:
    orders = list(map(list, permutations(range(size))))
    return orders, _precedes(orders)


def _groups(text: Aligned, rules: RuleSet) -> Iterator[_Group]:
    forest, found = text.forest, crossings(text.forest, text.places, text.orders(rules))
    tokens, words = encode([token.lower() for token in sentence] for sentence in text.sentences)
    arity, labels = np.diff(forest.child_offsets), forest.labels.tolist()
    bases = np.repeat(forest.node_offsets[:-1], np.diff(forest.node_offsets))
    for size in np.unique(arity[arity > 1]):
        nodes = np.flatnonzero(arity == size)
        children = bases[nodes, None] + forest.children[forest.child_offsets[nodes, None] + np.arange(size)]
        shapes = np.column_stack([forest.label[nodes], forest.head[nodes], forest.label[children]])
        order = np.lexsort(shapes.T)
        for alike in np.split(order, np.flatnonzero(np.diff(shapes[order], axis=0).any(axis=1)) + 1):
            (label, head, *below), members = shapes[alike[0]].tolist(), nodes[alike]
            gains = found.gains.values[found.gains.offsets[members, None] + np.arange(size * size)]
            head_words = tokens.values[found.head_token[children[alike]]].T
            contexts = [([*labels, ""], found.parent[members]), *((words, ids) for ids in head_words)]
            yield _Group(
                labels[label], [labels[child] for child in below], head, gains, found.current[members], contexts
            )


def _is_sure(changes: Array, least_gain: float) -> bool:
    chance = np.sqrt((changes**2).sum())
    cases = np.count_nonzero(abs(changes) > 1e-9)
    return bool(cases >= LEAST_CASES and changes.sum() > max(least_gain, LEAST_SUPPORT * chance))


def _general(label: str, groups: list[_Group], least_gain: float) -> Iterator[Proposal]:
    values = []
    for group in groups:
        items = list(range(len(group.children)))
        parts = items[: group.head], [group.head], items[group.head + 1 :]
        values.append(group.gains @ _precedes([arrange(*parts) for arrange in _AROUND_HEAD.values()]))
    changes = np.concatenate([value - group.current[:, None] for value, group in zip(values, groups, strict=True)])
    best = int(changes.sum(axis=0).argmax())
    if _is_sure(changes[:, best], least_gain):
        for value, group in zip(values, groups, strict=True):
            group.current[:] = value[:, best]
        yield Proposal(f"{label} => ... @ ...", "", list(_AROUND_HEAD)[best], len(changes), changes[:, best].sum())


def _narrower(group: _Group, items: list[str]) -> Iterator[tuple[Array, list[str], str]]:
    """The phrases under one parent, or with one word at the head of a child; the items and parent that say so."""
    for child, (names, ids) in enumerate(group.contexts, -1):
        values, counts = np.unique(ids, return_counts=True)
        for value in values[counts >= LEAST_CASES]:
            members, name = np.flatnonzero(ids == value), names[value]
            if child < 0 and _TYPABLE.fullmatch(name):
                yield members, items, name
            elif child >= 0 and name.isalpha():
                yield members, [*items[:child], f"{items[child]}[{name}]", *items[child + 1 :]], ""


def _specific(group: _Group, least_gain: float) -> Iterator[Proposal]:
    """A later proposal is to be tried before an earlier one."""
    orders, precedes = _all_orders(len(group.children))
    items = ["@" * (position == group.head) + label for position, label in enumerate(group.children)]

    def best_order(members: Array) -> tuple[int, Array]:
        best = int((group.gains[members].sum(axis=0) @ precedes).argmax())
        return best, group.gains[members] @ precedes[:, best] - group.current[members]

    def propose(members: Array, shown: list[str], parent: str) -> Iterator[Proposal]:
        best, changes = best_order(members)
        if _is_sure(changes, least_gain):
            group.current[members] += changes
            rule, order = f"{group.label} => {' '.join(shown)}", " ".join(map(str, orders[best]))
            yield Proposal(rule, parent, order, len(members), changes.sum())

    yield from propose(np.arange(len(group.current)), items, "")
    for candidate in sorted(_narrower(group, items), key=lambda candidate: -best_order(candidate[0])[1].sum()):
        yield from propose(*candidate)


def learn(text: Aligned, rules: RuleSet, least_gain: float) -> list[Proposal]:
    """Rules to be tried before `rules`, in their order. Each raises the mean tau by `least_gain` or more."""
    least_gain *= len(text.sentences)
    by_label: dict[str, list[_Group]] = {}
    for group in _groups(text, rules):
        if _TYPABLE.fullmatch(group.label):
            by_label.setdefault(group.label, []).append(group)
    proposals: list[Proposal] = []
    for label, groups in sorted(by_label.items()):
        general = list(_general(label, groups, least_gain))
        small = (group for group in groups if len(group.children) <= MAX_CHILDREN and len(group.current) >= LEAST_CASES)
        lists = [
            list(_specific(group, least_gain))[::-1] for group in small if all(map(_TYPABLE.fullmatch, group.children))
        ]
        proposals += chain(*sorted(lists, key=lambda found: -sum(one.gain for one in found)), general)
    return proposals
