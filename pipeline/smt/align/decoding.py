"""From link posteriors to links."""

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.kernel import inner, kernel
from pipeline.smt.align.posteriors import Posteriors
from pipeline.smt.align.sides import Side
from pipeline.smt.align.symmetrise import grow_diag_final_and

D = dict(own=0.7, thr=0.3)


def decode(posteriors: Posteriors, source: Side, target: Side) -> Rows:
    a, b = posteriors.source.links, posteriors.target.links
    w = np.float32(D["own"])
    if D.get("geo"):
        sa, sb = a**w * b ** (1 - w), b**w * a ** (1 - w)
    else:
        sa, sb = w * a + (1 - w) * b, w * b + (1 - w) * a
    _pin_twins(sa, sb, source, target)
    directions = []
    for scores, side, is_target in ((sb, target, True), (sa, source, False)):
        links = Rows(np.empty((len(side.stems), 2), np.int16), np.zeros_like(side.offsets))
        _best_links(scores, source.offsets, target.offsets, is_target, D["thr"], links)
        directions.append(links)
    return grow_diag_final_and(*(Rows(d.values[: d.offsets[-1]], d.offsets) for d in directions))


@kernel
def _pin_twins(a: Array, b: Array, source: Side, target: Side) -> None:
    pass


@kernel
def _best_links(scores: Array, source: Array, target: Array, of_target: bool, least: float, links: Rows) -> None:
    cell = size = 0
    for pair in range(len(source) - 1):
        rows, columns = source[pair + 1] - source[pair], target[pair + 1] - target[pair]
        for row in range(rows):
            for column in range(columns):
                here = cell + row * columns + column
                if scores[here] >= least:
                    if _is_best(scores, here, cell + column, columns, rows) if of_target else _is_best(scores, here, here - column, 1, columns):
                        links.values[size, 0], links.values[size, 1] = row, column
                        size += 1
        cell += rows * columns
        links.offsets[pair + 1] = size


@inner
def _is_best(scores: Array, cell: int, first: int, step: int, count: int) -> bool:
    """Whether the cell is the first of the highest in its row or column."""
    for rival in range(first, first + step * count, step):
        if scores[rival] > scores[cell] or scores[rival] == scores[cell] and rival < cell:
            return False
    return True
