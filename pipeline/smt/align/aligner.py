"""Word alignment of a tokenised corpus."""

import numpy as np

from pipeline.arrays import Rows
from pipeline.errors import InputError
from pipeline.parallel import map_blocks
from pipeline.smt.align.decoding import decode
from pipeline.smt.align.links import join_links
from pipeline.smt.align.posteriors import block_posteriors
from pipeline.smt.align.sides import encode_sides, part_of
from pipeline.smt.align.training import PAIRS_PER_BLOCK, train
from pipeline.text.lines import Tokens


def align(source: list[Tokens], target: list[Tokens]) -> Rows:
    """The links of each sentence pair (see links.py), learnt from these pairs alone."""
    if len(source) != len(target):
        raise InputError(f"cannot align {len(source):,} source sentences with {len(target):,} target sentences")
    if not any(source) or not any(target):
        return Rows(np.empty((0, 2), np.int16), np.zeros(len(source) + 1, np.int64))
    sides = encode_sides(source, target)
    model = train(*sides)

    def link(start: int, stop: int) -> Rows:
        source_part, target_part = (part_of(side, start, stop) for side in sides)
        return decode(block_posteriors(model, source_part, target_part, use_jumps=True), source_part, target_part)

    return join_links(map_blocks(link, len(source), PAIRS_PER_BLOCK))
