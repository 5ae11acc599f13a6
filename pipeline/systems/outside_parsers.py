"""Outside parsers as parts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pipeline.outside_parsers import files, models
from pipeline.syntax.forest import Forest, Parser
from pipeline.syntax.long_sentences import parse_by_clauses
from pipeline.syntax.parser import MAX_LENGTH
from wrappers.stanza_nlp import Models


def _of_any_length(parse: Callable[..., Forest], *arguments: object, **settings: object) -> Parser:
    return partial(parse_by_clauses, partial(parse, *arguments, **settings), MAX_LENGTH)


def berkeley(jar: Path, grammar: Path, language: str, kbest: int, log: Path) -> Parser:
    return _of_any_length(
        models.parse_with_berkeley, jar, grammar / "grammar.gr", language=language, kbest=kbest, log=log
    )


def stanza(language: str, folder: Path | None, package: str, trees: str, kbest: int) -> Parser:
    if trees == "dependency":
        return _of_any_length(models.parse_with_stanza_dependencies, Models(language, folder, package))
    return _of_any_length(models.parse_with_stanza_constituents, Models(language, folder, package), kbest=kbest)


def spacy(model: str | Path, language: str) -> Parser:
    return _of_any_length(models.parse_with_spacy, model, language=language)


def tree_file(trees: Path, name: str, format: str, language: str = "en") -> Parser:
    if format == "conllu":
        return partial(files.forest_from_conllu, trees / name, language=language)
    return partial(files.forest_from_brackets, trees / name)
