"""Links for a corpus of which most pairs already have them."""

from collections.abc import Iterable

import numpy as np

from pipeline.arrays import Array, Rows, encode, gather, slices
from pipeline.grouping import positions_by_value
from pipeline.smt.align.aligner import align
from pipeline.smt.align.links import join_links
from pipeline.text.lines import Tokens

WITNESSES = 3  # uses of each word of the new pairs that the aligner sees, if the corpus has so many
LEAST_PAIRS = 20_000  # that it learns from, for the common words and the jumps


def align_additions(source: Iterable[Tokens], target: Iterable[Tokens], known: Rows, places: Array) -> Rows:
    """`places` has each pair's row in `known`, or -1. Those are aligned, beside a sample of the others."""
    texts, is_new = (encode(source), encode(target)), places < 0
    if not is_new.any():
        return gather(known, places)
    is_taken = is_new | (np.arange(len(places)) % (len(places) // LEAST_PAIRS or 1) == 0)
    for text, words in texts:
        is_taken[_witnesses(text, len(words), is_new, is_taken)] = True
    taken = np.flatnonzero(is_taken)
    sample = ([[words[word] for word in text.row(pair).tolist()] for pair in taken] for text, words in texts)
    rows = np.where(is_new, known.size() + np.cumsum(is_taken) - 1, places)
    return gather(join_links([known, align(*sample)]), rows)


def _witnesses(text: Rows, vocabulary_size: int, is_new: Array, is_taken: Array) -> Array:
    """Further pairs, for the words of the new ones that are rare in those taken so far."""
    pairs = np.repeat(np.arange(text.size(), dtype=np.int32), np.diff(text.offsets))
    in_new, seen = (np.bincount(text.values[own[pairs]], minlength=vocabulary_size) for own in (is_new, is_taken))
    others = ~is_taken[pairs]
    positions, starts = positions_by_value(text.values[others], vocabulary_size)
    wanted = np.clip(WITNESSES - seen, 0, np.diff(starts)) * (in_new > 0)
    return pairs[others][slices(positions, starts[:-1], wanted).values]
