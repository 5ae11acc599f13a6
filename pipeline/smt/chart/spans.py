"""The source spans that rules may cover or leave as gaps: all short ones for Hiero, or the nodes of a tree."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.kernel import kernel

NO_SPAN = -1
X = "X"  # label 0
MAX_GAPS = 2
SEPARATOR = -100  # between the two targets of a table's entry


class Spans(NamedTuple):
    nodes: Rows  # by sentence: int16 rows of (start, stop, label). Of two over one span, the later wins
    longest: int  # every span of up to this length is an X too


def all_spans(sentences: int, longest: int) -> Spans:
    return Spans(Rows(np.empty((0, 3), np.int16), np.zeros(sentences + 1, np.int64)), longest)


@kernel
def span_labels(spans: Spans, sentence: int, size: int) -> Array:
    """[start, stop]"""
    labels = np.full((size + 1, size + 1), NO_SPAN, np.int16)
    for start in range(size):
        for stop in range(start + 1, min(start + spans.longest, size) + 1):
            labels[start, stop] = 0
    for node in range(spans.nodes.offsets[sentence], spans.nodes.offsets[sentence + 1]):
        labels[spans.nodes.values[node, 0], spans.nodes.values[node, 1]] = spans.nodes.values[node, 2]
    return labels
