"""A text cut into shards by the content of its lines, and the shards' results put back in the text's order."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, ranges
from pipeline.parallel import map_blocks
from pipeline.text.pieces import Text

_BLOCK = 20_000


class Places(NamedTuple):
    """Each row is a shard, and a position in it."""

    of_lines: Array
    of_pieces: Array


def _keys(text: Text) -> Iterator[bytes]:
    for line, pieces in zip(text.lines, text.by_line(), strict=True):
        yield hashlib.blake2b(repr((line, pieces)).encode(), digest_size=16).digest()


def cut_text(text: Text, count: int, done: Text | None) -> tuple[list[list[int]], Places]:
    """The lines of each shard. Equal lines are there once, and those of `done` not at all: it is one more shard."""
    shards, sizes, rows = [list[int]() for _ in range(count)], [0] * count, []
    starts = enumerate(accumulate(done.counts if done else [], initial=0))
    known = {key: (count, *start) for key, start in zip(_keys(done), starts, strict=False)} if done else {}
    for line, key in enumerate(_keys(text)):
        if key not in known:
            number = int.from_bytes(key) % count
            known[key] = number, len(shards[number]), sizes[number]
            shards[number].append(line)
            sizes[number] += text.counts[line]
        rows.append(known[key])
    places, counts = np.array(rows, np.int64).reshape(-1, 3), np.array(text.counts, np.int64)
    pieces = np.repeat(places[:, 0], counts), ranges(places[:, 2], counts).values
    return shards, Places(places[:, :2], np.stack(pieces, 1))


def in_order[Result](
    shards: Sequence[Result],
    places: Array,
    take: Callable[[Result, Array], Result],
    join: Callable[[list[Result]], Result],
) -> Result:
    """It goes by blocks, as taking needs several times the memory of what is taken."""

    def block(start: int, stop: int) -> Result:
        owners, positions = places[start:stop].T
        by_shard = join([take(shard, positions[owners == number]) for number, shard in enumerate(shards)])
        return take(by_shard, np.argsort(np.argsort(owners, kind="stable")))

    return join(list(map_blocks(block, len(places), _BLOCK)) or [block(0, 0)])
