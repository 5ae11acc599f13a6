"""Parse, before any split: a grammar trained again on the parses that the training pairs favour."""

from pathlib import Path
from typing import Any

from pipeline.preorder.improve import Pairs, improve
from pipeline.preorder.rules import RuleSet
from pipeline.preorder.sentence_heads import linked_heads, no_heads
from pipeline.smt.align.links import read_links
from pipeline.syntax.grammar import load_counts, save_grammar
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_sentences


def improve_grammar(
    out: Path, grammar: Path, rules: dict[str, Any], train: Path, links: Path, rounds: int, japanese: bool
) -> None:
    """Only a Japanese translation shows its head."""
    sources, linked = load_sentences(train), read_links(links / "links.txt")
    heads = linked_heads(sources, load_sentences(train, "target"), linked) if japanese else no_heads(len(sources))
    given = load_counts(grammar / "grammar.npz")
    counts, kept, scores = improve(given, RuleSet.from_json(rules), Pairs(sources, linked, heads), rounds)
    save_grammar(out / "grammar.npz", *counts)
    write_json(out / "report.json", {"held_out_by_round": scores, "kept_round": kept})
