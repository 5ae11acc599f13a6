"""Reads Penn-style bracket files into plain trees: no function tags, no traces, ROOT on top."""

import re
from collections.abc import Iterator
from pathlib import Path

from nltk import Tree

from pipeline.errors import InputError
from pipeline.syntax.forest import ROOT
from pipeline.text.lines import read_lines

MAX_DEPTH = 150

_PIECE = re.compile(r"[()]|[^ \t()]+")
_FUNCTION_TAGS = re.compile(r"(?<=[A-Z])[-=].*")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "``": '"', "''": '"'}
_ESCAPE = re.compile("|".join(_ESCAPES))
_WRAPPERS = frozenset(["", ROOT, "TOP", "TITLE", "HEADING", "CAPTION"])
_PENN_NAMES = {"CIT": "PRN", "NX": "NML"}


def is_tag(tree: Tree) -> bool:
    return isinstance(tree[0], str)


def tag_nodes(tree: Tree) -> list[Tree]:
    return [tree] if is_tag(tree) else [node for child in tree for node in tag_nodes(child)]


def read_brackets(path: Path) -> Iterator[Tree]:
    """The trees of a file; each may take any number of lines. One that holds only traces is left out."""
    open_nodes: list[Tree] = []
    first_line = 0
    previous = ""
    for number, line in enumerate(read_lines(path), 1):
        for piece in _PIECE.findall(line):
            if fault := _fault(piece, previous, open_nodes):
                begun = f" (the tree starts on line {first_line})" if open_nodes and first_line < number else ""
                raise InputError(f"{path}:{number}: {fault}{begun}")
            if piece == "(":
                first_line = first_line if open_nodes else number
                open_nodes.append(Tree("", []))
            elif piece == ")":
                node = open_nodes.pop()
                if open_nodes:
                    open_nodes[-1].append(node)
                elif parts := _plain(node):
                    yield Tree(ROOT, parts if len(parts) == 1 else [Tree("FRAG", parts)])
            elif previous == "(":
                open_nodes[-1].set_label(piece)
            else:  # a few words have spaces in them
                open_nodes[-1][:] = [" ".join([*open_nodes[-1], piece])]
            previous = piece
    if open_nodes:
        raise InputError(f"{path}:{first_line}: a bracket of this tree is never closed")


def _fault(piece: str, previous: str, open_nodes: list[Tree]) -> str | None:
    """Why the piece cannot come next, if it cannot."""
    if not open_nodes:
        return None if piece == "(" else "')' closes nothing" if piece == ")" else f"'{piece}' is outside any bracket"
    node = open_nodes[-1]
    if piece == ")":
        return None if node else f"'({node.label()})' is empty"
    if node and is_tag(node) == (piece == "("):
        return f"a word under '{node.label()}' has no tag of its own"
    if len(open_nodes) > 1 and (previous, piece) in (("(", "("), ("(", ROOT)):
        return "a new tree starts here, but a bracket of the one before is never closed"
    return f"the tree is over {MAX_DEPTH} brackets deep" if len(open_nodes) > MAX_DEPTH else None


def _plain(node: Tree) -> list[Tree]:
    if is_tag(node):
        return (
            []
            if node.label() == "-NONE-"
            else [Tree(node.label(), [_ESCAPE.sub(lambda match: _ESCAPES[match[0]], node[0])])]
        )
    label = _FUNCTION_TAGS.sub("", node.label())
    parts = [part for child in node for part in _plain(child)]
    return parts if label in _WRAPPERS else phrase(_PENN_NAMES.get(label, label), parts)


def phrase(label: str, parts: list[Tree]) -> list[Tree]:
    """The phrase over the parts, in a list. There is none over no parts, or over a lone phrase of the same label."""
    repeats = len(parts) == 1 and parts[0].label() == label and not is_tag(parts[0])
    return parts if repeats or not parts else [Tree(label, parts)]
