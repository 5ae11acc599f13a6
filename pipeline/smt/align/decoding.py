"""From link posteriors to the links of each direction."""

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.kernel import inner, kernel
from pipeline.smt.align.posteriors import Posteriors
from pipeline.smt.align.sides import Side

_OWN_SHARE = 0.7  # of a direction's own posterior in its score for a link; the rest is the other direction's
_LEAST_SCORE = 0.45
_PINNED = 2.0  # above any posterior


def directional_links(posteriors: Posteriors, source: Side, target: Side) -> tuple[Rows, Rows]:
    """The best link of each target word, and that of each source word, where it is likely enough.

    Protected twins are linked one to one in both, so symmetrisation keeps them.
    """
    of_source, of_target = posteriors.source.links, posteriors.target.links
    source_scores = _OWN_SHARE * of_source + (1 - _OWN_SHARE) * of_target
    target_scores = _OWN_SHARE * of_target + (1 - _OWN_SHARE) * of_source
    source_spellings, target_spellings = (Rows(side.spellings[side.words], side.offsets) for side in (source, target))
    _pin_twins(source_scores, target_scores, source_spellings, target_spellings)

    def best_links(scores: Array, side: Side) -> Rows:
        links = Rows(np.empty((len(side.words), 2), np.int16), np.zeros_like(side.offsets))
        _find_best_links(scores, source.offsets, target.offsets, side is target, _LEAST_SCORE, links)
        return Rows(links.values[: links.offsets[-1]], links.offsets)

    return best_links(target_scores, target), best_links(source_scores, source)


@kernel
def _pin_twins(source_scores: Array, target_scores: Array, source: Rows, target: Rows) -> None:
    """Pair off the protected twins, the likeliest first. A token that is paired has its spelling set to 0."""
    first = 0
    for pair in range(len(source.offsets) - 1):
        rows = source.values[source.offsets[pair] : source.offsets[pair + 1]]
        columns = target.values[target.offsets[pair] : target.offsets[pair + 1]]
        for _ in range(len(rows)):
            cell = _likeliest_twins(source_scores[first:], target_scores[first:], rows, columns)
            if cell < 0:
                break
            source_scores[first + cell] = target_scores[first + cell] = _PINNED
            rows[cell // len(columns)] = columns[cell % len(columns)] = 0
        first += len(rows) * len(columns)


@inner
def _likeliest_twins(source_scores: Array, target_scores: Array, rows: Array, columns: Array) -> int:
    """Their cell, or -1."""
    best, best_score = -1, -1.0
    for row in range(len(rows)):
        if rows[row] < 0:
            for column in range(len(columns)):
                cell = row * len(columns) + column
                if columns[column] == rows[row] and source_scores[cell] + target_scores[cell] > best_score:
                    best, best_score = cell, source_scores[cell] + target_scores[cell]
    return best


@kernel
def _find_best_links(scores: Array, source: Array, target: Array, of_target: bool, least: float, links: Rows) -> None:
    cell = size = 0
    for pair in range(len(source) - 1):
        rows, columns = source[pair + 1] - source[pair], target[pair + 1] - target[pair]
        for row in range(rows):
            for column in range(columns):
                step, position, length = (columns, row, rows) if of_target else (1, column, columns)
                if scores[cell] >= least and _is_best(scores, cell, step, position, length):
                    links.values[size, 0], links.values[size, 1] = row, column
                    size += 1
                cell += 1
        links.offsets[pair + 1] = size


@inner
def _is_best(scores: Array, cell: int, step: int, position: int, length: int) -> bool:
    """Whether the cell is the first of the highest in its row or column."""
    for rival in range(cell - position * step, cell + (length - position) * step, step):
        if scores[rival] > scores[cell] or scores[rival] == scores[cell] and rival < cell:
            return False
    return True
