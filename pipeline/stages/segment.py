"""Segment: raw corpora to tokens."""

import shutil
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

from pipeline.errors import InputError
from pipeline.text.corpus import CorpusFile, fault, read_side
from pipeline.text.held_out import likeness
from pipeline.text.language import Language, learn_conventions, split_lines
from pipeline.text.lines import Tokens, stored_lines, write_json, write_lines
from pipeline.text.pieces import Text, save_text, stream_sentences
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
    earlier: Path | None = None,
) -> None:
    """The clean pairs, their line numbers in the corpus, and each side's conventions, or those of an `earlier` run.

    Lists hold source and target.
    """
    lines = list(map(read_side, files))
    tokens = [split_lines(lines[side], languages[side], pretokenized, splitters[side]) for side in (0, 1)]
    faults = [fault(source, target, max_length, max_ratio) for source, target in zip(*tokens, strict=True)]
    kept = [number for number, reason in enumerate(faults) if not reason]
    dropped = {reason: Counter(faults)[reason] for reason in ("empty", "too_long", "length_ratio")}
    if not kept:
        raise InputError(f"{files[0][0]['path']}: no training pair is left after cleaning, which dropped {dropped}")
    for side, name in enumerate(SIDES):
        raw, sentences = [lines[side][number] for number in kept], [tokens[side][number] for number in kept]
        _save_side(out, name, raw, sentences, languages[side], pretokenized, earlier)
    write_lines(out / "kept.txt", (str(number + 1) for number in kept))
    report: dict[str, object] = {"lines": len(faults), "pairs": len(kept), "dropped": dropped}
    if earlier:
        old, new = (
            Counter(zip(*(stored_lines(at / f"{name}.raw") for name in SIDES), strict=True)) for at in (earlier, out)
        )
        report |= {"new_pairs": (new - old).total(), "gone_pairs": (old - new).total()}
    write_json(out / "report.json", report)


def second_target(
    out: Path,
    train: Path,
    files: list[CorpusFile],
    language: str,
    pretokenized: bool,
    max_length: int,
    max_ratio: float,
    earlier: Path | None = None,
) -> None:
    """A further translation of the clean pairs. One that is unfit is left empty, and so gives no rules."""
    lines = read_side(files)
    raw = [lines[int(number) - 1] for number in stored_lines(train / "kept.txt")]
    pairs = zip(stream_sentences(train), split_lines(raw, language, pretokenized, None), strict=True)
    sentences = [[] if fault(source, target, max_length, max_ratio) else target for source, target in pairs]
    if not any(sentences):
        raise InputError(f"{files[0]['path']}: no line is left after cleaning")
    _save_side(out, "target", raw, sentences, language, pretokenized, earlier)
    write_json(out / "report.json", {"dropped_lines": sentences.count([])})


def _save_side(
    out: Path,
    name: str,
    raw: list[str],
    sentences: list[Tokens],
    language: str,
    pretokenized: bool,
    earlier: Path | None,
) -> None:
    if earlier:
        shutil.copy(earlier / f"{name}.json", out)
    else:
        filled = list(compress(raw, sentences)), list(filter(None, sentences))
        write_json(out / f"{name}.json", learn_conventions(*filled, language, pretokenized, name == "target"))
    save_text(out, Text(list(map(Language(out, name).truecase, sentences)), [1] * len(raw), raw), name)


def one_side(
    out: Path,
    files: list[CorpusFile],
    language: Language,
    train: Path | None = None,
    without: Sequence[CorpusFile] = (),
) -> None:
    """Text to translate, references or monolingual text. Given `train`, counts the lines that are in its source."""
    lines = read_side(files)
    if held_out := set(map(likeness, read_side(without))):
        lines = [line for line in lines if likeness(line) not in held_out]
    text = language.read(lines)
    save_text(out, text)
    if train:
        known = set(map(normalise, stored_lines(train / "text.raw")))
        repeated = sum(normalise(line) in known for line in text.lines)
        write_json(out / "report.json", {"lines": len(text.lines), "also_in_train": repeated})
