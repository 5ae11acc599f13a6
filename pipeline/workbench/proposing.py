"""Learnt rules as a rule file, with what they gain on text that they were not learnt from."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from pipeline.preorder.oracle import mean_tau
from pipeline.preorder.rules import RuleSet, load_rules
from pipeline.text.lines import write_lines
from pipeline.workbench.aligned import Aligned
from pipeline.workbench.learn import Proposal, learn

HELD_OUT = 20  # every so manyth sentence


def _file(proposals: list[Proposal], sentences: int) -> Iterator[str]:
    yield "# Proposed by `hybridmt rules learn`. Each comment gives the phrases matched and the gain in Kendall's tau."
    yield "rules:" if proposals else "rules: []"
    for rule, parent, order, cases, gain in proposals:
        yield f"  - rule: {json.dumps(rule, ensure_ascii=False)}  # {cases:,}; {gain / sentences:+.5f}"
        if parent:
            yield f"    parent: {json.dumps(parent, ensure_ascii=False)}"
        yield f"    order: {order}"


def propose(text: Aligned, rules: RuleSet, least_gain: float, output: Path) -> str:
    """Returns a summary."""
    held = np.arange(len(text.sentences)) % HELD_OUT == HELD_OUT - 1
    seen, unseen = text.take(np.flatnonzero(~held)), text.take(np.flatnonzero(held))
    proposals = learn(seen, rules, least_gain)
    with TemporaryDirectory(dir=output.parent) as scratch:
        write_lines(aside := Path(scratch, output.name), _file(proposals, len(seen.sentences)))
        both = RuleSet(load_rules([aside], "preorder").rules + rules.rules)
        aside.rename(output)
    before, after = (mean_tau(unseen.taus(one)) for one in (rules, both))
    return f"{len(proposals)} rules take the tau of {held.sum():,} held-out sentences from {before:.4f} to {after:.4f}"
