"""A parse to its order: a walk from the root that follows each node's plan, and makes each plan once."""

from typing import NamedTuple

from pipeline.arrays import Array
from pipeline.kernel import inner
from pipeline.preorder.match import Nodes, child_at, child_count
from pipeline.preorder.plan import DROPPED, FLAG_BITS, LIFTED, POSTPONED, PlanSpace, plan_node
from pipeline.preorder.tables import LANDING, NONE, Tables

FULL = -1  # in place of a length: a buffer was too small


class Plans(NamedTuple):
    """The plans made for one sentence. `store` holds how much of it is used, then each plan after its length."""

    store: Array
    of_node: Array  # where in the store, or 0. For plans that hold under any parent
    of_edge: Array  # for the others, by the node's place in Nodes.children, counted from the sentence's first
    postponed: Array  # rows for one parse: the depth that outputs it (NONE once done), the entry, its node


class Stack(NamedTuple):
    """By depth, the nodes from the root down to the one being output."""

    node: Array
    flags: Array
    next_entry: Array
    stop_entry: Array
    begin: Array  # where its output begins
    landing: Array  # where in the output its landing site is, or NONE


@inner
def _find_plan(tables: Tables, nodes: Nodes, space: PlanSpace, plans: Plans, node: int, parent: int, here: int) -> int:
    """Where in the store the plan of a node is, when it has none that holds under any parent; or FULL."""
    edge = len(plans.of_edge) - 1 if parent == NONE else nodes.child_offsets[parent] - nodes.child_offsets[0] + here
    if plans.of_edge[edge]:
        return plans.of_edge[edge]
    entries, contextual = plan_node(tables, nodes, space, node, parent, here)
    place = plans.store[0]
    if place + 1 + len(entries) > len(plans.store):
        return FULL
    plans.store[0], plans.store[place] = place + 1 + len(entries), len(entries)
    for offset, entry in enumerate(entries):
        plans.store[place + 1 + offset] = entry
    if not contextual:
        plans.of_node[node] = place
    elif parent != NONE:
        plans.of_edge[edge] = place
    return place


@inner
def _chain_top(nodes: Nodes, stack: Stack, depth: int) -> int:
    """Climb a chain of nodes with one label, such as auxiliaries make, but not out of one of two conjuncts."""
    label = nodes.label[stack.node[depth]]
    while depth > 0 and nodes.label[stack.node[depth - 1]] == label:
        alike = 0
        for position in range(child_count(nodes, stack.node[depth - 1])):
            alike += nodes.label[child_at(nodes, stack.node[depth - 1], position)] == label
        if alike > 1:
            break
        depth -= 1
    return depth


@inner
def _lift(nodes: Nodes, stack: Stack, depth: int, order: Array, begin: int, size: int) -> None:
    """Move order[begin:size], just output by the node at `depth`, to the landing site above it, if there is one."""
    target = _chain_top(nodes, stack, depth) - 1
    if target == NONE or stack.landing[target] == NONE:
        return
    for source in range(begin, size):
        moved = order[source]
        for index in range(source, stack.landing[target], -1):
            order[index] = order[index - 1]
        order[stack.landing[target]] = moved
        stack.landing[target] += 1
    for below in range(target + 1, depth + 1):
        stack.begin[below] += size - begin
        if stack.landing[below] != NONE:
            stack.landing[below] += size - begin


@inner
def _take_postponed(postponed: Array, depth: int) -> tuple[int, int]:
    """The next entry that waits for the end of this depth, and its node; NONE as the node if there is none."""
    for row in postponed:
        if row[0] == depth:
            row[0] = NONE
            return row[1], row[2]
    return 0, NONE


@inner
def walk_parse(
    tables: Tables, nodes: Nodes, space: PlanSpace, plans: Plans, stack: Stack, root: int, leaves: Array, order: Array
) -> int:
    """Write the order and return its length, or FULL. `leaves` gives each tag's token, and whether it must stay."""
    depth, size, node, parent, here, flags, waiting = NONE, 0, root, NONE, NONE, 0, 0
    while True:
        if node != NONE:
            place = plans.of_node[node] or _find_plan(tables, nodes, space, plans, node, parent, here)
            if place == FULL:
                return FULL
            depth += 1
            stack.node[depth], stack.flags[depth], stack.begin[depth], stack.landing[depth] = node, flags, size, NONE
            stack.next_entry[depth], stack.stop_entry[depth] = place + 1, place + 1 + plans.store[place]
        if size == len(order) or waiting == len(plans.postponed):
            return FULL
        node, begin = NONE, size
        if stack.next_entry[depth] < stack.stop_entry[depth]:
            entry, parent = plans.store[stack.next_entry[depth]] | stack.flags[depth] & DROPPED, stack.node[depth]
            stack.next_entry[depth] += 1
            if entry & POSTPONED:
                row = plans.postponed[waiting]
                row[0], row[1], row[2] = _chain_top(nodes, stack, depth), entry, parent
                waiting += 1
                continue
        else:
            entry, parent = _take_postponed(plans.postponed[:waiting], depth)
        if parent == NONE:
            if depth == 0:
                return size
            flags, begin = stack.flags[depth], stack.begin[depth]
            depth -= 1
        else:
            here, flags = entry >> FLAG_BITS, entry & (DROPPED | LIFTED)
            child = child_at(nodes, parent, here) if here >= 0 else NONE
            if here == LANDING:
                stack.landing[depth] = size
            elif child != NONE and child_count(nodes, child):
                node = child
            elif not flags & DROPPED or (child != NONE and leaves[child, 1]):
                order[size] = here if child == NONE else leaves[child, 0]
                size += 1
        if flags & LIFTED and size > begin:
            _lift(nodes, stack, depth, order, begin, size)
