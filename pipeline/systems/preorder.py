"""Preordering as a link."""

from pathlib import Path

import numpy as np

from pipeline.arrays import offsets_of
from pipeline.lm.query import LanguageModel
from pipeline.preorder.apply import trace
from pipeline.preorder.explaining import tree_with_rules
from pipeline.preorder.rerank import Method, Preordered, preorder_new
from pipeline.preorder.rules import RuleSet
from pipeline.syntax.forest import Forest, slice_forest
from pipeline.text.lines import read_json
from pipeline.text.pieces import Text


class Preorder:
    def __init__(self, rules: Path, lm: Path, rerank: Method) -> None:
        self._rules = RuleSet.from_json(read_json(rules / "rules.json"))
        self._lm, self._rerank = LanguageModel(lm / "lm.bin"), rerank
        self._weights = np.asarray(np.load(rules / "precedence.npy", mmap_mode="c")) if rerank == "trained" else None

    def _preorder(self, given: Text, parses: Forest | None) -> Preordered:
        assert parses is not None
        return preorder_new(self._rules, parses, given.pieces, self._lm, self._rerank, self._weights)

    def translate(self, given: Text, parses: Forest | None) -> Text:
        return Text(self._preorder(given, parses).sentences, given.counts)

    def explain(self, given: Text, parses: Forest | None) -> dict[str, list[str]]:
        assert parses is not None
        result, trees = self._preorder(given, parses), []
        for number, (tokens, rank) in enumerate(zip(given.pieces, result.ranks.tolist(), strict=True)):
            own = slice_forest(parses, number, number + 1)
            trees += [f"parse {rank + 1} of {len(own.roots)}, chosen by `rerank: {self._rerank}`"] * (rank >= 0)
            rest = slice(max(rank, 0), None)
            own = own._replace(
                roots=own.roots[rest], scores=own.scores[rest], root_offsets=offsets_of([len(own.roots[rest])])
            )
            trees += tree_with_rules(self._rules, own, 0, tokens, trace(self._rules, own, [tokens])[1])
        return {"tree and reorder rules": trees, "order": list(map(" ".join, result.sentences))}
