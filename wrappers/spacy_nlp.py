"""Dependency parses from a spaCy model."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from wrappers.in_process import DependencyRow, Sentence, failing_as, library_version, parse_in_batches
from wrappers.process import ToolError
from wrappers.tool import Tool

_UNUSED = ["ner", "lemmatizer", "senter"]


def find(model: str | Path) -> Tool:
    """`model` is the name of an installed model, or a Path to a model's folder."""
    version = library_version("spacy")
    return Tool("spacy", version, tuple(sorted(path for path in _model_folder(model).rglob("*") if path.is_file())))


def parse_dependencies(
    model: str | Path, sentences: Sequence[Sentence], max_length: int
) -> Iterator[list[DependencyRow]]:
    """Each sentence's words, with the model's own relations and one root; none if it is empty or too long."""
    find(model)
    with failing_as(f"spaCy could not load the model {model}"):
        import spacy
        from spacy.tokens import Doc

        nlp = spacy.load(_model_folder(model), exclude=_UNUSED)

    def parse(batch: list[Sentence]) -> list[list[DependencyRow]]:
        # Marking every later word as no sentence start keeps the parser from cutting the line.
        texts = [Doc(nlp.vocab, list(tokens), sent_starts=[at == 0 for at in range(len(tokens))]) for tokens in batch]
        return [_rows(document, model) for document in nlp.pipe(texts)]

    return parse_in_batches("spaCy", parse, sentences, max_length)


def _rows(document: Any, model: str | Path) -> list[DependencyRow]:
    if not (document.has_annotation("DEP") and document.has_annotation("POS")):
        raise ToolError(f"The spaCy model {model} must give both dependencies and universal parts of speech")
    root = next(word.i for word in document if word.head == word)

    def arc(word: Any) -> tuple[int, str]:
        if word.head != word:
            return word.head.i, word.dep_
        return (-1, word.dep_) if word.i == root else (root, "dep")

    return [(word.text, word.pos_, word.tag_ or word.pos_, *arc(word)) for word in document]


def _model_folder(model: str | Path) -> Path:
    """The folder with config.cfg. In a model's package it lies one level down."""
    if isinstance(model, Path):
        folder = model
    elif model.isidentifier() and (package := find_spec(model)) and package.origin:
        folder = Path(package.origin).parent
    else:
        raise ToolError(f"The spaCy model {model} is not installed. Get it with: python -m spacy download {model}")
    for config in [folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))]:
        if config.is_file():
            return config.parent
    raise ToolError(f"{folder} holds no spaCy model (no config.cfg). Models are listed at https://spacy.io/models")
