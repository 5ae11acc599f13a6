"""The k-best parser: prune from coarse to fine, then rank trees by the product of their rules' posteriors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, encode
from pipeline.errors import InputError
from pipeline.parallel import even_block, map_blocks
from pipeline.syntax.coarse import fill_chart, likely_edges
from pipeline.syntax.forest import MAX_NODES, Forest, build_forest, concatenate
from pipeline.syntax.grammar import SHIPPED, Grammar
from pipeline.syntax.hypergraph import ROOT_ITEM, inside_outside
from pipeline.syntax.kbest import best_derivations
from pipeline.syntax.lexicon import emissions
from pipeline.syntax.names import with_plain_names
from pipeline.syntax.ready_grammar import load_grammar
from pipeline.syntax.unbinarise import forest_nodes

__all__ = ["MAX_LENGTH", "SHIPPED", "Grammar", "Pruning", "load_grammar", "parse"]

MAX_LENGTH = 100
MAX_KBEST = 10_000
_BLOCK = 64


class Pruning(NamedTuple):
    """Lower bounds on P(tag | word), and on the posterior of an edge under the unsplit and the split grammars."""

    tag: float
    coarse: float
    fine: float


ATTEMPTS = (Pruning(1e-4, 1e-4, 1e-4), Pruning(1e-6, 1e-6, 1e-7), Pruning(0.0, 1e-9, 0.0))


class _Words(NamedTuple):
    """The possible tags of a block's words."""

    ranges: Array  # per word: its first reading, and one past its last
    tags: Array  # per reading
    emissions: list[Array]  # per level: [reading, state]


class _Parses(NamedTuple):
    """One sentence's rows for build_forest."""

    nodes: Array
    children: Array
    roots: Array


_FAILED = _Parses(np.empty((0, 4), np.int16), np.empty(0, np.int16), np.empty((0, 2)))


def parse(
    grammar: Grammar,
    sentences: Sequence[Sequence[str]],
    kbest: int,
    max_length: int = MAX_LENGTH,
    attempts: Sequence[Pruning] = ATTEMPTS,
) -> Forest:
    """Up to kbest distinct trees a sentence; none if it is empty, too long, or fails with every pruning in turn."""
    if not 1 <= kbest <= MAX_KBEST:
        raise InputError(f"the number of parses must be from 1 to {MAX_KBEST:,}, not {kbest}")
    shown = with_plain_names if "NNP" in grammar.labels else list

    def parse_block(start: int, stop: int) -> Forest:
        results = [_FAILED] * (stop - start)
        pending = [index for index in range(start, stop) if 0 < len(sentences[index]) <= max_length]
        for pruning in attempts:
            if pending:
                rows, vocabulary = encode([shown(sentences[index]) for index in pending])
                words = _look_up(grammar, vocabulary, pruning.tag)
                for row, index in enumerate(pending):
                    results[index - start] = _parse_sentence(grammar, words, rows.row(row), pruning, kbest)
                pending = [index for index in pending if not len(results[index - start].roots)]
        nodes, children, roots = map(np.concatenate, zip(*results, strict=True))
        sizes = np.array([(len(result.nodes), len(result.roots)) for result in results])
        return build_forest(grammar.labels, nodes, children, roots, sizes)

    return concatenate(list(map_blocks(parse_block, len(sentences), even_block(len(sentences), _BLOCK))))


def _look_up(grammar: Grammar, vocabulary: list[str], floor: float) -> _Words:
    readings = grammar.lexicon.readings(vocabulary, floor)
    offsets = np.searchsorted(readings.word, np.arange(len(vocabulary) + 1))
    scores = [emissions(readings, level.tag_states) for level in grammar.levels]
    return _Words(np.stack([offsets[:-1], offsets[1:]], axis=1), readings.tag.astype(np.int32), scores)


def _parse_sentence(grammar: Grammar, words: _Words, sentence: Array, pruning: Pruning, kbest: int) -> _Parses:
    readings = words.ranges[sentence]
    chart = fill_chart(grammar.coarse, readings, words.tags, words.emissions[0])
    edges, symbols = likely_edges(grammar.coarse, chart, readings, words.tags, pruning.coarse)
    for level in range(min(1, len(grammar.levels) - 1), len(grammar.levels)):
        scores = inside_outside(edges, symbols, grammar.levels[level].weights, words.emissions[level])
        if scores.scale[ROOT_ITEM] == -np.inf:
            return _FAILED
        kept = np.flatnonzero(scores.posterior > (pruning.fine if level < len(grammar.levels) - 1 else 0.0))
        edges, posteriors = edges.take(kept, axis=0), scores.posterior[kept]
    derivations, roots, shares = best_derivations(edges, np.log(posteriors), len(symbols), len(sentence), kbest)
    nodes, children, node_of = forest_nodes(
        derivations, roots, edges, symbols, grammar.backbone.chains, grammar.label_of, len(sentence)
    )
    if len(nodes) > MAX_NODES:
        raise InputError(f"the {kbest:,} best parses of a sentence have over {MAX_NODES:,} nodes; ask for fewer")
    return _Parses(nodes.astype(np.int16), children.astype(np.int16), np.stack([node_of[roots], shares], axis=1))
