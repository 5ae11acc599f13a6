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
    edge = len(plans.of_edge) - 1 if parent == NONE else nodes.child_offsets[parent] - nodes.child_offsets[0] + here
    place = plans.of_node[node] or plans.of_edge[edge]
    if place:
        return place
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
def _next_entry(nodes: Nodes, plans: Plans, stack: Stack, depth: int, waiting: int) -> tuple[int, int, int]:
    """The next entry to output at this depth, the node that it belongs to (NONE at the end), and the new `waiting`."""
    while stack.next_entry[depth] < stack.stop_entry[depth]:
        entry = plans.store[stack.next_entry[depth]] | stack.flags[depth] & DROPPED
        stack.next_entry[depth] += 1
        if not entry & POSTPONED:
            return entry, stack.node[depth], waiting
        if waiting == len(plans.postponed):
            return 0, NONE, FULL
        row = plans.postponed[waiting]
        row[0], row[1], row[2] = _chain_top(nodes, stack, depth), entry, stack.node[depth]
        waiting += 1
    for row in plans.postponed[:waiting]:
        if row[0] == depth:
            row[0] = NONE
            return row[1], row[2], waiting
    return 0, NONE, waiting


@inner
def walk_parse(
    tables: Tables, nodes: Nodes, space: PlanSpace, plans: Plans, stack: Stack, root: int, leaves: Array, order: Array
) -> int:
    """Write the order and return its length, or FULL. `leaves` gives each tag's token, and whether it must stay."""
    depth, size, node, parent, here, flags, waiting = NONE, 0, root, NONE, NONE, 0, 0
    while True:
        if node != NONE:
            place = _find_plan(tables, nodes, space, plans, node, parent, here)
            if place == FULL:
                return FULL
            depth += 1
            stack.node[depth], stack.flags[depth], stack.begin[depth], stack.landing[depth] = node, flags, size, NONE
            stack.next_entry[depth], stack.stop_entry[depth] = place + 1, place + 1 + plans.store[place]
        entry, parent, waiting = _next_entry(nodes, plans, stack, depth, waiting)
        if waiting == FULL or size == len(order):
            return FULL
        node, begin = NONE, size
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
