"""A rule as a place in the corpus, and its symbols.

On the source side a symbol is a word, or ~label for a gap. On a target side it is a word, or ~p for what stands for
symbol p of the source: the translation of a gap, or a copy of a token.
"""

from typing import Any

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner

CUTS = 5  # for each side: its length, then the start and stop of each gap, which are 0 if there is none
MAX_SPAN = 255


def occurrence_type(targets: int) -> np.dtype:
    """Side 0 is the source."""
    return np.dtype(
        [
            ("keys", "u8", (targets + 1,)),
            ("starts", "i4", (targets + 1,)),
            ("lexical", "f4", (2 * targets,)),  # of the source and of the target, for each target
            ("unlinked", "f4", (2,)),  # the same, for the first target
            ("labels", "i2", (2,)),
            ("cuts", "u1", (CUTS * (targets + 1),)),
        ],
        align=True,
    )


@inner
def gap_at(rule: np.record, side: int, position: int) -> int:
    """The gap that starts here, or -1."""
    for gap in range(2):
        if rule.cuts[CUTS * side + 1 + 2 * gap] == position < rule.cuts[CUTS * side + 2 + 2 * gap]:
            return gap
    return -1


@inner
def _symbol_of(rule: np.record, position: Any) -> Any:
    symbol = position
    for gap in range(2):
        if 0 < rule.cuts[2 + 2 * gap] <= position:
            symbol -= np.int64(rule.cuts[2 + 2 * gap]) - np.int64(rule.cuts[1 + 2 * gap]) - 1
    return symbol


@inner
def symbol_at(rule: np.record, side: int, words: Array, position: int) -> tuple[Any, Any, bool]:
    """The symbol at a position of a side, the position after it, and whether it is a gap."""
    gap = gap_at(rule, side, position)
    if gap >= 0:
        number = _symbol_of(rule, np.int64(rule.cuts[1 + 2 * gap])) if side else np.int64(rule.labels[gap])
        return ~number, np.int64(rule.cuts[CUTS * side + 2 + 2 * gap]), True
    word = np.int64(words[rule.starts[side] + position])
    return word if word >= 0 else ~_symbol_of(rule, ~word - rule.starts[0]), position + 1, False
