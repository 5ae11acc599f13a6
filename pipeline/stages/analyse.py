"""Evaluate, for the report: one test set with all its translations."""

from pathlib import Path
from typing import Any

from pipeline.arrays import load_arrays
from pipeline.evaluate.significance import Lines
from pipeline.report import analysis
from pipeline.smt.word_pairs import WordPairs
from pipeline.syntax.forest import Forest
from pipeline.text.corpus import CorpusFile, read_side
from pipeline.text.lines import stored_lines, write_json, write_lines
from pipeline.text.pieces import load_text


def analyse(
    out: Path,
    source: Path,
    references: list[CorpusFile] | None,
    outputs: dict[str, Path],
    word_pairs: Path,
    parses: Path | None,
    scoring: list[Any],
) -> None:
    """The last output is selection."""
    given, texts, pairs = (
        load_text(source),
        {name: load_text(at) for name, at in outputs.items()},
        WordPairs(word_pairs),
    )
    names, rows = list(texts), analysis.sentences(given, texts, pairs, load_arrays(parses, Forest) if parses else None)
    for row, choice in zip(rows, stored_lines(outputs[names[-1]] / "choices.tsv")[1:], strict=False):
        row["chosen"] = choice.split("\t")[0]
    found = analysis.word_lists(names, rows, given, pairs)
    if references:
        write_lines(out / "references.txt", wanted := read_side(references))
        lines = Lines.of([text.lines for text in texts.values()], wanted, scoring)
        found |= analysis.statistics(names, lines, list(map(len, given.joined())))
        for row, reference, scores in zip(rows, wanted, lines.sentence_bleu().T.round(1).tolist(), strict=False):
            row |= {"reference": reference, "bleu": scores}
    write_json(out / "analysis.json", found)
    write_lines(out / "sentences.json", [analysis.as_script_data({"systems": names, "rows": rows})])
