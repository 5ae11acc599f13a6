"""For each rule, how often it fires and what Kendall's tau would lose without it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.preorder.apply import Orders, order_tokens, trace
from pipeline.preorder.oracle import kendall_taus, mean_tau
from pipeline.preorder.rules import RuleSet
from pipeline.text.lines import Tokens
from pipeline.workbench.aligned import Aligned

SAMPLE = 2000  # sentences that are reordered again for each rule


class Effect(NamedTuple):
    rule: int
    firings: int
    sentences: Array  # those that were tried without it
    changes: Array  # of their tau, by having it
    gain: float  # of the mean over all sentences
    without: Orders


def _effects(rules: RuleSet, text: Aligned, taus: Array, firings: Array, wanted: list[int]) -> Iterator[Effect]:
    comparable = max(np.count_nonzero(~np.isnan(taus)), 1)
    for rule in wanted:
        fired = firings["sentence"][firings["rule"] == rule]
        touched = np.unique(fired)
        tried = touched[:: len(touched) // SAMPLE + 1]
        sample = text.take(tried)
        without = sample.orders(rules.without(rule))
        changes = np.nan_to_num(taus[tried] - kendall_taus(without, sample.places))
        gain = changes.sum() * len(touched) / max(len(tried), 1) / comparable
        yield Effect(rule, len(fired), tried, changes, gain, without)


def report(rules: RuleSet, text: Aligned, targets: list[Tokens], wanted: list[int], cases: int) -> Iterator[str]:
    """The most harmful rule comes first."""
    orders, firings = trace(rules, text.forest, text.sentences)
    taus = kendall_taus(orders, text.places)
    yield f"Kendall's tau of {len(taus):,} sentences: {mean_tau(text.taus(RuleSet([]))):.4f} in source order, " + (
        f"{mean_tau(taus):.4f} with the rules"
    )
    yield "\n    fires       tau  better   worse  rule"
    for effect in sorted(_effects(rules, text, taus, firings, wanted), key=lambda effect: effect.gain):
        better, worse = (np.count_nonzero(sign * effect.changes > 0) / max(len(effect.changes), 1) for sign in (1, -1))
        yield f"{effect.firings:9,}  {effect.gain:+.5f}  {better:6.0%}  {worse:6.0%}  {rules.title(effect.rule)}"
        for case in np.argsort(effect.changes, kind="stable")[: min(cases, np.count_nonzero(effect.changes < 0))]:
            sentence = effect.sentences[case]
            tokens, others = text.sentences[sentence], rules.without(effect.rule)
            yield f"           {effect.changes[case]:+.2f}  source:  {' '.join(tokens)}"
            for name, shown in [
                ("with:   ", order_tokens(orders.best(sentence), tokens, rules.inserted)),
                ("without:", order_tokens(effect.without.best(case), tokens, others.inserted)),
                ("target: ", targets[sentence]),
            ]:
                yield f"                  {name} {' '.join(shown)}"
