"""Our phrase-based model as Moses' text tables, with a moses.ini."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path

import numpy as np

from pipeline.arrays import Array, Rows, load_arrays
from pipeline.lm.vocabulary import MARKS
from pipeline.lm.write import write_respelt
from pipeline.smt.moses.weights import to_moses
from pipeline.smt.phrase.features import LM_SHARE
from pipeline.smt.table import BY_BLOCKS, ENTRIES_A_KEY, PhraseTable
from pipeline.text.classes import CLASSES
from pipeline.text.lines import stored_lines
from wrappers.moses.escaping import escape
from wrappers.moses.model import INI
from wrappers.moses.text_model import TextModel, write_ini

_KEYS_AT_ONCE = 20_000


def _spelt(rows: Rows, words: Array) -> list[str]:
    tokens, bounds = words[rows.values[rows.offsets[0] : rows.offsets[-1]]].tolist(), rows.offsets - rows.offsets[0]
    return [" ".join(tokens[start:stop]) for start, stop in pairwise(bounds.tolist())]


def _probabilities(logarithms: Array) -> list[str]:
    pattern = " ".join(["%.6g"] * logarithms.shape[1])
    return [pattern % tuple(row) for row in np.exp(logarithms.astype(float)).tolist()]


def _lines(folder: Path) -> Iterator[tuple[str, str]]:
    """Of the two tables. Moses has no classes, and so gets no pair with one."""
    table = load_arrays(folder, PhraseTable)
    words = np.array([*CLASSES, *map(escape, stored_lines(folder / "words.txt")[len(CLASSES) :])], object)
    for start in range(0, len(table.keys), _KEYS_AT_ONCE):
        bounds = table.entry_offsets[start : start + _KEYS_AT_ONCE + 1]
        entries = slice(bounds[0], bounds[-1])
        sources = _spelt(Rows(table.sources, table.source_offsets[start : start + _KEYS_AT_ONCE + 1]), words)
        targets = _spelt(Rows(table.targets, table.target_offsets[bounds[0] : bounds[-1] + 1]), words[table.unit_words])
        columns = (
            np.repeat(np.array(sources, object), np.diff(bounds)),
            targets,
            _probabilities(table.scores[entries]),
            _probabilities(table.orientations[entries]),
        )
        for source, target, scores, orientations in zip(*columns, strict=True):
            if "<" not in source:
                yield f"{source} ||| {target} ||| {scores} |||\n", f"{source} ||| {target} ||| {orientations}\n"


def export_model(
    out: Path, table: Path, lms: Mapping[str, Path], weights: dict[str, float], distortion_limit: int
) -> list[str]:
    """`lms` are the models of words. Returns the features that Moses lacks, whose weight goes to the first of those."""
    scores, settings = stored_lines(table / "scores.txt"), load_arrays(table, PhraseTable).settings
    left_out = [name for name in weights if name in ("class_lm", "joint_lm")]
    weights = weights | {"lm": weights["lm"] + LM_SHARE * sum(weights[name] for name in left_out)}
    model = TextModel(
        Path("phrase-table"),
        Path("reordering-table"),
        [Path(f"lm{number}.bin") for number in range(len(lms))],
        to_moses(weights, scores, list(lms)),
        distortion_limit,
        int(settings[ENTRIES_A_KEY]),
        bool(settings[BY_BLOCKS]),
    )
    with (out / "phrase-table").open("wb") as phrases, (out / "reordering-table").open("wb") as reordering:
        for phrase_line, reordering_line in _lines(table):
            phrases.write(phrase_line.encode())
            reordering.write(reordering_line.encode())
    for name, path in zip(model.language_models, lms.values(), strict=True):
        write_respelt(out / name, path, lambda word: word if word in MARKS else escape(word))
    write_ini(out / INI, model)
    return left_out
