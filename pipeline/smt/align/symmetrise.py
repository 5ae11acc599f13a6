"""Grow-diag-final-and (Koehn et al. 2005): one set of links from the alignments of the two directions."""

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.errors import InputError
from pipeline.kernel import inner, kernel

_FORWARD, _BACKWARD, _CHOSEN = 1, 2, 4
# Steps in (source, target): the four sides, then the four corners.
_NEIGHBOURS = np.array([(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)])


def grow_diag_final_and(forward: Rows, backward: Rows) -> Rows:
    """Both alignments are links, source position first. The last step tries the links of `forward` first."""
    if forward.size() != backward.size():
        raise InputError(f"the two alignments have {forward.size():,} and {backward.size():,} lines")
    union = np.concatenate([forward.values, backward.values])
    # A margin of one all round spares the neighbours a bounds check.
    rows, columns = union.max(axis=0, initial=0).astype(np.int64) + 3
    result = Rows(np.empty_like(union), np.zeros(forward.size() + 1, np.int64))
    _symmetrise(forward, backward, np.zeros((rows, columns), np.uint8), np.zeros((2, max(rows, columns)), bool), result)
    return Rows(result.values[: result.offsets[-1]].copy(), result.offsets)


@kernel
def _symmetrise(forward: Rows, backward: Rows, grid: Array, linked: Array, result: Rows) -> None:
    for pair in range(len(forward.offsets) - 1):
        ahead = forward.values[forward.offsets[pair] : forward.offsets[pair + 1]]
        behind = backward.values[backward.offsets[pair] : backward.offsets[pair + 1]]
        union = result.values[result.offsets[pair] :]
        union = union[: _merge(ahead, behind, grid, union)]
        for link in range(len(union)):
            if grid[union[link, 0] + 1, union[link, 1] + 1] == _FORWARD | _BACKWARD:
                _choose(grid, linked, union[link, 0] + 1, union[link, 1] + 1)
        while _grow(union, grid, linked):
            pass
        _add_final(ahead, grid, linked)
        _add_final(behind, grid, linked)
        result.offsets[pair + 1] = result.offsets[pair] + _collect(union, grid, linked)


@inner
def _merge(forward: Array, backward: Array, grid: Array, union: Array) -> int:
    """Write the sorted union of two sorted lists, mark it in the grid and return its size."""
    ahead = behind = size = 0
    while ahead < len(forward) or behind < len(backward):
        if behind == len(backward) or ahead < len(forward) and _rank(forward, ahead) <= _rank(backward, behind):
            source, target, mark = forward[ahead, 0], forward[ahead, 1], _FORWARD
            ahead += 1
        else:
            source, target, mark = backward[behind, 0], backward[behind, 1], _BACKWARD
            behind += 1
        if not grid[source + 1, target + 1]:
            union[size, 0], union[size, 1] = source, target
            size += 1
        grid[source + 1, target + 1] |= mark
    return size


@inner
def _rank(links: Array, link: int) -> int:
    return links[link, 0] * 0x10000 + links[link, 1]


@inner
def _choose(grid: Array, linked: Array, row: int, column: int) -> None:
    grid[row, column] |= _CHOSEN
    linked[0, row] = linked[1, column] = True


@inner
def _grow(union: Array, grid: Array, linked: Array) -> bool:
    """Add each link of the union that touches a chosen one and has a word still unlinked."""
    grew = False
    for link in range(len(union)):
        if grid[union[link, 0] + 1, union[link, 1] + 1] & _CHOSEN:
            for step in range(len(_NEIGHBOURS)):
                row, column = union[link, 0] + 1 + _NEIGHBOURS[step, 0], union[link, 1] + 1 + _NEIGHBOURS[step, 1]
                if grid[row, column] and not (linked[0, row] and linked[1, column]):
                    _choose(grid, linked, row, column)
                    grew = True
    return grew


@inner
def _add_final(links: Array, grid: Array, linked: Array) -> None:
    for link in range(len(links)):
        row, column = links[link, 0] + 1, links[link, 1] + 1
        if not linked[0, row] and not linked[1, column]:
            _choose(grid, linked, row, column)


@inner
def _collect(union: Array, grid: Array, linked: Array) -> int:
    """Move the chosen links to the front, return their number and leave the work space clean."""
    size = 0
    for link in range(len(union)):
        source, target = union[link, 0], union[link, 1]
        if grid[source + 1, target + 1] & _CHOSEN:
            union[size, 0], union[size, 1] = source, target
            size += 1
        grid[source + 1, target + 1] = 0
        linked[0, source + 1] = linked[1, target + 1] = False
    return size
