"""TrainLM: a KenLM binary, lm.bin, from our estimator, from KenLM's programs or from the user's model."""

import shutil
from pathlib import Path

from pipeline.lm.arpa import read_arpa
from pipeline.lm.estimate import train_lm
from pipeline.lm.probing import is_binary
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.lm.write import write_probing
from pipeline.text.lines import Tokens, write_json
from pipeline.text.pieces import load_sentences
from wrappers import kenlm_programs
from wrappers.moses.escaping import escape

Texts = list[tuple[Path, str]]  # folders, with the side to read


def _sentences(texts: Texts, for_moses: bool) -> list[Tokens]:
    """Moses asks about escaped tokens, and knows nothing of our classes."""
    sentences = [tokens for folder, side in texts for tokens in load_sentences(folder, side) if tokens]
    return [list(map(escape, tokens)) for tokens in sentences] if for_moses else sentences


def embedded(out: Path, texts: Texts, order: int, arpa: bool = False, for_moses: bool = False) -> None:
    sentences = _sentences(texts, for_moses)
    ngrams = train_lm(sentences, out / "lm.bin", order, out / "lm.arpa" if arpa else None, classes=not for_moses)
    write_json(out / "report.json", {"sentences": len(sentences), "ngrams": ngrams})


def with_kenlm(
    out: Path, texts: Texts, order: int, folder: Path | None, memory: str, for_moses: bool, log: Path
) -> None:
    text, words = encode_for_lm(_sentences(texts, for_moses), classes=not for_moses)
    sentences = ([words[word] for word in text.row(line).tolist()] for line in range(text.size()))
    kenlm_programs.estimate(folder, sentences, out / "lm.arpa", log, order=order, memory=memory)
    kenlm_programs.build_binary(folder, out / "lm.arpa", out / "lm.bin", log)
    (out / "lm.arpa").unlink()


def from_file(out: Path, path: Path) -> None:
    if is_binary(path):
        shutil.copyfile(path, out / "lm.bin")
    else:
        write_probing(out / "lm.bin", *read_arpa(path))
