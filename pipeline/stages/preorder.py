"""Preorder, for the training corpus: the orders that the rules allow, and the one that each pair's links favour."""

from pathlib import Path
from typing import Any

import numpy as np

from pipeline.arrays import load_arrays, save_array, save_arrays
from pipeline.preorder.apply import Orders, join_orders
from pipeline.preorder.rerank import Method, candidate_orders, preorder_training
from pipeline.preorder.rules import RuleSet
from pipeline.shards import Places, in_order
from pipeline.smt.align.links import read_links
from pipeline.syntax.forest import Forest
from pipeline.text.lines import write_json
from pipeline.text.pieces import Text, load_sentences, save_text


def orders(out: Path, rules: dict[str, Any], source: Path, parses: Path, only_best: bool) -> None:
    given = load_arrays(parses, Forest), load_sentences(source)
    save_arrays(out, candidate_orders(RuleSet.from_json(rules), *given, only_best))


def join(out: Path, source: Path, cut: Path, shards: list[Path]) -> None:
    parts = [load_arrays(shard, Orders) for shard in shards]
    save_arrays(out, in_order(parts, load_arrays(cut, Places).of_lines, Orders.take, join_orders))


def training_corpus(
    out: Path,
    rules: dict[str, Any],
    train: Path,
    orders: Path,
    parses: Path,
    links: Path,
    rerank: Method,
    earlier: Path | None = None,
) -> None:
    """Also keeps the rules, for new text. The reranker of an `earlier` run is not trained again."""
    rule_set, weights = RuleSet.from_json(rules), None
    if earlier and rerank == "trained":
        weights = np.load(earlier / "precedence.npy")
    corpus = load_arrays(parses, Forest), load_sentences(train), read_links(links / "links.txt")
    sentences, counts, _, weights = preorder_training(rule_set, load_arrays(orders, Orders), *corpus, rerank, weights)
    save_text(out, Text(sentences, [1] * len(sentences)))
    if weights is not None:
        save_array(out / "precedence.npy", weights)
    write_json(out / "rules.json", rule_set.to_json())
    write_json(out / "report.json", {"rules": len(rule_set), **counts._asdict()})
