"""Train, for RBMT: rules and dictionaries, and the terms of the training corpus, built into an engine."""

from pathlib import Path
from typing import Any

from pipeline.dictionary.compiled import open_compiled
from pipeline.dictionary.patterns import Pattern
from pipeline.preorder.rules import RuleSet
from pipeline.rbmt.build import build_engine
from pipeline.rbmt.terms import Corpus
from pipeline.text.lines import write_json


def build(
    out: Path,
    pair: list[str],
    rules: dict[str, Any],
    shipped: list[Path],
    dictionaries: list[tuple[Path, int]],
    corpus: tuple[Path, Path | None, Path] | None,
    patterns: list[Pattern],
    domain: str,
    terms: bool,
) -> None:
    """`corpus` is the training text, its parses and its links."""
    given = open_compiled(dictionaries), Corpus.load(*corpus) if corpus else None, patterns, domain, terms
    write_json(out / "report.json", build_engine(out, pair, RuleSet.from_json(rules), shipped, *given))
