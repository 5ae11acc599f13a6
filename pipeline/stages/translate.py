"""Translate and Preorder: one link of a system, applied to one split."""

from pathlib import Path

from pipeline.arrays import load_arrays
from pipeline.syntax.forest import Forest
from pipeline.systems.link import Link
from pipeline.text.language import Language
from pipeline.text.pieces import load_text, save_text


def apply_link(
    out: Path, link: Link, given: Path, parses: Path | None, target: Language | None = None, source: Path | None = None
) -> None:
    """With `target` and `source`, the raw lines are written too."""
    text = link.translate(load_text(given), load_arrays(parses, Forest) if parses else None)
    save_text(out, target.write(text, load_text(source)) if target and source else text)
