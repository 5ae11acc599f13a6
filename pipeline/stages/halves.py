"""The training-data simulation of Zhou et al. (2017): each half of the corpus is translated by the other's systems."""

import shutil
import zlib
from itertools import compress, count
from pathlib import Path

from pipeline.errors import InputError
from pipeline.text.lines import stored_lines, write_lines
from pipeline.text.pieces import Text, load_sentences, load_text, save_text


def _halves(train: Path) -> list[int]:
    """By a hash of the source, so that equal sources are in one half."""
    return [zlib.crc32(" ".join(tokens).encode()) >> 16 & 1 for tokens in load_sentences(train)]


def half(out: Path, train: Path, number: int) -> None:
    """A folder like that of the whole."""
    inside = [own == number for own in _halves(train)]
    if not any(inside):
        raise InputError("the training corpus has too few distinct sources to be cut in two")
    for side in "text", "target":
        save_text(out, load_text(train, side).take(list(compress(count(), inside))), side)
        shutil.copy(train / f"{side}.json", out)
    shutil.copy(train / "report.json", out)
    write_lines(out / "kept.txt", compress(stored_lines(train / "kept.txt"), inside))


def join(out: Path, train: Path, translations: list[Path]) -> None:
    """The translations of the two halves, in the order of the whole."""
    sentences = [iter(load_sentences(folder)) for folder in translations]
    joined = [next(sentences[number]) for number in _halves(train)]
    save_text(out, Text(joined, [1] * len(joined)))
