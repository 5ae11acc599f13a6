"""Several trees a sentence from Stanza's shift-reduce parser, which has no k-best search.

Stanza's own sampler draws from one generator for the whole batch and adds up raw logits, so the transitions are chosen
here. Draws that have agreed so far share one parser state: the cost grows with the number of distinct trees.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from nltk import Tree

_DRAWS_PER_TREE = 3  # most draws repeat a tree
_SENTENCES_AT_ONCE = 32


class _Path(NamedTuple):
    sentence: int
    state: Any
    score: float
    draws: list[Random | None]  # None always takes the likeliest transition, as Stanza does


def sample_trees(parser: Any, tagged: Sequence[list[tuple[str, str]]], kbest: int) -> list[list[tuple[float, Tree]]]:
    """Each sentence's greedy tree, then its likeliest samples, with log probabilities. The words seed the draws.

    A sample that is likelier than the greedy tree gets that tree's score, so that kbest never changes the first tree.
    """
    import torch

    results = []
    for start in range(0, len(tagged), _SENTENCES_AT_ONCE):
        batch = tagged[start : start + _SENTENCES_AT_ONCE]
        finished: list[list[_Path]] = [[] for _ in batch]
        with torch.no_grad():
            for path in _finished_paths(parser, batch, _DRAWS_PER_TREE * (kbest - 1)):
                finished[path.sentence].append(path)
        results += [_ranked(parser, paths, kbest) for paths in finished]
    return results


def _finished_paths(parser: Any, tagged: Sequence[list[tuple[str, str]]], samples: int) -> Iterator[_Path]:
    paths = []
    for sentence, state in enumerate(parser.initial_state_from_words(tagged)):
        words = ascii([word for word, _ in tagged[sentence]])
        paths.append(_Path(sentence, state, 0.0, [None, *(Random(f"{draw}{words}") for draw in range(samples))]))
    while paths:
        logits = parser.forward([path.state for path in paths]).tolist()
        steps = [step for path, row in zip(paths, logits, strict=True) for step in _branches(parser, path, row)]
        states = parser.bulk_apply([path.state for path, _ in steps], [move for _, move in steps]) if steps else []
        moved = [path._replace(state=state) for (path, _), state in zip(steps, states, strict=True) if not state.broken]
        paths = []
        for path in moved:
            if path.state.finished(parser):
                yield path
            else:
                paths.append(path)


def _branches(parser: Any, path: _Path, logits: list[float]) -> list[tuple[_Path, Any]]:
    """Each transition that some draw takes, with the path of those draws. None are left at a dead end."""
    legal = [index for index, transition in enumerate(parser.transitions) if transition.is_legal(path.state, parser)]
    if not legal:
        return []
    best = max(legal, key=logits.__getitem__)
    weights = [math.exp(logits[index] - logits[best]) for index in legal]
    takers = defaultdict(list)
    for draw in path.draws:
        takers[best if draw is None else draw.choices(legal, weights)[0]].append(draw)
    base = path.score - logits[best] - math.log(sum(weights))
    return [
        (path._replace(score=base + logits[index], draws=draws), parser.transitions[index])
        for index, draws in takers.items()
    ]


def _ranked(parser: Any, paths: list[_Path], kbest: int) -> list[tuple[float, Tree]]:
    paths = sorted(paths, key=lambda path: (None not in path.draws, -path.score))
    distinct: dict[str, tuple[float, Tree]] = {}
    for path in paths:
        if len(distinct) < kbest:
            tree = path.state.get_tree(parser)
            tree = tree.reverse() if parser.reverse_sentence else tree
            distinct.setdefault(str(tree), (min(path.score, paths[0].score), _as_nltk(tree)))
    return list(distinct.values())


def _as_nltk(tree: Any) -> Tree:
    from nltk import Tree

    return Tree(tree.label, [child.label if child.is_leaf() else _as_nltk(child) for child in tree.children])
