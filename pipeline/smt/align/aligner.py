"""Word alignment of a tokenised corpus."""

import numpy as np

from pipeline.arrays import Rows
from pipeline.errors import InputError
from pipeline.parallel import map_blocks
from pipeline.smt.align.decoding import directional_links
from pipeline.smt.align.links import join_links
from pipeline.smt.align.posteriors import block_posteriors
from pipeline.smt.align.sides import encode_sides, part_of
from pipeline.smt.align.symmetrise import grow_diag_final_and
from pipeline.smt.align.training import PAIRS_PER_BLOCK, train
from pipeline.text.lines import Tokens

MAX_TOKENS = 1000  # memory grows with the square of a sentence's length


def align(source: list[Tokens], target: list[Tokens]) -> Rows:
    """The links of each sentence pair (see links.py), learnt from these pairs alone.

    A pair with a side that is empty or over MAX_TOKENS long teaches nothing and gets no links.
    """
    if len(source) != len(target):
        raise InputError(f"cannot align {len(source):,} source sentences with {len(target):,} target sentences")
    usable = [all(0 < len(side) <= MAX_TOKENS for side in pair) for pair in zip(source, target, strict=True)]
    if not any(usable):
        return Rows(np.empty((0, 2), np.int16), np.zeros(len(source) + 1, np.int64))
    sides = encode_sides(_blank_unusable(source, usable), _blank_unusable(target, usable))
    model = train(*sides)

    def link(start: int, stop: int) -> Rows:
        source_part, target_part = (part_of(side, start, stop) for side in sides)
        posteriors = block_posteriors(model, source_part, target_part, use_jumps=True)
        return grow_diag_final_and(*directional_links(posteriors, source_part, target_part))

    return join_links(map_blocks(link, len(source), PAIRS_PER_BLOCK))


def _blank_unusable(sentences: list[Tokens], usable: list[bool]) -> list[Tokens]:
    return [sentence if kept else [] for sentence, kept in zip(sentences, usable, strict=True)]
