"""Matches another tokenisation of a sentence with ours, letter by letter."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from nltk import Tree

from pipeline.syntax.brackets import is_tag, phrase, tag_nodes
from pipeline.text.spans import span_kind
from pipeline.text.width import normalise

# Parsers respell brackets and quotes. Each form of a mark becomes the same letters, however it is cut into tokens.
_MARKS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}", " ": ""}
_MARKS |= dict.fromkeys("`‘’", "'") | dict.fromkeys('"“”', "''")
_MARK = re.compile("|".join(_MARKS))
_SPAN_TAGS = {"number": "CD", "code": "NN"}


@lru_cache(maxsize=1 << 16)
def _letters(word: str) -> str:
    return _MARK.sub(lambda match: _MARKS[match[0]], normalise(word).casefold())


def spelling(words: Iterable[str]) -> str:
    """The text without its spaces and case."""
    return "".join(map(_letters, words))


def fit_to_tokens(tree: Tree, tokens: Sequence[str]) -> Tree:
    """The tree over `tokens`, which must have its spelling and at least one letter each.

    A token made of several words takes the place of the longest, or of the last of those; phrases left empty go.
    """
    leaves = tag_nodes(tree)
    owners = [leaf for leaf in leaves for _ in _letters(leaf[0])]
    placed = defaultdict(list)
    position = 0
    for token in tokens:
        covered = owners[position : position + len(_letters(token))]
        position += len(covered)
        shares = Counter(map(id, covered))
        anchor = max(reversed(covered), key=lambda leaf: shares[id(leaf)])
        joined_kind = span_kind(token) if len(shares) > 1 else None
        placed[id(anchor)].append(Tree(_SPAN_TAGS[joined_kind] if joined_kind else anchor.label(), [token]))

    def rebuilt(node: Tree) -> list[Tree]:
        if is_tag(node):
            return placed[id(node)]
        return phrase(node.label(), [part for child in node for part in rebuilt(child)])

    return rebuilt(tree)[0]
