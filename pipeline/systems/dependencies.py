"""Outside dependency parsers as parts, for tree combining."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from pipeline.arrays import Rows, offsets_of
from pipeline.outside_parsers.stand_ins import stand_ins
from pipeline.syntax.parser import MAX_LENGTH
from pipeline.text.lines import Tokens
from wrappers import spacy_nlp, stanza_nlp
from wrappers.in_process import DependencyRow

Governors = Callable[[list[Tokens]], Rows]


def _governors(parse: Callable[[list[Tokens]], Iterable[list[DependencyRow]]], language: str) -> Governors:
    def governors(sentences: list[Tokens]) -> Rows:
        heads = [[row[3] for row in rows] for rows in parse([stand_ins(tokens, language) for tokens in sentences])]
        return Rows(np.array([head for row in heads for head in row], np.int32), offsets_of(list(map(len, heads))))

    return governors


def spacy(model: str | Path, language: str) -> Governors:
    return _governors(lambda shown: spacy_nlp.parse_dependencies(model, shown, MAX_LENGTH), language)


def stanza(language: str, folder: Path | None, package: str) -> Governors:
    models = stanza_nlp.Models(language, folder, package)
    return _governors(lambda shown: stanza_nlp.parse_dependencies(models, shown, MAX_LENGTH), language)
