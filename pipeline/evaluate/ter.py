"""Translation edit rate (Snover et al. 2006), with the limits and ties that make it equal to sacreBLEU's."""

from collections.abc import Sequence

import numpy as np

from pipeline.arrays import Array, encode
from pipeline.kernel import kernel
from pipeline.parallel import map_blocks
from pipeline.text.lines import Tokens

_LONGEST, _FARTHEST, _MOST_TRIED, _BAND = 10, 50, 1000, 25  # of shifts; and cells on each side of the diagonal
_OUTSIDE = 1 << 30
_BLOCK = 100


def ter(outputs: Sequence[Tokens], references: Sequence[Tokens]) -> float:
    """As a percentage, whatever the case."""
    text = encode([word.lower() for word in tokens] for tokens in (*outputs, *references))[0]

    def block(start: int, stop: int) -> int:
        return sum(_edits(text.row(line), text.row(len(outputs) + line)) for line in range(start, stop))

    edits, length = sum(map_blocks(block, len(outputs), _BLOCK)), sum(map(len, references))
    return 100 * edits / length if length else 100.0 * bool(edits)


@kernel
def _distance(own: Array, wanted: Array, costs: Array) -> int:
    """Levenshtein's, within a band. `costs` must be _OUTSIDE elsewhere."""
    slope = len(wanted) / len(own)
    band = int(np.ceil(slope / 2 + _BAND)) if slope > 2 * _BAND else _BAND
    for row in range(1, len(own) + 1):
        middle = int(row * slope)
        stop = len(wanted) + 1 if row == len(own) else min(len(wanted) + 1, middle + band)
        for column in range(max(0, middle - band), stop):
            cost = costs[row - 1, column] + 1
            if column:
                diagonal = costs[row - 1, column - 1] + (own[row - 1] != wanted[column - 1])
                cost = min(cost, diagonal, costs[row, column - 1] + 1)
            costs[row, column] = cost
    return costs[len(own), len(wanted)]


@kernel
def _path(own: Array, wanted: Array, costs: Array) -> tuple[Array, Array, Array]:
    """Which words of each side are wrong, and for each prefix of `wanted` how many of `own` the path has used."""
    own_wrong, wanted_wrong = np.ones(len(own), np.bool_), np.ones(len(wanted), np.bool_)
    used, row, column = np.zeros(len(wanted) + 1, np.int64), len(own), len(wanted)
    while column:
        used[column] = row
        differs = row == 0 or own[row - 1] != wanted[column - 1]
        if row and costs[row, column] == costs[row - 1, column - 1] + differs:
            row, column = row - 1, column - 1
            own_wrong[row] = wanted_wrong[column] = differs
        elif row and costs[row, column] == costs[row - 1, column] + 1:
            row -= 1
        else:
            column -= 1
    return own_wrong, wanted_wrong, used


@kernel
def _moved(own: Array, start: int, size: int, place: int) -> Array:
    """A place inside the run, or just after it, counts among the words that are left."""
    place = min(place - size if place > start + size else place, len(own) - size)
    moved = np.empty_like(own)
    for at in range(len(own)):
        other = at if at < place else at - size
        moved[at] = own[start + at - place if place <= at < place + size else other + size * (other >= start)]
    return moved


@kernel
def _runs(own: Array, wanted: Array, own_wrong: Array, wanted_wrong: Array) -> list[tuple[int, int, int]]:
    """The start on each side, and the size, of each run that both have, with a wrong word on each side."""
    runs = []
    for start in range(len(own)):
        for match in range(max(0, start - _FARTHEST), min(len(wanted), start + _FARTHEST + 1)):
            helps_own = helps_wanted = False
            for size in range(1, min(_LONGEST, len(own) - start, len(wanted) - match) + 1):
                if own[start + size - 1] != wanted[match + size - 1]:
                    break
                helps_own |= own_wrong[start + size - 1]
                helps_wanted |= wanted_wrong[match + size - 1]
                if helps_own and helps_wanted:
                    runs.append((start, match, size))
    return runs


@kernel
def _best_shift(own: Array, wanted: Array, costs: Array, tried: int) -> tuple[int, int, Array, int]:
    """The distance before and after it, the shifted words, and the tries so far."""
    distance = _distance(own, wanted, costs)
    own_wrong, wanted_wrong, used = _path(own, wanted, costs)
    best = distance, 0, 0, 0
    for start, match, size in _runs(own, wanted, own_wrong, wanted_wrong):
        if start < used[match + 1] <= start + size:
            continue
        for at in range(match, match + size + 1):
            if at == match or used[at] != used[at - 1]:
                after = _distance(_moved(own, start, size, used[at]), wanted, costs)
                if (after, -size, start, used[at]) < best:
                    best = after, -size, start, used[at]
                tried += 1
        if tried >= _MOST_TRIED:
            return distance, distance, own, tried
    return distance, best[0], _moved(own, best[2], -best[1], best[3]), tried


@kernel
def _edits(own: Array, wanted: Array) -> int:
    """Makes the shift that saves most until none saves anything."""
    if not len(own) or not len(wanted):
        return len(own) + len(wanted)
    costs, shifts, tried = np.full((len(own) + 1, len(wanted) + 1), _OUTSIDE, np.int32), 0, 0
    for column in range(len(wanted) + 1):
        costs[0, column] = column
    while True:
        before, after, own, tried = _best_shift(own, wanted, costs, tried)
        if after == before:
            return shifts + before
        shifts += 1
