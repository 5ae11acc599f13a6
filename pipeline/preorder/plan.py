"""The plan of a node: its children and inserted tokens in output order, after each rule that applies to it.

An entry of a plan is a child's position, or a negative inserted token, shifted left over three flags.
"""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner
from pipeline.preorder.match import (
    MatchSpace,
    Nodes,
    child_count,
    node_fits,
    parent_fits,
    sequence_fits,
    split_children,
)
from pipeline.preorder.tables import NONE, Tables

DROPPED, LIFTED, POSTPONED, FLAG_BITS = 1, 2, 4, 3
FIRING = np.dtype([("sentence", "i4"), ("node", "i4"), ("rule", "i4")])


class Draft(NamedTuple):
    """A plan cut into the units that the next rule sees: a child with whatever earlier rules attached to it."""

    entries: Array
    starts: Array  # by unit, and one more
    shown: Array  # by unit: the position of the child that stands for it


class PlanSpace(NamedTuple):
    match: MatchSpace
    draft: Draft
    spare: Draft
    bounds: Array
    log: Array  # FIRING, as far as they fit. The first row has the current sentence, and as its rule the next row


@inner
def _rewrite(steps: Array, bounds: Array, head: int, old: Draft, new: Draft) -> int:
    """Carry out a rule's steps, and return the number of units."""
    size = units = group = group_start = group_unit = 0
    chosen = False  # whether a step has said which child stands for the open group
    for step in steps:
        if step.group != group:
            if group and units == group_unit:  # a group with no children takes its tokens with it
                size = group_start
            group, group_start, group_unit, chosen = step.group, size, units, False
        if step.item < 0:
            new.entries[size] = step.item << FLAG_BITS
            size += 1
            continue
        first, stop = bounds[step.item], bounds[step.item + 1]
        for offset in range(stop - first):
            unit = stop - 1 - offset if step.reverse else first + offset
            if group and units > group_unit:
                if not chosen and (step.show or old.shown[unit] == head):
                    new.shown[group_unit] = old.shown[unit]
            elif not step.drop:
                new.starts[units], new.shown[units] = group_start if group else size, old.shown[unit]
                units += 1
            chosen |= step.show
            for entry in old.entries[old.starts[unit] : old.starts[unit + 1]]:
                new.entries[size] = entry | step.drop * DROPPED | step.lift * LIFTED | step.postpone * POSTPONED
                size += 1
    new.starts[0] = 0  # what comes before the first child belongs to it
    new.starts[units] = group_start if group and units == group_unit else size
    return units


@inner
def _log(log: Array, node: int, rule: int) -> None:
    if log[0].rule < len(log):
        firing = log[log[0].rule]
        firing.sentence, firing.node, firing.rule = log[0].sentence, node, rule
    log[0].rule += 1


@inner
def plan_node(tables: Tables, nodes: Nodes, space: PlanSpace, node: int, parent: int, here: int) -> tuple[Array, bool]:
    """The plan, valid until the next call, and whether it could differ under another parent."""
    patterns, draft, spare = tables.patterns, space.draft, space.spare
    units, label, contextual = child_count(nodes, node), nodes.label[node], False
    for position in range(units + 1):
        draft.entries[position] = position << FLAG_BITS
        draft.starts[position] = draft.shown[position] = position
    turn, stop = tables.rules_by_label.offsets[label], tables.rules_by_label.offsets[label + 1]
    while turn < stop and units:
        number = tables.rules_by_label.values[turn]
        rule = tables.rules[number]
        turn += 1
        if not node_fits(patterns, nodes, rule.node, node, False, False):
            continue
        if not sequence_fits(patterns, nodes, space.match, rule.sequence, node, draft.shown[:units], NONE):
            continue
        split_children(patterns, space.match, rule.sequence, units, space.bounds)
        if rule.parent != NONE:
            contextual = True
            if not parent_fits(patterns, nodes, space.match, rule.parent, parent, here):
                continue
        _log(space.log, node, number)
        steps, before = tables.steps[rule.first_step : rule.stop_step], units
        units = _rewrite(steps, space.bounds, nodes.head[node], draft, spare)
        draft, spare = spare, draft
        if rule.stops:
            break
        if rule.repeats and units < before:
            turn -= 1
    return draft.entries[: draft.starts[units]], contextual
