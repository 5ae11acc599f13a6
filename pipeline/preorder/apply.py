"""Rules applied to k-best parses: the distinct orders of each sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode, gather, join_rows, members, offsets_of
from pipeline.kernel import inner, kernel
from pipeline.parallel import map_blocks
from pipeline.preorder.enclosures import find_partners, restore_enclosures
from pipeline.preorder.match import MatchSpace, Nodes, describe_nodes
from pipeline.preorder.plan import FIRING, Draft, PlanSpace
from pipeline.preorder.rules import RuleSet
from pipeline.preorder.tables import Tables, build_tables
from pipeline.preorder.walk import FULL, Plans, Stack, walk_parse
from pipeline.syntax.forest import Forest, slice_forest
from pipeline.text.lines import Tokens
from pipeline.text.spans import span_kind

_BLOCK = 500


class Orders(NamedTuple):
    """The distinct orders of each sentence, that of its best parse first. A failed parse gives source order."""

    positions: Rows  # int32 by order: source positions, and negative indices into RuleSet.inserted
    scores: Array  # float32 by order: the score of the best parse that gives it
    ranks: Array  # int32 by order: the rank of that parse, from 0; -1 if the sentence has none
    offsets: Array  # int64: sentence i has the orders from offsets[i] up to offsets[i + 1]

    def best(self, sentence: int) -> Array:
        return self.positions.row(self.offsets[sentence])

    def owners(self) -> Array:
        """By order: its sentence."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    def best_by(self, merits: Array) -> Array:
        """For each sentence, the index of its order with the highest merit. A tie goes to the better parse."""
        return np.lexsort((-merits, self.owners()))[self.offsets[:-1]]

    def take(self, sentences: Array) -> Orders:
        own, offsets = members(self.offsets, sentences)
        return Orders(gather(self.positions, own), self.scores[own], self.ranks[own], offsets)


def join_orders(parts: Sequence[Orders]) -> Orders:
    positions, scores, ranks, offsets = zip(*parts, strict=True)
    counts = np.concatenate(list(map(np.diff, offsets)))
    return Orders(join_rows(positions), np.concatenate(scores), np.concatenate(ranks), offsets_of(counts))


class _Text(NamedTuple):
    words: Array  # ids, by token
    partners: Array  # by token
    kept: Array  # by token: it is never dropped
    offsets: Array  # by sentence


class _Space(NamedTuple):
    """Working arrays, large enough for any sentence of a block."""

    plan: PlanSpace
    plans: Plans
    stack: Stack
    node_words: Array
    nested: Array
    leaves: Array
    spare: Array


def reorder(
    rule_set: RuleSet,
    forest: Forest,
    sentences: Sequence[Sequence[str]],
    kbest: int | None = None,
    distinct: bool = True,
) -> Orders:
    """The orders that the rules give for the first `kbest` parses of each sentence, or for all."""
    return _apply(rule_set, forest, sentences, kbest or len(forest.roots), distinct, traced=False)[0]


def trace(rule_set: RuleSet, forest: Forest, sentences: Sequence[Sequence[str]]) -> tuple[Orders, Array]:
    """The order of each best parse, and a FIRING for each time that a rule was applied, by sentence."""
    return _apply(rule_set, forest, sentences, 1, True, traced=True)


def _apply(
    rule_set: RuleSet, forest: Forest, sentences: Sequence[Sequence[str]], kbest: int, distinct: bool, traced: bool
) -> tuple[Orders, Array]:
    rows, words = encode(sentences)
    _check_lengths(forest, np.diff(rows.offsets))
    tables = build_tables(rule_set, forest.labels.tolist(), words)
    partners = find_partners(sentences)
    kept = np.array([span_kind(word) is not None for word in words], bool)[rows.values] | (partners >= 0)

    def work(start: int, stop: int) -> tuple[Array, ...]:
        text = _Text(rows.values, partners, kept, rows.offsets[start : stop + 1])
        *columns, firings = _reorder_block(tables, slice_forest(forest, start, stop), text, kbest, distinct, traced)
        firings["sentence"] += start
        return *columns, firings

    blocks = list(map_blocks(work, len(sentences), _BLOCK)) or [work(0, 0)]
    values, lengths, scores, ranks, counts, firings = map(np.concatenate, zip(*blocks, strict=True))
    return Orders(Rows(values, offsets_of(lengths)), scores, ranks, offsets_of(counts)), firings


def best_orders(rule_set: RuleSet, forest: Forest, sentences: Sequence[Sequence[str]]) -> list[Array]:
    """The order of each sentence's best parse."""
    orders = reorder(rule_set, forest, sentences, kbest=1)
    return [orders.best(sentence) for sentence in range(len(sentences))]


def order_tokens(order: Array, tokens: Sequence[str], inserted: Sequence[str]) -> Tokens:
    """`inserted` is RuleSet.inserted, or other spellings of those tokens."""
    choices = [*tokens, *inserted]
    return [choices[position] for position in order.tolist()]


def _check_lengths(forest: Forest, lengths: Array) -> None:
    """Numba checks no bounds, so parses of some other text must not get that far."""
    if forest.size() != len(lengths):
        raise ValueError(f"parses of {forest.size()} sentences were given for {len(lengths)} sentences")
    owners = np.repeat(np.arange(len(lengths)), np.diff(forest.root_offsets))
    wrong = owners[forest.end[forest.node_offsets[owners] + forest.roots] != lengths[owners]]
    if len(wrong):
        raise ValueError(f"the parse of sentence {wrong[0] + 1} does not cover its {lengths[wrong[0]]} tokens")


def _reorder_block(
    tables: Tables, forest: Forest, text: _Text, kbest: int, distinct: bool, traced: bool
) -> tuple[Array, ...]:
    """Rules can insert many tokens, so the buffers that depend on that are doubled until they suffice."""
    parses = np.clip(np.diff(forest.root_offsets), 1, max(kbest, 1))
    room = int(parses @ (np.diff(text.offsets) + 1)) + 1
    ends, ranks = np.zeros(parses.sum() + 1, np.int64), np.zeros(parses.sum(), np.int32)
    counts = np.zeros(forest.size(), np.int64)
    total = FULL
    while total == FULL:
        room *= 2
        values = np.empty(room, np.int32)
        space = _make_space(tables, forest, room, np.ones(room if traced else 1, FIRING))
        total = _fill_orders(tables, forest[1:], text, space, parses, distinct, Rows(values, ends), ranks, counts)
        log = space.plan.log
        total = FULL if traced and log[0]["rule"] > len(log) else total
    ranks, scores = ranks[:total], np.zeros(total, np.float32)
    scores[ranks >= 0] = forest.scores[(np.repeat(forest.root_offsets[:-1], counts) + ranks)[ranks >= 0]]
    return (
        values[: ends[total]].copy(),
        np.diff(ends[: total + 1]),
        scores,
        ranks,
        counts,
        log[1 : log[0]["rule"]].copy(),
    )


def _make_space(tables: Tables, forest: Forest, room: int, log: Array) -> _Space:
    def integers(*shape: int) -> Array:
        return np.empty(shape, np.int64)

    sequences, rules = tables.patterns.sequences, tables.rules
    node_count = np.diff(forest.node_offsets).max(initial=0)
    edge_count = np.diff(forest.child_offsets[forest.node_offsets]).max(initial=0)
    width = int(np.diff(forest.child_offsets).max(initial=0)) + 1
    items = (sequences["stop"] - sequences["first"]).max(initial=0) + 1
    entries = width + int((rules["stop_step"] - rules["first_step"]) @ np.where(rules["repeats"], width, 1))
    match = MatchSpace(np.arange(width), np.empty((items, width), bool), np.empty((items, width), bool))
    draft, spare = (Draft(integers(entries), integers(width), integers(width)) for _ in range(2))
    return _Space(
        PlanSpace(match, draft, spare, integers(items), log),
        Plans(integers(room), integers(node_count), integers(edge_count + 1), integers(room, 3)),
        Stack(*integers(len(Stack._fields), node_count)),
        integers(node_count, 3),
        np.empty((node_count, len(sequences)), bool),
        integers(node_count, 2),
        np.empty(room, np.int32),
    )


@inner
def _is_new(orders: Rows, first: int, latest: int) -> bool:
    order = orders.values[orders.offsets[latest] : orders.offsets[latest + 1]]
    for earlier in range(first, latest):
        other = orders.values[orders.offsets[earlier] : orders.offsets[earlier + 1]]
        if len(other) == len(order):
            same = 0
            while same < len(order) and order[same] == other[same]:
                same += 1
            if same == len(order):
                return False
    return True


@inner
def _forget_plans(plans: Plans, nodes: Nodes) -> None:
    plans.store[0], plans.of_edge[-1] = 1, 0
    for node in range(len(nodes.label)):
        plans.of_node[node] = 0
    for edge in range(nodes.child_offsets[-1] - nodes.child_offsets[0]):
        plans.of_edge[edge] = 0


@kernel
def _fill_orders(
    tables: Tables,
    forest: tuple[Array, ...],
    text: _Text,
    space: _Space,
    parses: Array,
    distinct: bool,
    orders: Rows,
    ranks: Array,
    counts: Array,
) -> int:
    """Fill the last three, and return the number of orders or FULL. The forest comes without its label names."""
    label, start, _, head, child_offsets, children, node_offsets, roots, _, root_offsets = forest
    total = 0
    for sentence in range(len(parses)):
        low, high, first = node_offsets[sentence], node_offsets[sentence + 1], total
        tokens = slice(text.offsets[sentence], text.offsets[sentence + 1])
        words, partners, kept = text.words[tokens], text.partners[tokens], text.kept[tokens]
        links = child_offsets[low : high + 1], children
        nodes = Nodes(label[low:high], head[low:high], links[0], links[1], space.node_words, space.nested)
        parsed = root_offsets[sentence + 1] > root_offsets[sentence]
        if parsed:
            space.plan.log[0].sentence = sentence
            describe_nodes(tables.patterns, tables.nested_by_label, nodes, space.plan.match, start[low:high], words)
            _forget_plans(space.plans, nodes)
            for node in range(high - low):
                space.leaves[node, 0], space.leaves[node, 1] = start[low + node], kept[start[low + node]]
        for rank in range(parses[sentence]):
            order, size = orders.values[orders.offsets[total] :], len(words)
            if parsed:
                root = roots[root_offsets[sentence] + rank]
                size = walk_parse(tables, nodes, space.plan, space.plans, space.stack, root, space.leaves, order)
            if size == FULL or size > len(order):
                return FULL
            if parsed:
                restore_enclosures(order[:size], partners, space.spare)
            else:
                for position in range(size):
                    order[position] = position
            orders.offsets[total + 1], ranks[total] = orders.offsets[total] + size, rank if parsed else -1
            total += not distinct or _is_new(orders, first, total)
        counts[sentence] = total - first
    return total
