"""Tree combining (Zhu et al.): a constituency tree regrouped and relabelled by the heads of a dependency tree."""

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.kernel import inner, kernel
from pipeline.syntax.forest import Forest, best_parses
from pipeline.syntax.heads import PUNCTUATION

# A label is one of the forest's with one of these marks: for a word, for a phrase, and for part of a phrase.
MARKS = ["", "+", "'"]
_WORD, _PHRASE, _PART = range(3)
_CHUNK = np.dtype([("start", "i4"), ("stop", "i4"), ("token", "i4"), ("tag", "i4"), ("governor", "i4")])


def tree_nodes(parses: Forest, governors: Rows | None, combined: bool) -> tuple[Rows, list[str]]:
    """The nodes of each best parse, made binary, as rows of (start, stop, label); and the labels' names.

    `governors` has each token's head by sentence. Where it has none, the head rules decide. A head's tag is cut to
    two letters, which makes one of NN and NNS. A tree that is not `combined` keeps its labels, and grows from the left.
    """
    governors = governors or Rows(np.empty(0, np.int32), np.zeros(parses.size() + 1, np.int64))
    nodes = _all_nodes(best_parses(parses), governors, np.isin(parses.labels, list(PUNCTUATION)), combined)
    names = [label[:2] if combined and label.isalpha() else label for label in parses.labels.tolist()]
    return nodes, [name + mark for name in names for mark in MARKS]


@inner
def _link_siblings(chunks: Array, head: int, governors: Array) -> int:
    """Sets each chunk's governor to the head token of a sibling. Returns the chunk that heads them all."""
    start, stop = chunks[0].start, chunks[-1].stop
    for index in range(len(chunks) if len(governors) else 0):
        if start <= governors[chunks[head].token] < stop and not start <= governors[chunks[index].token] < stop:
            head = index
    for chunk in chunks:
        chunk.governor = chunks[head].token
        for sibling in chunks[: len(chunks) if len(governors) else 0]:
            if sibling.start <= governors[chunk.token] < sibling.stop and sibling.token != chunk.token:
                chunk.governor = sibling.token
    chunks[head].governor = -1
    return head


@inner
def _next_merge(chunks: Array, is_punctuation: Array) -> tuple[int, int]:
    """The neighbours to join, as (dependent, head).

    A chunk joins its governor once it has its own dependents: those on the right first, and closing punctuation last.
    Where dependencies cross, the head of all takes a neighbour.
    """
    best, dependent, head = -1, 0, 0
    for index in range(len(chunks)):
        is_complete = True
        for other in chunks:
            is_complete &= other.governor != chunks[index].token
        for neighbour in (index - 1, index + 1):
            if not 0 <= neighbour < len(chunks):
                continue
            merit = 0 if chunks[neighbour].governor < 0 else -1
            if is_complete and chunks[index].governor == chunks[neighbour].token:
                closes = index == len(chunks) - 1 and is_punctuation[chunks[index].tag]
                merit = 1 if closes else 2 if neighbour > index else 3
            if merit > best:
                best, dependent, head = merit, index, neighbour
    return dependent, head


@inner
def _add(out: Array, count: int, chunk: np.record, label: int, mark: int) -> int:
    out[count, 0], out[count, 1], out[count, 2] = chunk.start, chunk.stop, 3 * label + mark
    return count + 1


@inner
def _regroup(chunks: Array, is_punctuation: Array, label: int, out: Array, count: int) -> int:
    """Joins the chunks two at a time, into the first. `label` is that of a plain tree's phrase, or -1."""
    for size in range(len(chunks), 1, -1):
        dependent, head = _next_merge(chunks[:size], is_punctuation) if label < 0 else (0, 1)
        left = min(dependent, head)
        start, stop = chunks[left].start, chunks[left + 1].stop
        for other in chunks[:size]:
            if other.governor == chunks[dependent].token:
                other.governor = chunks[head].token
        chunks[left] = chunks[head]
        chunks[left].start, chunks[left].stop = start, stop
        for index in range(left + 1, size - 1):
            chunks[index] = chunks[index + 1]
        if size > 2:
            count = _add(out, count, chunks[left], chunks[left].tag if label < 0 else label, _PART)
    return count


@kernel
def _all_nodes(forest: Forest, governors: Rows, is_punctuation: Array, combined: bool) -> Rows:
    out = np.empty((len(forest.label) + len(forest.children), 3), np.int16)
    offsets, count = np.zeros(len(forest.node_offsets), np.int64), 0
    for sentence in range(len(offsets) - 1):
        first, last = forest.node_offsets[sentence], forest.node_offsets[sentence + 1]
        own = governors.values[governors.offsets[sentence] : governors.offsets[sentence + 1]]
        done, chunks = np.empty(last - first, _CHUNK), np.empty(last - first, _CHUNK)
        for node in range(first, last):
            arity, chunk = forest.child_offsets[node + 1] - forest.child_offsets[node], done[node - first]
            for child in range(arity):
                chunks[child] = done[forest.children[forest.child_offsets[node] + child]]
            if arity:
                _link_siblings(chunks[:arity], forest.head[node], own)
                count = _regroup(chunks[:arity], is_punctuation, -1 if combined else forest.label[node], out, count)
                done[node - first] = chunks[0]
            else:
                chunk.start = chunk.token = forest.start[node]
                chunk.stop, chunk.tag = forest.end[node], forest.label[node]
            if node < last - 1 or arity > 1:  # a lone child of the root keeps its label
                label = chunk.tag if combined else forest.label[node]
                count = _add(out, count, chunk, label, _PHRASE if arity and combined else _WORD)
        offsets[sentence + 1] = count
    return Rows(out[:count], offsets)
