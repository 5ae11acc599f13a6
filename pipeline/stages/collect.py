"""Segment, before any other step: corpora in any format become plain text, a file for each split and language."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from pipeline.formats.content import as_lines
from pipeline.formats.kinds import MEMORIES
from pipeline.formats.units import read_units
from pipeline.text.corpus import read_side
from pipeline.text.held_out import hold_out
from pipeline.text.lines import MAX_LINE_LENGTH, write_json, write_lines
from pipeline.text.width import normalise

Row = Sequence[str]


def gather(
    corpora: list[dict[str, Any]], languages: list[str], held_out: list[str]
) -> tuple[dict[str, list[Row]], Counter[str]]:
    """The rows of `train` and of the sets that are held out, and how many units were skipped for each reason."""
    rows: list[Row | None] = []
    weights: list[int] = []
    latest: dict[str, tuple[str, int]] = {}
    skipped: Counter[str] = Counter()
    for corpus in corpora:
        if "sides" in corpus:
            rows += zip(*(read_side([side]) for side in corpus["sides"]), strict=True)
        else:
            units = read_units(corpus["path"], languages, corpus["format"], corpus["encoding"])
            for sides, date, fault in islice(units, corpus["first"]):
                row = as_lines(sides)
                if fault := fault or "too_long" * (max(map(len, row)) > MAX_LINE_LENGTH):
                    skipped[fault] += 1
                    continue
                rows.append(row)
                if corpus["format"] in MEMORIES:
                    new, source = (date, len(rows) - 1), normalise(row[0])
                    if old := latest.get(source):
                        rows[min(old, new)[1]] = None
                        skipped["replaced"] += 1
                    latest[source] = max(old or new, new)
        weights += [corpus["weight"]] * (len(rows) - len(weights))
    weighted = [row for row, weight in zip(rows, weights, strict=True) if row for _ in range(weight)]
    return hold_out(weighted, held_out) if held_out else {"train": weighted}, skipped


def collect(out: Path, corpora: list[dict[str, Any]], languages: list[str], held_out: list[str]) -> None:
    splits, skipped = gather(corpora, languages, held_out)
    for split, rows in splits.items():
        for side, language in enumerate(languages):
            write_lines(out / f"{split}.{language}", (row[side] for row in rows))
    write_json(
        out / "report.json", {"skipped": skipped, "collected": {name: len(rows) for name, rows in splits.items()}}
    )
