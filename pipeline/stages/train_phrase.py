"""Train, for the embedded phrase-based engine."""

from pathlib import Path

from pipeline.smt.align.links import read_links
from pipeline.smt.phrase.train import train_table
from pipeline.text.lines import write_json
from pipeline.text.pieces import stream_sentences


def train(
    out: Path, source: Path, train: Path, links: Path, longest: int, limit: int, as_moses: bool, joint_lm: bool
) -> None:
    corpus = stream_sentences(source), stream_sentences(train, "target"), read_links(links / "links.txt")
    write_json(out / "report.json", {"phrase_pairs": train_table(out, *corpus, longest, limit, as_moses, joint_lm)})
