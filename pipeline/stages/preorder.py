"""Preorder, for the training corpus: each sentence in the order that its word links favour."""

from pathlib import Path
from typing import Any

import numpy as np

from pipeline.arrays import load_arrays
from pipeline.preorder.rerank import Method, preorder_training
from pipeline.preorder.rules import RuleSet
from pipeline.smt.align.links import read_links
from pipeline.syntax.forest import Forest
from pipeline.text.lines import write_json
from pipeline.text.pieces import Text, load_sentences, save_text


def training_corpus(out: Path, rules: dict[str, Any], train: Path, parses: Path, links: Path, rerank: Method) -> None:
    """Also keeps the rules, for new text."""
    rule_set = RuleSet.from_json(rules)
    corpus = load_arrays(parses, Forest), load_sentences(train), read_links(links / "links.txt")
    sentences, counts, _, weights = preorder_training(rule_set, *corpus, rerank)
    save_text(out, Text(sentences, [1] * len(sentences)))
    if weights is not None:
        np.save(out / "precedence.npy", weights)
    write_json(out / "rules.json", rule_set.to_json())
    write_json(out / "report.json", {"rules": len(rule_set), **counts._asdict()})
