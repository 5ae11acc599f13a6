"""The trees of `tree-to-string`, as the spans that its rules may cover."""

from collections.abc import Callable

import numpy as np

from pipeline.arrays import Rows
from pipeline.smt.chart.spans import Spans, X
from pipeline.syntax.combine import tree_nodes
from pipeline.syntax.forest import Forest
from pipeline.text.lines import Tokens


class Trees:
    def __init__(self, combined: bool, governors: Callable[[list[Tokens]], Rows] | None) -> None:
        self._combined, self._governors = combined, governors

    def spans(self, sentences: list[Tokens], parses: Forest, known: list[str] | None = None) -> tuple[Spans, list[str]]:
        """With the labels by number: those of a trained table if they are given, which a new label lies beyond."""
        nodes, names = tree_nodes(parses, self._governors(sentences) if self._governors else None, self._combined)
        labels = known or [X, *sorted(set(names) - {X})]
        numbers = {name: number for number, name in enumerate(labels)}
        nodes.values[:, 2] = np.array([numbers.get(name, len(labels)) for name in names], np.int16)[nodes.values[:, 2]]
        return Spans(nodes, 1), labels
