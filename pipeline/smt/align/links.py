"""Word links, and their text form (Pharaoh): a line per sentence pair, such as `0-0 1-2`.

Links are Rows whose values are int16 of shape (links, 2): source position, then target position, sorted within a row.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from pipeline.arrays import Array, Rows, join_rows, offsets_of
from pipeline.errors import InputError
from pipeline.text.lines import read_lines, write_lines

MAX_POSITION = np.iinfo(np.int16).max

_LINE = re.compile(r"\s*+(?:\d{1,9}-\d{1,9}(?:\s++|$))*+", re.ASCII)
_BATCH = 20_000  # lines converted at a time


def join_links(parts: Iterable[Rows]) -> Rows:
    return join_rows([Rows(np.empty((0, 2), np.int16), np.zeros(1, np.int64)), *parts])


def in_corpus(links: Rows, side: int, offsets: Array) -> Array:
    """Each link's position among all tokens of the source (0) or the target (1), whose sentences have `offsets`."""
    return links.values[:, side] + np.repeat(offsets[:-1].astype(np.int32), np.diff(links.offsets))


def read_links(path: Path) -> Rows:
    """Links may stand in any order; one that is repeated counts once."""
    lines = read_lines(path)
    parts: list[Rows] = []
    while batch := list(islice(lines, _BATCH)):
        parts.append(_parse(batch, path, first_line=len(parts) * _BATCH + 1))
    return join_links(parts)


def _parse(lines: list[str], path: Path, first_line: int) -> Rows:
    for number, line in enumerate(lines, first_line):
        if not _LINE.fullmatch(line):
            raise InputError(f"{path}:{number}: not word links; expected source-target positions, as in '0-0 1-2'")
    rows = np.repeat(np.arange(len(lines)), [line.count("-") for line in lines])
    pairs = np.fromstring(" ".join(lines).replace("-", " ").strip(), np.int64, sep=" ").reshape(-1, 2)
    if pairs.max(initial=0) > MAX_POSITION:
        number = first_line + rows[pairs.max(axis=1).argmax()]
        raise InputError(f"{path}:{number}: a word position is over {MAX_POSITION:,}")
    keys = np.sort(rows << 32 | _packed(pairs))
    keys = keys[np.diff(keys, prepend=-1) > 0]
    values = np.stack([keys >> 16 & 0xFFFF, keys & 0xFFFF], axis=1).astype(np.int16)
    return Rows(values, offsets_of(np.bincount(keys >> 32, minlength=len(lines))))


def write_links(path: Path, links: Rows) -> None:
    write_lines(path, _formatted(links))


def _formatted(links: Rows) -> Iterator[str]:
    for start in range(0, links.size(), _BATCH):
        offsets = links.offsets[start : start + _BATCH + 1]
        distinct, which = np.unique(_packed(links.values[offsets[0] : offsets[-1]]), return_inverse=True)
        texts = np.array([f"{key >> 16}-{key & 0xFFFF}" for key in distinct.tolist()], object)[which].tolist()
        yield from (" ".join(texts[first:last]) for first, last in pairwise((offsets - offsets[0]).tolist()))


def _packed(pairs: Array) -> Array:
    return pairs[:, 0].astype(np.int64) << 16 | pairs[:, 1]
