"""An experiment's parsed and aligned training text, on which rules are judged."""

from pathlib import Path
from typing import NamedTuple

from pipeline.arrays import Array, Rows, gather, load_arrays
from pipeline.preorder.apply import Orders, reorder
from pipeline.preorder.oracle import kendall_taus, target_places
from pipeline.preorder.rules import RuleSet
from pipeline.smt.align.links import read_links
from pipeline.syntax.forest import Forest, best_parses, take_sentences
from pipeline.text.lines import Tokens
from pipeline.text.pieces import load_sentences


class Aligned(NamedTuple):
    sentences: list[Tokens]
    forest: Forest  # only the best parses
    places: Rows  # of each token in its translation

    @classmethod
    def load(cls, train: Path, parses: Path, links: Path) -> Aligned:
        sentences = load_sentences(train)
        places = target_places(read_links(links / "links.txt"), sentences)
        return cls(sentences, best_parses(load_arrays(parses, Forest)), places)

    def take(self, indices: Array) -> Aligned:
        sentences = [self.sentences[index] for index in indices.tolist()]
        return Aligned(sentences, take_sentences(self.forest, indices), gather(self.places, indices))

    def orders(self, rules: RuleSet) -> Orders:
        return reorder(rules, self.forest, self.sentences)

    def taus(self, rules: RuleSet) -> Array:
        """By sentence; NaN for one with no two tokens to compare."""
        return kendall_taus(self.orders(rules), self.places)
