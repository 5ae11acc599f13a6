"""Moves a treebank's tree onto the tokens that the pipeline would make of its sentence."""

import re
from itertools import groupby

from nltk import Tree

from pipeline.syntax.brackets import is_tag, phrase, tag_nodes
from pipeline.text.segment import UNSPACED, segment
from pipeline.text.width import normalise

_CLITIC = re.compile(r"n['’]t|['’](?:s|m|d|re|ve|ll)", re.IGNORECASE)
_MARK_TAGS = {".": ".", ",": ",", "(": "-LRB-", ")": "-RRB-", "[": "-LRB-", "]": "-RRB-", ":": ":", ";": ":"}
_TAGS_OF_JOINED = {"ADJP": "JJ", "QP": "CD", "NML": "NN", "PP": "JJ", "VP": "JJ"}


def _raw_text(leaves: list[Tree], language: str) -> str:
    """The sentence as it was probably typed. Only the joins that change the tokens matter."""
    if language in UNSPACED:
        return "".join(leaf[0] for leaf in leaves)
    text = leaves[0][0]
    for before, leaf in zip(leaves, leaves[1:], strict=False):
        hyphenated = any(node.label() == "HYPH" or node.label() == "SYM" and node[0] == "/" for node in (before, leaf))
        joined = hyphenated or _CLITIC.fullmatch(leaf[0]) or leaf[0] == "%" or (before[0], leaf[0]) == ("can", "not")
        text += leaf[0] if joined else f" {leaf[0]}"
    return text


def _length(text: str) -> int:
    return len("".join(normalise(text).split()))


def retokenise(tree: Tree, language: str) -> Tree | None:
    """None if the tokens do not spell the sentence.

    A token made of several words takes the place of the last one that is not a mark, and phrases left empty go.
    The pieces of a word that is cut become sisters.
    """
    leaves = tag_nodes(tree)
    tokens = segment(_raw_text(leaves, language), language)
    if tokens == [leaf[0] for leaf in leaves]:
        return tree
    owners = [index for index, leaf in enumerate(leaves) for _ in range(_length(leaf[0]))]
    if not tokens or len(owners) != sum(map(_length, tokens)):
        return None
    placed: dict[int, list[Tree]] = {id(leaf): [] for leaf in leaves}
    joined: set[int] = set()
    position = 0
    for token in tokens:
        covered = owners[position : position + _length(token)]
        position += len(covered)
        parts = [leaves[index] for index, _ in groupby(covered)]
        anchor = _anchor(parts)
        is_piece = len(token) < len(anchor[0])
        node = Tree(_MARK_TAGS.get(token, anchor.label()) if is_piece else anchor.label(), [token])
        placed[id(anchor)].append(node)
        if len(parts) > 1:
            joined.add(id(node))

    def rebuilt(node: Tree, parent: str) -> list[Tree]:
        if is_tag(node):
            return placed[id(node)]
        parts = [part for child in node for part in rebuilt(child, node.label())]
        if len(parts) == 1 and id(parts[0]) in joined and parent in ("NP", "NML") and node.label() in _TAGS_OF_JOINED:
            if node.label() != "NML" or not parts[0].label().startswith("NN"):
                parts[0].set_label(_TAGS_OF_JOINED[node.label()])
            return parts
        return phrase(node.label(), parts)

    return rebuilt(tree, "")[0]


def _anchor(parts: list[Tree]) -> Tree:
    """Which of the words in a token gives it its place and tag: 'did' in didn, 'p' in p-53, 'free' in lock-free."""
    minor = ("HYPH", "SYM", "CD", "RP", "IN", "AS", "DEG", "DEC", "P")
    if parts[-1].label() == "M" and len(parts) > 1:  # a Chinese numeral or determiner with its classifier
        return parts[-2]
    words = [part for part in parts if part.label() not in minor and part[0].lower() not in ("n't", "n’t", "not")]
    return (words or [part for part in parts if part.label() != "HYPH"] or parts)[-1]
