"""Preordering as a link."""

from pathlib import Path

import numpy as np

from pipeline.lm.query import LanguageModel
from pipeline.preorder.rerank import Method, preorder_new
from pipeline.preorder.rules import RuleSet
from pipeline.syntax.forest import Forest
from pipeline.text.lines import read_json
from pipeline.text.pieces import Text


class Preorder:
    def __init__(self, rules: Path, lm: Path, rerank: Method) -> None:
        self._rules = RuleSet.from_json(read_json(rules / "rules.json"))
        self._lm, self._rerank = LanguageModel(lm / "lm.bin"), rerank
        self._weights = np.asarray(np.load(rules / "precedence.npy", mmap_mode="c")) if rerank == "trained" else None

    def translate(self, given: Text, parses: Forest | None) -> Text:
        assert parses is not None
        result = preorder_new(self._rules, parses, given.pieces, self._lm, self._rerank, self._weights)
        return Text(result.sentences, given.counts)
