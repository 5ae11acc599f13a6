"""A sentence over a parser's limit, parsed by clauses and joined under one root.

Each clause is parsed alone, and the largest noun phrases shrink to their head words until the sentence fits. That
outline is parsed as a whole, so the grammar decides how the clauses attach, and then the phrases are put back.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pipeline.syntax.forest import Forest, Parser, concatenate, from_trees, take_sentences, to_tree
from pipeline.text.lines import Tokens
from pipeline.text.pieces import clauses

if TYPE_CHECKING:
    from nltk import Tree


_SEPARATORS = frozenset(";:,、.。")
_OUTLINE = 0.6  # of the limit: short outlines parse better


class _Phrase(NamedTuple):
    start: int
    stop: int
    head: int
    tree: Any  # None for a single word of an outline


def parse_by_clauses(parse: Parser, limit: int, sentences: Sequence[Tokens]) -> Forest:
    """`parse` gets no sentence of over `limit` tokens."""
    long = [index for index, tokens in enumerate(sentences) if len(tokens) > limit]
    forest = parse([tokens if len(tokens) <= limit else [] for tokens in sentences])
    if not long:
        return forest
    order = np.arange(len(sentences))
    order[long] = len(sentences) + np.arange(len(long))
    return take_sentences(concatenate([forest, _parse_long(parse, limit, [sentences[at] for at in long])]), order)


def _parse_long(parse: Parser, limit: int, sentences: list[Tokens]) -> Forest:
    spans = [list(_clause_spans(tokens, limit)) for tokens in sentences]
    pieces = [tokens[start:stop] for tokens, own in zip(sentences, spans, strict=True) for start, stop in own]
    forest, numbers = parse(pieces), iter(range(len(pieces)))
    shrunk, outlines = [], []
    for tokens, own in zip(sentences, spans, strict=True):
        phrases = [phrase for start, _ in own for phrase in _phrases(forest, next(numbers), start)]
        shrunk.append(_shrink(tokens, phrases, int(_OUTLINE * limit)))
        outlines.append([tokens[phrase.head] for phrase in shrunk[-1]] if len(shrunk[-1]) < len(tokens) else [])
    whole = parse_by_clauses(parse, limit, outlines)
    return from_trees(
        [list(_filled(whole, index, *pair)) for index, pair in enumerate(zip(outlines, shrunk, strict=True))]
    )


def _clause_spans(tokens: Tokens, limit: int) -> Iterator[tuple[int, int]]:
    """Without the marks between them, which belong to the outline."""
    start = 0
    for clause in clauses(tokens, int(_OUTLINE * limit), always=";:"):
        stop = start + len(clause) - (clause[-1] in _SEPARATORS)
        if stop > start:
            yield start, stop
        start += len(clause)


def _phrases(forest: Forest, clause: int, offset: int) -> Iterator[_Phrase]:
    """All those of the clause's best parse, each after those inside it."""
    if forest.root_offsets[clause] == forest.root_offsets[clause + 1]:
        return
    base = int(forest.node_offsets[clause])

    def visit(node: int, tree: Tree) -> Iterator[_Phrase]:
        below = base + forest.children[forest.child_offsets[node] : forest.child_offsets[node + 1]].astype(int)
        head = start = offset + int(forest.start[node])
        for position, child in enumerate(below):
            inside = list(visit(child, tree[position]))
            head = inside[-1].head if position == forest.head[node] else head
            yield from inside
        yield _Phrase(start, offset + int(forest.end[node]), head, tree)

    root = base + int(forest.roots[forest.root_offsets[clause]])
    yield from list(visit(root, to_tree(forest, clause, 0, [""] * int(forest.end[root]))))[:-1]


def _shrink(tokens: Tokens, phrases: list[_Phrase], wanted: int) -> list[_Phrase]:
    """What each word of the outline stands for. The items of a list always shrink, and what opens it does so last."""

    def ends(phrase: _Phrase, mark: str) -> bool:
        return tokens[phrase.stop : phrase.stop + 1] == [mark]

    def rank(phrase: _Phrase) -> tuple[bool, bool, int]:
        return phrase.tree.label() != "NP", ends(phrase, ":"), phrase.start - phrase.stop

    outline = {at: _Phrase(at, at + 1, at, None) for at in range(len(tokens))}
    for phrase in sorted((phrase for phrase in phrases if phrase.stop - phrase.start > 1), key=rank):
        is_item = phrase.tree.label() == "NP" and tokens[phrase.start - 1] in _SEPARATORS and ends(phrase, ";")
        if len(outline) <= wanted and not is_item:
            continue
        if phrase.start in outline and outline[phrase.start].stop < phrase.stop:
            outline = {at: kept for at, kept in outline.items() if not phrase.start <= at < phrase.stop}
            outline[phrase.start] = phrase
    return [outline[at] for at in sorted(outline)]


def _filled(forest: Forest, sentence: int, outline: Tokens, phrases: list[_Phrase]) -> Iterator[tuple[float, Tree]]:
    """The parses of an outline, with each phrase in the place of its head word, or of a like phrase over that alone."""
    for rank, score in enumerate(forest.scores[forest.root_offsets[sentence] : forest.root_offsets[sentence + 1]]):
        tree = to_tree(forest, sentence, rank, outline)
        for leaf, phrase in zip(tree.treepositions("leaves"), phrases, strict=True):
            if phrase.stop - phrase.start > 1:
                parent = tree[leaf[:-2]]
                is_alike = len(leaf) > 2 and len(parent) == 1 and parent.label() == phrase.tree.label()
                tree[leaf[: -2 if is_alike else -1]] = phrase.tree
        yield float(score), tree
