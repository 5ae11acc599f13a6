"""Links for a corpus of which most pairs already have them."""

from collections.abc import Iterable

import numpy as np

from pipeline.arrays import Array, Rows, gather, join_rows
from pipeline.smt.align.aligner import align_with, best_links
from pipeline.smt.align.links import in_corpus
from pipeline.smt.align.sides import Side
from pipeline.smt.align.training import Settled, Sides, train
from pipeline.text.lines import Tokens

_FOR_JUMPS = 2000  # old pairs that EM sees too, as a few new ones would teach no jumps


def align_additions(source: Iterable[Tokens], target: Iterable[Tokens], known: Rows, places: Array) -> Rows:
    """`places` has each pair's row in `known`, or -1. Those are aligned, with the others' links as evidence."""
    is_new = places < 0

    def link(sides: Sides) -> Rows:
        old = np.flatnonzero(~is_new)
        sample = old[:: len(old) // _FOR_JUMPS + 1]
        settled = _settled(_taken(sides, old), gather(known, places[old]))
        model = train(*_taken(sides, np.union1d(np.flatnonzero(is_new), sample)), settled)
        added = best_links(model, _taken(sides, np.flatnonzero(is_new)))
        return gather(join_rows([known, added]), np.where(is_new, known.size() + np.cumsum(is_new) - 1, places))

    return align_with(source, target, link)


def _taken(sides: Sides, pairs: Array) -> Sides:
    source, target = (Side(*gather(Rows(side.words, side.offsets), pairs), *side[2:]) for side in sides)
    return source, target


def _settled(sides: Sides, links: Rows) -> Settled:
    settled = Settled([], [], [])
    for number, side in enumerate(sides):
        at = in_corpus(links, number, side.offsets)
        settled.linked.append(side.words[at])
        settled.totals.append(np.bincount(settled.linked[-1], minlength=len(side.frequencies)))
        settled.unlinked.append(np.bincount(np.delete(side.words, at), minlength=len(side.frequencies)))
    return settled
