"""Align, in an update: a pair whose tokens are unchanged keeps its links."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from pipeline.smt.align.additions import align_additions
from pipeline.smt.align.links import read_links
from pipeline.stages.align import save_links
from pipeline.text.pieces import stream_sentences


def _keys(source: Path, train: Path) -> Iterator[bytes]:
    for pair in zip(stream_sentences(source), stream_sentences(train, "target"), strict=True):
        yield hashlib.blake2b("\n".join(map(" ".join, pair)).encode(), digest_size=16).digest()


def additions(out: Path, source: Path, train: Path, earlier: list[Path]) -> None:
    """`earlier` has the source, the corpus and the links of the run that is updated."""
    old_source, old_train, old_links = earlier
    rows = {key: row for row, key in enumerate(_keys(old_source, old_train))}
    places = np.array([rows.get(key, -1) for key in _keys(source, train)])
    sides = stream_sentences(source), stream_sentences(train, "target")
    save_links(out, align_additions(*sides, read_links(old_links / "links.txt"), places))
