"""Train, for the chart decoder."""

from pathlib import Path

from pipeline.arrays import load_arrays
from pipeline.smt.align.links import read_links
from pipeline.smt.chart.extract import HIERO, TREES
from pipeline.smt.chart.spans import X, all_spans
from pipeline.smt.chart.train import train_grammar
from pipeline.syntax.forest import Forest
from pipeline.systems.trees import Trees
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_sentences, stream_sentences


def train(
    out: Path,
    source: Path,
    targets: list[tuple[Path, Path]],
    trees: tuple[Trees, Path] | None,
    longest: int,
    limit: int,
    joint_lm: bool,
) -> None:
    """Each target is its text and its links. `trees` come with their parses."""
    sentences = load_sentences(source)
    spans, labels = all_spans(len(sentences), longest), [X]
    if trees:
        spans, labels = trees[0].spans(sentences, load_arrays(trees[1], Forest))
    sides = [(stream_sentences(text, "target"), read_links(links / "links.txt")) for text, links in targets]
    size = train_grammar(out, sentences, sides, spans, labels, TREES if trees else HIERO, limit, joint_lm)
    write_json(out / "report.json", {"rules": size})
