"""Parse: k-best trees for the pieces of a split, or of a shard."""

from pathlib import Path

import numpy as np

from pipeline.arrays import load_arrays, save_arrays
from pipeline.shards import Places, in_order
from pipeline.syntax.forest import Forest, Parser, best_parses, concatenate, from_trees, take_sentences
from pipeline.text.lines import Tokens, write_json
from pipeline.text.pieces import load_text


def parse(out: Path, parser: Parser, source: Path) -> None:
    pieces = load_text(source).pieces
    _save(out, parser(pieces) if pieces else from_trees([]), pieces)


def join(out: Path, source: Path, cut: Path, shards: list[Path]) -> None:
    """Only the best parses: what needs the others works on the shards."""
    forests = [best_parses(load_arrays(shard, Forest)) for shard in shards]
    forest = in_order(forests, load_arrays(cut, Places).of_pieces, take_sentences, concatenate)
    _save(out, forest, load_text(source).pieces)


def _save(out: Path, forest: Forest, pieces: list[Tokens]) -> None:
    save_arrays(out, forest)
    failed = sum(bool(pieces[index]) for index in np.flatnonzero(np.diff(forest.root_offsets) == 0))
    write_json(out / "report.json", {"sentences": len(pieces), "failed": failed})
