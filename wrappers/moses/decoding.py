"""Running `moses` or `moses2`, and reading their n-best lists."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wrappers.moses.escaping import unescaped_tokens
from wrappers.moses.markup import MarkedInput, Sentence, mark_up
from wrappers.moses.model import INI, Model, Tables, write_ini
from wrappers.moses.programs import Decoder, program
from wrappers.process import Command, failure, read_lines, run_lines


@dataclass(frozen=True)
class Translation:
    tokens: list[str]
    score: float
    features: dict[str, list[float]]


def decode(
    home: Path | None,
    model: Model,
    sentences: Sequence[Sentence],
    log: Path,
    *,
    n_best: int = 1,
    pop_limit: int = 1000,
    threads: int = 1,
) -> list[list[Translation]]:
    """For each sentence, from 1 to `n_best` distinct translations, best first. An empty sentence stays empty."""
    tables = Tables.load(model.folder)
    marked = mark_up(sentences, tables.hierarchical, tables.max_phrase_length)
    options: Command = ["-cube-pruning-pop-limit", pop_limit, "-threads", threads]
    with tempfile.TemporaryDirectory(prefix="hybridmt-") as folder:
        write_ini(model, Path(folder), marked.stand_ins)
        return run_decoder(home, tables.decoder, Path(folder, INI), marked, options, n_best, log)


def run_decoder(
    home: Path | None, decoder: Decoder, ini: Path, marked: MarkedInput, options: Command, n_best: int, log: Path
) -> list[list[Translation]]:
    """Decode marked-up lines in the folder of `ini`, against which Moses reads relative paths.

    A stand-in that the model has no rule for is copied as an unknown word, and replaced here.
    """
    lines, stand_ins, input_options = marked
    filled = [number for number, line in enumerate(lines) if line]
    lists: list[list[Translation]] = [[] if line else [Translation([], 0.0, {})] for line in lines]
    if not filled:
        return lists
    with tempfile.TemporaryDirectory(prefix="hybridmt-") as folder:
        listing = Path(folder, "n-best")
        command: Command = [program(home, decoder), "-f", ini.name, "-verbose", 0, *input_options, *options]
        listing_options: Command = ["-n-best-list", listing, n_best, *(["distinct"] if n_best > 1 else [])]
        run_lines(decoder, [*command, *listing_options], [lines[number] for number in filled], log, cwd=ini.parent)
        for line in read_lines(listing):
            position, text, features, score = line.split("|||")[:4]
            if stand_ins:
                text = " ".join(stand_ins.get(word, word) for word in text.split(" "))
            lists[filled[int(position)]].append(Translation(unescaped_tokens(text), float(score), _features(features)))
    if not all(lists):
        raise failure(decoder, f"found no translation of sentence {lists.index([]) + 1}", log)
    return [translations[:n_best] for translations in lists]  # moses2 writes one too many


def _features(text: str) -> dict[str, list[float]]:
    features: dict[str, list[float]] = {}
    values: list[float] = []
    for field in text.split():
        if field.endswith("="):
            values = features.setdefault(field[:-1], [])
        else:
            values.append(float(field))
    return features
