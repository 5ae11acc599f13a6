"""Forests from the user's own CoNLL-U and Penn bracket files.

A tree is found by the spelling of its sentence, so the file may hold any sentences in any order and tokenisation. The
first tree of a sentence is taken; a sentence with none has no parses.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from nltk import Tree

from pipeline.errors import InputError
from pipeline.outside_parsers.forests import Parses, collect, dependency_tree
from pipeline.outside_parsers.spelling import fit_to_tokens, spelling
from pipeline.syntax.brackets import read_brackets
from pipeline.syntax.conllu import read_conllu
from pipeline.syntax.forest import Forest, concatenate, from_trees, slice_forest


def forest_from_conllu(path: Path, sentences: Sequence[Sequence[str]], language: str = "en") -> Forest:
    wanted = set(map(spelling, sentences))
    trees = (
        dependency_tree(words, language)
        for words in _at_least_one(read_conllu(path), path)
        if spelling([word.form for word in words]) in wanted
    )
    return _look_up(trees, sentences)


def forest_from_brackets(path: Path, sentences: Sequence[Sequence[str]]) -> Forest:
    return _look_up(_at_least_one(read_brackets(path), path), sentences)


def _at_least_one[Entry](trees: Iterator[Entry], path: Path) -> Iterator[Entry]:
    first = next(trees, None)
    if first is None:
        raise InputError(f"{path}: holds no trees")
    return chain([first], trees)


def _look_up(trees: Iterable[Tree], sentences: Sequence[Sequence[str]]) -> Forest:
    """Packs the trees in the file's order, so that they need not all be held as nltk objects, and then sorts them."""
    waiting = defaultdict(list)
    for index, tokens in enumerate(sentences):
        if tokens and all(spelling([token]) for token in tokens):
            waiting[spelling(tokens)].append(index)
    rows: dict[int, int] = {}

    def matches() -> Iterator[Parses]:
        for tree in trees:
            for index in waiting.pop(spelling(tree.leaves()), []):
                rows[index] = len(rows)
                yield [(0.0, fit_to_tokens(tree, sentences[index]))]

    found, failed = collect(matches()), from_trees([[]])
    return concatenate(
        [slice_forest(found, rows[at], rows[at] + 1) if at in rows else failed for at in range(len(sentences))]
    )
