"""Evaluate: one system's scores on one split."""

from pathlib import Path

from pipeline.evaluate.metrics import score
from pipeline.text.corpus import CorpusFile, read_side
from pipeline.text.lines import stored_lines, write_json


def evaluate(out: Path, translation: Path, references: list[CorpusFile], language: str, pretokenized: bool) -> None:
    lines = stored_lines(translation / "text.raw")
    write_json(out / "scores.json", score(lines, read_side(references), language, pretokenized))
