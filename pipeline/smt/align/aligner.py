"""Word alignment of a tokenised corpus."""

from collections.abc import Callable, Iterable

import numpy as np

from pipeline.arrays import Array, Rows, encode, offsets_of
from pipeline.errors import InputError
from pipeline.parallel import map_blocks
from pipeline.smt.align.decoding import directional_links
from pipeline.smt.align.links import join_links
from pipeline.smt.align.posteriors import Model, block_posteriors
from pipeline.smt.align.sides import encode_sides, part_of
from pipeline.smt.align.symmetrise import grow_diag_final_and
from pipeline.smt.align.training import PAIRS_PER_BLOCK, Sides, train
from pipeline.text.lines import Tokens

MAX_TOKENS = 1000  # memory grows with the square of a sentence's length


def align(source: Iterable[Tokens], target: Iterable[Tokens]) -> Rows:
    """The links of each sentence pair (see links.py), learnt from these pairs alone.

    A pair with a side that is empty or over MAX_TOKENS long teaches nothing and gets no links.
    """
    return align_with(source, target, lambda sides: best_links(train(*sides), sides))


def align_with(source: Iterable[Tokens], target: Iterable[Tokens], link: Callable[[Sides], Rows]) -> Rows:
    """`link` is given the pairs, with the unusable ones left empty."""
    texts = encode(source), encode(target)
    size, target_size = (text.size() for text, _ in texts)
    if size != target_size:
        raise InputError(f"cannot align {size:,} source sentences with {target_size:,} target sentences")
    lengths = np.array([np.diff(text.offsets) for text, _ in texts])
    usable = (lengths.min(axis=0) > 0) & (lengths.max(axis=0) <= MAX_TOKENS)
    if not usable.any():
        return Rows(np.empty((0, 2), np.int16), np.zeros(size + 1, np.int64))
    return link(encode_sides(*((_blank_unusable(text, usable), forms) for text, forms in texts)))


def best_links(model: Model, sides: Sides) -> Rows:
    def link(start: int, stop: int) -> Rows:
        source_part, target_part = (part_of(side, start, stop) for side in sides)
        posteriors = block_posteriors(model, source_part, target_part, use_jumps=True)
        return grow_diag_final_and(*directional_links(posteriors, source_part, target_part))

    return join_links(map_blocks(link, len(sides[0].offsets) - 1, PAIRS_PER_BLOCK))


def _blank_unusable(text: Rows, usable: Array) -> Rows:
    lengths = np.diff(text.offsets)
    return Rows(text.values[np.repeat(usable, lengths)], offsets_of(lengths * usable))
