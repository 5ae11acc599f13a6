"""From tokens to a language model file."""

from collections.abc import Sequence
from pathlib import Path

from pipeline.lm import kneser_ney
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.lm.write import write_arpa, write_probing


def train_lm(
    sentences: Sequence[Sequence[str]], path: Path, order: int, arpa: Path | None = None, classes: bool = True
) -> list[int]:
    """Write the probing binary, and ARPA text if asked. Returns the number of n-grams of each order."""
    text, words = encode_for_lm(sentences, classes)
    levels = kneser_ney.estimate(text, len(words), order)
    write_probing(path, levels, words)
    if arpa:
        write_arpa(arpa, levels, words)
    return [len(level.suffix) for level in levels]
