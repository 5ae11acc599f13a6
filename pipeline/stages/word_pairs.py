"""Train, for selection and the report: how often each source and target word are linked."""

from pathlib import Path

import numpy as np

from pipeline.arrays import Rows
from pipeline.smt.align.links import join_links, read_links
from pipeline.smt.word_pairs import save_word_pairs
from pipeline.text.pieces import load_sentences, stream_sentences


def count(out: Path, train: Path, links: Path | None) -> None:
    """Without links, only the words are counted."""
    source = load_sentences(train)
    linked = read_links(links / "links.txt") if links else Rows(join_links([]).values, np.zeros(len(source) + 1, int))
    save_word_pairs(out, source, stream_sentences(train, "target"), linked)
