"""Puts punctuation and conjunctions where Penn brackets have them, which is not where dependencies attach them."""

from collections.abc import Sequence

from nltk import Tree

from pipeline.syntax.brackets import is_tag
from pipeline.syntax.conllu import Word

_CLOSERS = {"(": ")", "[": "]", '"': '"', "“": "”", "（": "）"}


def _edge(tree: Tree, side: int) -> int:
    """The position of the first word (side 0) or the last (side -1)."""
    return int(tree[0]) if is_tag(tree) else _edge(tree[side], side)


def place_loose_words(top: Tree, loose: list[Tree], words: Sequence[Word]) -> None:
    """Each tag node goes under the lowest phrase that has words on both sides of it. Leaves are positions.

    A pair of brackets around a phrase makes a PRN instead, and a pair of quotes goes inside the phrase.
    """
    waiting = {_edge(node, 0): node for node in loose}
    for first, opener in list(waiting.items()):
        closer = _CLOSERS.get(words[first].form)
        last = next((later for later in waiting if later > first and words[later].form == closer), None)
        if first in waiting and last is not None:
            inside = [position for position in range(first + 1, last) if position not in waiting]
            if inside and _enclose(top, inside[0], inside[-1], opener, waiting[last], closer in ('"', "”")):
                del waiting[first], waiting[last]
    for position, node in waiting.items():
        parent = top
        while around := [part for part in parent if _edge(part, 0) < position < _edge(part, -1)]:
            parent = around[0]
        parent.insert(sum(_edge(part, 0) < position for part in parent), node)


def _enclose(parent: Tree, first: int, last: int, opener: Tree, closer: Tree, is_quote: bool) -> bool:
    """Put the marks around the phrase that spans first to last, if there is one."""
    for index, part in enumerate(parent):
        span = _edge(part, 0), _edge(part, -1)
        if span == (first, last) and not is_quote:
            parent[index] = Tree("PRN", [opener, part, closer])
            return True
        if is_tag(part):
            continue
        if span == (first, last):
            part[:] = [opener, *part, closer]
            return True
        if span[0] <= first and last <= span[1]:
            return _enclose(part, first, last, opener, closer, is_quote)
    return False
