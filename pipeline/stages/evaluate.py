"""Evaluate: one system's scores on one split."""

from pathlib import Path

from pipeline.evaluate.metrics import score
from pipeline.glossary.binding import term_accuracy
from pipeline.glossary.terms import Glossary
from pipeline.text.corpus import CorpusFile, read_side
from pipeline.text.lines import stored_lines, write_json


def evaluate(
    out: Path,
    translation: Path,
    references: list[CorpusFile],
    scoring: tuple[str, bool, bool],
    terms: tuple[Path, Path] | None,
) -> None:
    """`terms` is the glossary and the source."""
    lines = stored_lines(translation / "text.raw")
    scores = score(lines, read_side(references), *scoring)
    if terms:
        scores |= term_accuracy(Glossary.load(terms[0]), stored_lines(terms[1] / "text.raw"), lines)
    write_json(out / "scores.json", scores)
