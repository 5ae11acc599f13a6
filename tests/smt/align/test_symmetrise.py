import random
from itertools import product

import numpy as np
import pytest

from pipeline.arrays import Rows, offsets_of
from pipeline.errors import InputError
from pipeline.smt.align.symmetrise import grow_diag_final_and

SIZE = 8


def as_links(rows):
    values = np.array([link for row in rows for link in sorted(row)], np.int16).reshape(-1, 2)
    return Rows(values, offsets_of([len(row) for row in rows]))


def symmetrised(forward, backward):
    links = grow_diag_final_and(as_links(forward), as_links(backward))
    return [list(map(tuple, links.row(index).tolist())) for index in range(links.size())]


def by_the_book(forward, backward):
    chosen = forward & backward

    def unlinked(link):
        return [all(link[side] != other[side] for other in chosen) for side in (0, 1)]

    before = None
    while chosen != before:
        before = set(chosen)
        for source, target in product(range(SIZE), repeat=2):
            if (source, target) in chosen:
                for down, right in [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]:
                    neighbour = source + down, target + right
                    if neighbour in forward | backward and any(unlinked(neighbour)):
                        chosen.add(neighbour)
    for link in sorted(forward) + sorted(backward):
        if all(unlinked(link)):
            chosen.add(link)
    return sorted(chosen)


@pytest.mark.parametrize(
    ("forward", "backward", "expected"),
    [
        (set(), set(), []),
        ({(0, 0), (0, 1), (0, 2)}, {(0, 0)}, [(0, 0), (0, 1), (0, 2)]),  # grows along a run
        ({(0, 0), (0, 2)}, {(0, 0)}, [(0, 0)]),  # but not over a gap
        ({(0, 0), (1, 1), (0, 1)}, {(0, 0), (1, 1)}, [(0, 0), (1, 1)]),  # nor between two linked words
        ({(3, 5)}, {(3, 1), (6, 6)}, [(3, 5), (6, 6)]),  # the last step needs both words free
    ],
)
def test_small_cases(forward, backward, expected):
    assert symmetrised([forward], [backward]) == [expected]


def test_equals_the_naive_algorithm():
    rng = random.Random(0)
    cells = list(product(range(SIZE), repeat=2))
    forward, backward = ([set(rng.sample(cells, rng.randrange(20))) for _ in range(1000)] for _ in range(2))
    assert symmetrised(forward, backward) == list(map(by_the_book, forward, backward, strict=True))


def test_unequal_line_counts_are_refused():
    with pytest.raises(InputError, match="2 and 1 lines"):
        symmetrised([set(), set()], [set()])
