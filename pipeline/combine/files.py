"""Selection among output files from any engines."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from pipeline.combine.rerank import Reranker
from pipeline.combine.select_by_rerank import Selector
from pipeline.combine.tuning import tune_reranking
from pipeline.errors import InputError
from pipeline.evaluate.metrics import bleu_tokens
from pipeline.lm.estimate import train_lm
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.smt.word_pairs import save_word_pairs
from pipeline.text.language import Language, learn_conventions, split_lines
from pipeline.text.lines import read_lines, write_json
from pipeline.text.pieces import Text
from pipeline.translator import Translator

_ORDER = 3  # of the model of the outputs themselves


class Files(NamedTuple):
    outputs: Sequence[Path]
    source: Path | None = None
    reference: Path | None = None

    def read(self) -> dict[Path, list[str]]:
        lines = {path: list(read_lines(path)) for path in filter(None, [*self.outputs, self.source, self.reference])}
        if len(set(map(len, lines.values()))) > 1:
            raise InputError(
                "the numbers of lines differ: " + ", ".join(f"{path} {len(own)}" for path, own in lines.items())
            )
        return lines


def _from_outputs(folder: Path, code: str, lines: list[str]) -> tuple[Language, Reranker]:
    """With no trained model, the outputs themselves say how the language is written."""
    sentences = split_lines(lines, code, False, None)
    filled = (
        [line for line, own in zip(lines, sentences, strict=True) if own] or ["."],
        list(filter(None, sentences)) or [["."]],
    )
    write_json(folder / "target.json", learn_conventions(*filled, code, False, True))
    target = Language(folder, "target")
    train_lm(*encode_for_lm(map(target.truecase, filled[1])), folder / "lm.bin", _ORDER)
    save_word_pairs(folder, [], [], None)
    return target, Reranker({"lm": folder}, folder)


def combine(files: Files, dev: Files | None, model: Path | None, code: str) -> tuple[list[str], float | None]:
    """The combined lines, and with `dev` the gain in cross-validation there."""
    lines = files.read() | (dev.read() if dev else {})
    if not lines[files.outputs[0]]:
        return [], None
    with TemporaryDirectory() as scratch:
        source_language = None
        if model:
            translator = Translator(model)
            source_language, target = translator.part("source"), translator.part("target")
            if not (reranker := getattr(translator.part("selector"), "reranker", None)):
                raise InputError(f"{model} was not run with two systems or more and `selection: rerank`; leave it out")
        else:
            outputs = chain(*(lines[path] for path in (*files.outputs, *(dev.outputs if dev else ()))))
            target, reranker = _from_outputs(Path(scratch), code, list(outputs))

        def texts(own: Files) -> tuple[Text, dict[str, Text]]:
            outputs = {str(number): target.read(lines[path]) for number, path in enumerate(own.outputs, 1)}
            if source_language and own.source:
                return source_language.read(lines[own.source]), outputs
            return Text(
                [[] for _ in outputs["1"].pieces], outputs["1"].counts, [""] * len(outputs["1"].counts)
            ), outputs

        report: dict[str, Any] = {"weights": None, "always": "", "cross_validated_gain": None}
        if dev and dev.reference:
            split = cache(partial(bleu_tokens, language=target.code, pretokenized=target.pretokenized))
            report = tune_reranking(reranker, *texts(dev), target.read(lines[dev.reference]).joined(), split)
        choice = Selector(reranker, target, report["weights"], report["always"] or "").choose(*texts(files), None)
        return list(choice.text.lines), report["cross_validated_gain"]
