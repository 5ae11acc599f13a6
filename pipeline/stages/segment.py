"""Segment: raw corpora to tokens."""

from collections import Counter
from pathlib import Path

from pipeline.errors import InputError
from pipeline.text.corpus import CorpusFile, fault, read_side
from pipeline.text.language import Language, learn_conventions, split_lines
from pipeline.text.lines import stored_lines, write_json, write_lines
from pipeline.text.pieces import Text, save_text
from pipeline.text.segment import Splitter
from pipeline.text.width import normalise

SIDES = ("text", "target")


def training_corpus(
    out: Path,
    files: list[list[CorpusFile]],
    languages: list[str],
    splitters: list[Splitter | None],
    pretokenized: bool,
    max_length: int,
    max_ratio: float,
) -> None:
    """The clean pairs, their line numbers in the corpus, and each side's conventions. Lists hold source and target."""
    lines = list(map(read_side, files))
    tokens = [split_lines(lines[side], languages[side], pretokenized, splitters[side]) for side in (0, 1)]
    faults = [fault(source, target, max_length, max_ratio) for source, target in zip(*tokens, strict=True)]
    kept = [number for number, reason in enumerate(faults) if not reason]
    dropped = {reason: Counter(faults)[reason] for reason in ("empty", "too_long", "length_ratio")}
    if not kept:
        raise InputError(f"{files[0][0]['path']}: no training pair is left after cleaning, which dropped {dropped}")
    for side, name in enumerate(SIDES):
        raw, sentences = [lines[side][number] for number in kept], [tokens[side][number] for number in kept]
        write_json(out / f"{name}.json", learn_conventions(raw, sentences, languages[side], pretokenized, side == 1))
        truecased = list(map(Language(out, name).truecase, sentences))
        save_text(out, Text(truecased, [1] * len(kept), raw), name)
    write_lines(out / "kept.txt", (str(number + 1) for number in kept))
    write_json(out / "report.json", {"lines": len(faults), "pairs": len(kept), "dropped": dropped})


def one_side(out: Path, files: list[CorpusFile], language: Language, train: Path | None = None) -> None:
    """Text to translate, references or monolingual text. Given `train`, counts the lines that are in its source."""
    text = language.read(read_side(files))
    save_text(out, text)
    if train:
        known = set(map(normalise, stored_lines(train / "text.raw")))
        repeated = sum(normalise(line) in known for line in text.lines)
        write_json(out / "report.json", {"lines": len(text.lines), "also_in_train": repeated})
