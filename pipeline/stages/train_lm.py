"""TrainLM: lm.bin, from our estimator, from KenLM's programs or from the user's model."""

import shutil
from pathlib import Path

import numpy as np

from pipeline.arrays import Rows
from pipeline.errors import InputError
from pipeline.lm.arpa import read_arpa
from pipeline.lm.clusters import cluster
from pipeline.lm.estimate import train_lm
from pipeline.lm.probing import is_binary
from pipeline.lm.query import CLASSES_FILE
from pipeline.lm.vocabulary import END, MARKS, encode_for_lm
from pipeline.lm.write import write_probing
from pipeline.text.lines import write_json, write_lines
from pipeline.text.pieces import stream_sentences
from wrappers import kenlm_programs
from wrappers.moses.escaping import escape

Texts = list[tuple[Path, str]]  # folders, with the side to read

WORD_CLASSES = 200
CLASS_ORDER, CLASS_PRUNE = 6, (0, 0, 0, 1)
LEAST_COUNT = 2  # of a word with a class of its own choosing


def _encoded(texts: Texts, for_moses: bool) -> tuple[Rows, list[str]]:
    """Moses asks about escaped tokens, and knows nothing of our classes."""
    sentences = (tokens for folder, side in texts for tokens in stream_sentences(folder, side) if tokens)
    if for_moses:
        return encode_for_lm((escape(" ".join(tokens)).split(" ") for tokens in sentences), classes=False)
    return encode_for_lm(sentences)


def embedded(
    out: Path,
    texts: Texts,
    order: int,
    prune: list[int] | None = None,
    arpa: bool = False,
    for_moses: bool = False,
    lossy: bool = False,
) -> None:
    text, words = _encoded(texts, for_moses)
    if not text.size():
        raise InputError("the text of this language model has only blank lines")
    ngrams = train_lm(text, words, out / "lm.bin", order, prune or [0], out / "lm.arpa" if arpa else None, lossy)
    report = {"sentences": text.size(), "ngrams": ngrams, "bytes": (out / "lm.bin").stat().st_size}
    write_json(out / "report.json", report)


def of_classes(out: Path, texts: Texts) -> None:
    """A model of word classes sees patterns where the words themselves are too rare."""
    text, words = _encoded(texts, for_moses=False)
    classes = cluster(text, len(words), WORD_CLASSES, END, LEAST_COUNT)
    names = [*MARKS, *map(str, range(WORD_CLASSES + 1))]
    ids = (classes + len(MARKS)).astype(np.int32)
    ngrams = train_lm(Rows(ids[text.values], text.offsets), names, out / "lm.bin", CLASS_ORDER, CLASS_PRUNE)
    write_lines(out / CLASSES_FILE, (f"{word}\t{number}" for word, number in zip(words, classes.tolist(), strict=True)))
    write_json(out / "report.json", {"sentences": text.size(), "ngrams": ngrams})


def with_kenlm(
    out: Path, texts: Texts, order: int, prune: list[int], folder: Path | None, memory: str, for_moses: bool, log: Path
) -> None:
    text, words = _encoded(texts, for_moses)
    sentences = ([words[word] for word in text.row(line).tolist()] for line in range(text.size()))
    kenlm_programs.estimate(folder, sentences, out / "lm.arpa", log, order=order, prune=prune, memory=memory)
    kenlm_programs.build_binary(folder, out / "lm.arpa", out / "lm.bin", log)
    (out / "lm.arpa").unlink()


def from_file(out: Path, path: Path) -> None:
    if is_binary(path):
        shutil.copyfile(path, out / "lm.bin")
    else:
        write_probing(out / "lm.bin", read_arpa(path))
