"""Train, for selection and the report: how often each source and target word are linked."""

from pathlib import Path

from pipeline.smt.align.links import read_links
from pipeline.smt.word_pairs import save_word_pairs
from pipeline.text.pieces import stream_sentences


def count(out: Path, train: Path, links: Path | None) -> None:
    linked = read_links(links / "links.txt") if links else None
    save_word_pairs(out, stream_sentences(train), stream_sentences(train, "target"), linked)
