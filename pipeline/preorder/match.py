"""Patterns matched against the nodes of one sentence, in time linear in items times children."""

from typing import NamedTuple

from pipeline.arrays import Array, Rows
from pipeline.kernel import inner
from pipeline.preorder.tables import NONE, Patterns


class Nodes(NamedTuple):
    """One sentence of a Forest, by local node id, with what is known about each node whatever its parent."""

    label: Array
    head: Array
    child_offsets: Array
    children: Array
    words: Array  # by node: the ids of its head word, first word and last word
    nested: Array  # by node and sequence: whether its children match. Filled only where a condition can ask


class MatchSpace(NamedTuple):
    in_place: Array  # 0, 1, 2...: the children as the parse has them
    fits: Array  # by item and child: the child meets the item's condition. Filled only where it matters
    feasible: Array  # by item and child: the items from this one on can match the children from this one on


@inner
def child_count(nodes: Nodes, node: int) -> int:
    return nodes.child_offsets[node + 1] - nodes.child_offsets[node]


@inner
def child_at(nodes: Nodes, node: int, position: int) -> int:
    return nodes.children[nodes.child_offsets[node] + position]


@inner
def _label_and_words_fit(patterns: Patterns, nodes: Nodes, index: int, node: int) -> bool:
    if not patterns.label_fits[index, nodes.label[node]]:
        return False
    condition = patterns.conditions[index]
    for word_index in range(condition.first_word, condition.stop_word):
        words = patterns.word_conditions[word_index]
        if patterns.word_fits[words.word_set, nodes.words[node, words.place]] == words.negated:
            return False
    return True


@inner
def node_fits(patterns: Patterns, nodes: Nodes, index: int, node: int, is_head: bool, is_here: bool) -> bool:
    condition = patterns.conditions[index]
    fits = (
        (is_head or not condition.head)
        and (is_here or not condition.here)
        and _label_and_words_fit(patterns, nodes, index, node)
        and (condition.sequence == NONE or nodes.nested[node, condition.sequence])
    )
    return fits != condition.negated


@inner
def sequence_fits(
    patterns: Patterns, nodes: Nodes, space: MatchSpace, index: int, node: int, shown: Array, here: int
) -> bool:
    """Whether a sequence matches the children of a node at the positions `shown`. Fills `space` for split_children."""
    sequence, count = patterns.sequences[index], len(shown)
    if count < sequence.fewest or count > sequence.most:
        return False
    size, feasible = sequence.stop - sequence.first, space.feasible
    for child in range(count + 1):
        feasible[size, child] = child == count
    for item in range(size - 1, -1, -1):
        condition = patterns.conditions[sequence.first + item]
        possible = feasible[item, count] = condition.optional and feasible[item + 1, count]
        for child in range(count - 1, -1, -1):
            position = shown[child]
            takes = feasible[item + 1, child + 1] or (condition.many and feasible[item, child + 1])
            if takes and not condition.lazy:
                below, is_head = child_at(nodes, node, position), position == nodes.head[node]
                takes = node_fits(patterns, nodes, sequence.first + item, below, is_head, position == here)
            space.fits[item, child] = takes
            feasible[item, child] = takes or (condition.optional and feasible[item + 1, child])
            possible |= feasible[item, child]
        if not possible:
            return False
    return feasible[0, 0]


@inner
def split_children(patterns: Patterns, space: MatchSpace, index: int, count: int, bounds: Array) -> None:
    """After a match, item i takes children bounds[i] to bounds[i + 1]: a bare `...` few, any other item many."""
    sequence = patterns.sequences[index]
    child = bounds[0] = 0
    for item in range(sequence.stop - sequence.first):
        condition = patterns.conditions[sequence.first + item]
        while child < count and space.fits[item, child] and (condition.many or child == bounds[item]):
            if condition.lazy and space.feasible[item + 1, child]:
                break
            child += 1
        bounds[item + 1] = child


@inner
def parent_fits(patterns: Patterns, nodes: Nodes, space: MatchSpace, index: int, parent: int, here: int) -> bool:
    condition = patterns.conditions[index]
    fits = parent != NONE and _label_and_words_fit(patterns, nodes, index, parent)
    if fits and condition.sequence != NONE:
        shown = space.in_place[: child_count(nodes, parent)]
        fits = sequence_fits(patterns, nodes, space, condition.sequence, parent, shown, here)
    return fits != condition.negated


@inner
def describe_nodes(
    patterns: Patterns, nested_by_label: Rows, nodes: Nodes, space: MatchSpace, start: Array, words: Array
) -> None:
    """Fill nodes.words and nodes.nested, children first, so that nested patterns need no recursion."""
    for node in range(len(nodes.label)):
        count, label = child_count(nodes, node), nodes.label[node]
        if count == 0:
            nodes.words[node, 0] = nodes.words[node, 1] = nodes.words[node, 2] = words[start[node]]
        else:
            nodes.words[node, 0] = nodes.words[child_at(nodes, node, nodes.head[node]), 0]
            nodes.words[node, 1] = nodes.words[child_at(nodes, node, 0), 1]
            nodes.words[node, 2] = nodes.words[child_at(nodes, node, count - 1), 2]
        for sequence in nested_by_label.values[nested_by_label.offsets[label] : nested_by_label.offsets[label + 1]]:
            shown = space.in_place[:count]
            nodes.nested[node, sequence] = sequence_fits(patterns, nodes, space, sequence, node, shown, NONE)
