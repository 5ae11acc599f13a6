"""Parse: k-best trees for the pieces of a split."""

from pathlib import Path

import numpy as np

from pipeline.arrays import save_arrays
from pipeline.systems.link import Parser
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_text


def parse(out: Path, parser: Parser, source: Path) -> None:
    pieces = load_text(source).pieces
    forest = parser(pieces)
    save_arrays(out, forest)
    failed = sum(bool(pieces[index]) for index in np.flatnonzero(np.diff(forest.root_offsets) == 0))
    write_json(out / "report.json", {"sentences": len(pieces), "failed": failed})
