"""The parser against the enumeration of every tree that a small latent grammar allows."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from nltk import Tree

from pipeline.syntax.coarse import fill_chart, likely_edges
from pipeline.syntax.counts import NO_SYMBOL, ROOT_SYMBOL, rule_tensors
from pipeline.syntax.forest import from_trees, to_tree
from pipeline.syntax.grammar import build_grammar
from pipeline.syntax.hypergraph import ROOT_ITEM, inside_outside
from pipeline.syntax.lexicon import emissions
from pipeline.syntax.parser import Pruning, parse
from pipeline.syntax.refinement import Refiner

TREES = [
    "(ROOT (S (NP (N dogs)) (VP (V fish) (NP (N cats)) (PP (P with) (NP (N nets))))))",
    "(ROOT (S (VP (V fish) (NP (NP (N fish)) (PP (P with) (NP (N cats)))))))",
    "(ROOT (S (NP (N fish) (N nets)) (VP (V nets) (SBAR (S (VP (V fish)))))))",
    "(ROOT (NP (N dogs) (N fish) (N nets)))",
    "(ROOT (S (S (VP (V fish))) (VP (V dogs) (NP (N fish)))))",
]
SENTENCES = ["dogs fish", "fish nets fish", "fish dogs with nets", "dogs fish cats with nets"]


@pytest.fixture(scope="module")
def grammar():
    refiner = Refiner([Tree.fromstring(text) for text in TREES], seed=1)
    for _ in range(2):
        refiner.split()
        refiner.em_step()
    return build_grammar(refiner.backbone, refiner.counts)


def every_tree(grammar, tokens, level):
    """(brackets, probability, the anchored steps that it takes) for each tree, with no chart and no scaling."""
    backbone, weights = grammar.backbone, level.weights
    tensors = rule_tensors(backbone, weights.states, weights.by_parent.astype(float))
    readings = grammar.lexicon.readings(tokens, 0.0)
    leaves = emissions(readings, level.tag_states).astype(float)

    def named(symbol, text):
        return text if backbone.bounds[0] <= symbol < backbone.bounds[1] else f"({backbone.names[symbol]} {text})"

    @cache
    def bottom(symbol, start, end):
        found = [
            (named(symbol, tokens[start]), leaves[row, : weights.states[symbol]], [("leaf", symbol, start)])
            for row in np.flatnonzero((readings.word == start) & (readings.tag == symbol) & (end == start + 1))
        ]
        for rule, (parent, left, right) in enumerate(backbone.rules):
            for split in range(start + 1, end) if parent == symbol and right != NO_SYMBOL else []:
                for one, first, steps in top(left, start, split):
                    for two, second, more in top(right, split, end):
                        taken = [(rule, start, split, end), *steps, *more]
                        found.append((named(symbol, f"{one} {two}"), tensors[rule] @ second @ first, taken))
        return found

    @cache
    def top(symbol, start, end):
        found = [(text, row, [("same", symbol, start, end), *steps]) for text, row, steps in bottom(symbol, start, end)]
        for rule, (parent, child, right) in enumerate(backbone.rules):
            for text, row, steps in bottom(child, start, end) if parent == symbol and right == NO_SYMBOL else []:
                for above in filter(None, [*backbone.chains[rule], symbol]):
                    text = named(above, text)
                found.append((text, tensors[rule][:, :, 0] @ row, [(rule, start, end), *steps]))
        return found

    return [(text, row[0], steps) for text, row, steps in top(ROOT_SYMBOL, 0, len(tokens))]


@pytest.mark.parametrize("sentence", SENTENCES)
def test_inside_score_is_the_sum_over_all_trees(grammar, sentence):
    tokens = sentence.split()
    readings = grammar.lexicon.readings(tokens, 0.0)
    offsets = np.searchsorted(readings.word, np.arange(len(tokens) + 1))
    ranges, tags = np.stack([offsets[:-1], offsets[1:]], axis=1), readings.tag.astype(np.int32)
    chart = fill_chart(grammar.coarse, ranges, tags, emissions(readings, grammar.levels[0].tag_states))
    edges, symbols = likely_edges(grammar.coarse, chart, ranges, tags, 0.0)
    for level in grammar.levels:
        scores = inside_outside(edges, symbols, level.weights, emissions(readings, level.tag_states))
        total = sum(probability for _, probability, _ in every_tree(grammar, tokens, level))
        assert scores.scale[ROOT_ITEM] == pytest.approx(np.log(total), abs=1e-4)


@pytest.mark.parametrize("sentence", SENTENCES)
def test_kbest_list_is_the_top_of_all_trees(grammar, sentence):
    tokens = sentence.split()
    trees = every_tree(grammar, tokens, grammar.levels[-1])
    total, posteriors = sum(probability for _, probability, _ in trees), Counter()
    for _, probability, steps in trees:
        posteriors.update(dict.fromkeys(steps, probability / total))
    products = {text: sum(np.log(posteriors[step]) for step in steps) for text, _, steps in trees}
    divisor = np.logaddexp.reduce(list(products.values()))
    assert len(products) == len(trees) > 1

    forest = parse(grammar, [tokens], 30, attempts=[Pruning(0.0, 0.0, 0.0)])
    parses = [to_tree(forest, 0, rank, tokens) for rank in range(len(forest.roots))]
    texts = [tree.pformat(margin=10_000) for tree in parses]
    assert len(set(texts)) == min(30, len(trees))
    assert forest.scores + divisor == pytest.approx(sorted(products.values(), reverse=True)[:30], abs=0.02)
    assert forest.scores + divisor == pytest.approx([products[text] for text in texts], abs=0.02)
    assert len(forest.label) == len(from_trees([[(0.0, tree) for tree in parses]]).label)  # all sharing is found
