"""Translate and Preorder: one link of a system, applied to a split or to a shard."""

from pathlib import Path

from pipeline.arrays import load_arrays, offsets_of
from pipeline.shards import Places
from pipeline.syntax.forest import Forest
from pipeline.systems.link import Link
from pipeline.text.language import Language
from pipeline.text.pieces import join_texts, load_text, save_text


def apply_link(
    out: Path, link: Link, given: Path, parses: Path | None, target: Language | None = None, source: Path | None = None
) -> None:
    """With `target` and `source`, the raw lines are written too."""
    if (text := load_text(given)).counts:
        text = link.translate(text, load_arrays(parses, Forest) if parses else None)
    save_text(out, target.write(text, load_text(source)) if target and source else text)


def join(out: Path, source: Path, cut: Path, shards: list[Path]) -> None:
    texts, (owners, positions) = list(map(load_text, shards)), load_arrays(cut, Places).of_lines.T
    starts = offsets_of([len(text.counts) for text in texts])
    save_text(out, join_texts(texts).take((starts[owners] + positions).tolist()))
