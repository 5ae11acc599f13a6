"""Builds a forest from a stream of trees, so that few of them are nltk objects at a time."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
from nltk import Tree

from pipeline.outside_parsers.spacy_labels import with_universal_labels
from pipeline.syntax.conllu import Word
from pipeline.syntax.dependencies import to_brackets
from pipeline.syntax.forest import Forest, concatenate, from_trees

Parses = list[tuple[float, Tree]]

_SENTENCES_AT_ONCE = 32


def collect(sentences: Iterable[Parses]) -> Forest:
    """Scores become the log of each tree's share of its list, as with the embedded parser."""
    shares = map(_as_shares, sentences)
    forests = []
    while batch := list(islice(shares, _SENTENCES_AT_ONCE)):
        forests.append(from_trees(batch))
    return concatenate(forests)


def _as_shares(parses: Parses) -> Parses:
    total = float(np.logaddexp.reduce([score for score, _ in parses]))
    return [(score - total, tree) for score, tree in parses]


def dependency_tree(words: Sequence[Word], language: str = "en") -> Tree:
    """Penn-style brackets for a tree with Universal Dependencies labels, or with those of spaCy's models."""
    return to_brackets(words if language == "zh" else with_universal_labels(words), language)
