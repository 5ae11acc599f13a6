"""Train, for RBMT: rules and dictionaries, and the terms of the training corpus, built into an engine."""

from pathlib import Path
from typing import Any

from pipeline.arrays import load_arrays
from pipeline.preorder.rules import RuleSet
from pipeline.rbmt.build import build_engine
from pipeline.smt.align.links import read_links
from pipeline.syntax.forest import Forest
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_sentences


def build(
    out: Path,
    source: str,
    target: str,
    rules: dict[str, Any],
    shipped: list[Path],
    user: list[tuple[Path, str]],
    terms_from: tuple[Path, Path, Path] | None,
) -> None:
    """`terms_from` is the training corpus, its parses and its links."""
    corpus = None
    if terms_from:
        train, parses, links = terms_from
        sides = load_sentences(train), load_sentences(train, "target")
        corpus = *sides, load_arrays(parses, Forest), read_links(links / "links.txt")
    write_json(out / "report.json", build_engine(out, source, target, RuleSet.from_json(rules), shipped, user, corpus))
