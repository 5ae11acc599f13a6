"""Train, for the embedded phrase-based engine."""

from pathlib import Path

from pipeline.smt.align.links import read_links
from pipeline.smt.phrase.train import train_table
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_sentences


def train(out: Path, source: Path, train: Path, links: Path, max_phrase_length: int, table_limit: int) -> None:
    corpus = load_sentences(source), load_sentences(train, "target"), read_links(links / "links.txt")
    write_json(out / "report.json", {"phrase_pairs": train_table(out, *corpus, max_phrase_length, table_limit)})
