"""How much a link counts, given its posteriors in the two directions."""

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.smt.align.posteriors import Posteriors
from pipeline.smt.align.sides import Side

_NEGLIGIBLE = 1e-5


def agreed_counts(posteriors: Posteriors, source: Side, target: Side, with_runs: bool) -> tuple[Array, Array]:
    """The slots and the counts of the cells that count at all.

    A link counts the product of its posteriors (Liang, Taskar and Klein 2006). That alone teaches only one-to-one
    links, since a direction gives each emitted word one link. So `with_runs`, a link that one direction believes in
    also counts as far as it lengthens an agreed link to a run of words, as in `1378` with `1378 年`.
    """
    slots, counts = np.empty_like(posteriors.slots), np.empty(len(posteriors.slots))
    size = _agree(posteriors, source.offsets, target.offsets, with_runs, slots, counts)
    return slots[:size].copy(), counts[:size].copy()


@kernel
def _agree(posteriors: Posteriors, source: Array, target: Array, with_runs: bool, slots: Array, counts: Array) -> int:
    of_source, of_target = posteriors.source.links, posteriors.target.links
    cell = size = 0
    for pair in range(len(source) - 1):
        rows, columns = source[pair + 1] - source[pair], target[pair + 1] - target[pair]
        for row in range(rows):
            for column in range(columns):
                count = product = of_source[cell] * of_target[cell]
                if with_runs and of_source[cell] + of_target[cell] > _NEGLIGIBLE:
                    count += (of_source[cell] - product) * _beside(of_source, of_target, cell, columns, row, rows)
                    count += (of_target[cell] - product) * _beside(of_source, of_target, cell, 1, column, columns)
                if count > _NEGLIGIBLE:
                    slots[size], counts[size] = posteriors.slots[cell], count
                    size += 1
                cell += 1
    return size


@inner
def _beside(of_source: Array, of_target: Array, cell: int, step: int, position: int, length: int) -> float:
    """The agreement on the two cells next to this one in its row or column, at most 1."""
    before = of_source[cell - step] * of_target[cell - step] if position > 0 else 0.0
    after = of_source[cell + step] * of_target[cell + step] if position + 1 < length else 0.0
    return min(before + after, 1.0)
