"""Grammar improvement after Ehara (2015): translations pick among the parses, and a new grammar learns the picks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from nltk import Tree

from pipeline.arrays import Array, Rows, gather
from pipeline.preorder.apply import reorder
from pipeline.preorder.oracle import kendall_taus, mean_tau, target_places
from pipeline.preorder.rules import RuleSet
from pipeline.preorder.sentence_heads import head_agreement
from pipeline.syntax.counts import Backbone, Counts
from pipeline.syntax.forest import Forest, to_tree
from pipeline.syntax.grammar import Grammar, build_grammar
from pipeline.syntax.parser import parse
from pipeline.syntax.refinement import Refiner
from pipeline.text.lines import Tokens

KBEST = 100
MOST_PAIRS, LONGEST = 50_000, 40  # a long sentence has too few of its parses among the k best
HELD_OUT = 25  # every so manyth pair
# In units of parse score: the worth of the right head, and of a tau of 1 for each token.
HEAD_WEIGHT, ORDER_WEIGHT = 20.0, 3.0
_LEAST_HELD_OUT = 100  # fewer cannot show that a grammar is better
_AT_ONCE = 5000


class Pairs(NamedTuple):
    sources: Sequence[Tokens]
    links: Rows
    heads: Rows  # the source positions that are linked to the translation's head

    def take(self, indices: Array) -> Pairs:
        return Pairs([self.sources[at] for at in indices], gather(self.links, indices), gather(self.heads, indices))


def choose_parses(forest: Forest, rules: RuleSet, pairs: Pairs) -> Array:
    """For each sentence the rank of the parse to learn from, or -1 if none has the translation's head."""
    orders = reorder(rules, forest, pairs.sources, distinct=False)
    places = target_places(pairs.links, pairs.sources)
    owners, heads = orders.owners(), np.zeros(len(orders.ranks))
    heads[orders.ranks >= 0] = np.nan_to_num(head_agreement(forest, pairs.heads), nan=1)
    accuracy = np.nan_to_num(kendall_taus(orders, places)) * np.diff(places.offsets)[owners]
    best = orders.best_by(orders.scores + HEAD_WEIGHT * heads + ORDER_WEIGHT * accuracy)
    return np.where(heads[best] > 0, orders.ranks[best], -1)


def measure(grammar: Grammar, rules: RuleSet, pairs: Pairs) -> dict[str, float]:
    """Of the best parses: the share with the translation's head, and their mean Kendall's tau."""
    forest = parse(grammar, pairs.sources, 1)
    taus = kendall_taus(reorder(rules, forest, pairs.sources), target_places(pairs.links, pairs.sources))
    return {"head_agreement": mean_tau(head_agreement(forest, pairs.heads)), "tau": mean_tau(taus)}


def _chosen_trees(grammar: Grammar, rules: RuleSet, pairs: Pairs, indices: Array) -> Iterator[Tree]:
    for start in range(0, len(indices), _AT_ONCE):
        batch = pairs.take(indices[start : start + _AT_ONCE])
        forest = parse(grammar, batch.sources, KBEST)
        for sentence, rank in enumerate(choose_parses(forest, rules, batch).tolist()):
            if rank >= 0:
                yield to_tree(forest, sentence, rank, batch.sources[sentence])


def improve(
    counts: tuple[Backbone, Counts], rules: RuleSet, pairs: Pairs, rounds: int
) -> tuple[tuple[Backbone, Counts], int, list[dict[str, float]]]:
    """The grammar that does best on held-out pairs, its round (0 for the given one), and each round's scores there."""
    lengths = np.array(list(map(len, pairs.sources)))
    usable = np.flatnonzero((lengths <= LONGEST) & (np.diff(pairs.links.offsets) > 0))
    usable = usable[:: len(usable) // MOST_PAIRS + 1]
    held, seen = pairs.take(usable[::HELD_OUT]), np.delete(usable, slice(None, None, HELD_OUT))
    grammar, versions = build_grammar(*counts), [counts]
    scores = [measure(grammar, rules, held)]
    for left in range(rounds * (len(held.sources) >= _LEAST_HELD_OUT), 0, -1):  # early rounds need less text
        if not (trees := list(_chosen_trees(grammar, rules, pairs, seen[left - 1 :: left]))):
            break
        refiner = Refiner(trees, seed=1)
        for _ in range(int(np.clip(np.log(len(trees)) / np.log(7), 1, 5))):
            refiner.cycle()
        versions.append((refiner.backbone, refiner.counts))
        grammar = build_grammar(*versions[-1])
        scores.append(measure(grammar, rules, held))
    merits = [score["tau"] + score["head_agreement"] / 10 for score in scores]
    best = int(np.argmax(merits))
    return versions[best], best, scores
