"""Two systems side by side: from runs or from files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pipeline.errors import InputError, unknown
from pipeline.evaluate.metrics import score, tokenised_sides
from pipeline.evaluate.significance import METRICS, Bootstrap, Lines
from pipeline.evaluate.ter import ter
from pipeline.text.codes import language_of
from pipeline.text.lines import read_json, read_lines
from pipeline.workdir import SETS, read_model

_DIGITS = {"bleu": 2, "chrf": 2, "ribes": 4, "nist": 3, "ter": 2}


class Output(NamedTuple):
    name: str
    lines: list[str]
    sources: list[str] | None = None
    references: list[str] | None = None
    scoring: tuple[str, bool, bool] | None = None


def read_output(given: str, split: str) -> Output:
    """A file, a workdir for its selection, or WORKDIR:SYSTEM."""
    if Path(given).exists() and not Path(given).is_dir():
        return Output(given, list(read_lines(Path(given))))
    folder, system = (given, "selection") if Path(given).is_dir() else given.rpartition(":")[::2]
    if not folder:
        raise InputError(f"{given} is neither a file, nor a workdir, nor WORKDIR:SYSTEM")
    workdir, settings = Path(folder), read_model(Path(folder))["settings"]
    results = read_json(workdir / "results.json")
    if (split := split or results["set"]) not in (known := [results["set"], *results["sets"]]):
        raise InputError(f"{workdir}: {unknown('test set', split, known)}")
    if system not in (known := [*results["chosen"], "selection"]):
        raise InputError(f"{workdir}: {unknown('system', system, known)}")
    path = workdir / "output" / (split if split != results["set"] else "") / f"{system}.{settings['target']}"
    sides = (workdir / SETS / f"{split}.{settings[side]}" for side in ("source", "target"))
    sources, references = (list(read_lines(side)) if side.exists() else None for side in sides)
    scoring = language_of(settings["target"]), settings["pretokenized"], settings.get("scoring") == "wat"
    return Output(given, list(read_lines(path)), sources, references, scoring)


def further_scores(hypotheses: list[str], references: list[str], *scoring: Any) -> dict[str, float]:
    """NIST by nltk, and TER, on BLEU's tokens."""
    from nltk.translate.nist_score import corpus_nist

    own, wanted = tokenised_sides(hypotheses, references, *scoring)
    order = min(max(map(len, own)), 5) * any(wanted)  # nltk divides by the number of n-grams
    nist = corpus_nist([[tokens] for tokens in wanted], own, order) if order else 0.0
    return {"nist": nist, "ter": ter(own, wanted)}


def _agreed(what: str, values: dict[str, list[str] | None]) -> list[str] | None:
    known = [(name, lines) for name, lines in values.items() if lines is not None]
    for name, lines in known[1:]:
        if lines != known[0][1]:
            pairs = enumerate(zip(lines, known[0][1], strict=False), 1)
            line = next(
                (number for number, (own, other) in pairs if own != other), min(len(lines), len(known[0][1])) + 1
            )
            raise InputError(f"{known[0][0]} and {name} have different test sets: their {what} differ at line {line}")
    return known[0][1] if known else None


class Comparison:
    def __init__(self, outputs: list[Output], source: Path | None, reference: Path | None) -> None:
        def side(field: str, path: Path | None) -> list[str] | None:
            given = {str(path): list(read_lines(path))} if path else {}
            return _agreed(field, {output.name: getattr(output, field) for output in outputs} | given)

        self.outputs, self.sources, self.references = outputs, side("sources", source), side("references", reference)
        sizes = {output.name: len(output.lines) for output in outputs}
        sizes |= {
            name: len(own) for name, own in (("the source", self.sources), ("the reference", self.references)) if own
        }
        if len(set(sizes.values())) > 1:
            counts = ", ".join(f"{name} {size}" for name, size in sizes.items())
            raise InputError(f"these are of different test sets, as their numbers of lines differ: {counts}")

    def scoring(self, language: str, wat: bool | None) -> tuple[str, bool, bool]:
        known = next((output.scoring for output in self.outputs if output.scoring), ("", False, False))
        if not (language := language_of(language) or known[0]):
            raise InputError("name the language of the translations with --language, as it decides their tokens")
        if wat and language not in ("ja", "en", "ko"):
            raise InputError("WAT's scoring is for Japanese, English and Korean")
        return language, known[1] and not wat, known[2] if wat is None else wat

    def report(self, scoring: tuple[str, bool, bool], changed: int) -> Iterator[str]:
        if not self.references:
            raise InputError("there are no references to score against; name them with --reference")
        texts = [output.lines for output in self.outputs]
        scores: list[dict[str, Any]] = [
            score(own, self.references, *scoring) | further_scores(own, self.references, *scoring) for own in texts
        ]
        lines = Lines.of(texts, self.references, scoring)
        bootstrap = Bootstrap(lines)
        yield from (f"{letter}: {output.name}" for letter, output in zip("AB", self.outputs, strict=True))
        yield f"\n{'':6}{'A':>9}{'B':>9}{'B - A':>9}{'p':>8}"
        for metric, digits in _DIGITS.items():
            first, second = (own[metric] for own in scores)
            chance = f"{bootstrap.p_value(metric, 0, 1):8.3f}" if metric in METRICS else ""
            name = "chrF" if metric == "chrf" else metric.upper()
            yield f"{name:6}{first:9.{digits}f}{second:9.{digits}f}{second - first:+9.{digits}f}{chance}"
        differing = sum(map(str.__ne__, *texts, strict=True))
        yield f"\n{differing} of {len(texts[0])} lines differ. {scores[0]['signatures']['bleu']}"
        gains = np.subtract(*lines.sentence_bleu()[::-1])
        for title, sign in ("B gains most", 1), ("B loses most", -1):
            for line in (line for line in np.argsort(-sign * gains, kind="stable")[:changed] if sign * gains[line] > 0):
                yield f"\n{title}: line {line + 1}, {gains[line]:+.1f} BLEU"
                shown = zip(("source", "reference", "A", "B"), (self.sources, self.references, *texts), strict=True)
                yield from (f"  {name:10}{own[line]}" for name, own in shown if own)
