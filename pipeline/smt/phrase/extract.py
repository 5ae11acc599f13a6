"""Every phrase pair that agrees with the word links (Och and Ney 2004)."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.kernel import inner, kernel
from pipeline.smt.corpus import Corpus, Side
from pipeline.smt.phrase.features import APART, MONOTONE, SWAP
from pipeline.smt.table import extend_key

OCCURRENCE = np.dtype(
    [
        ("source_key", "u8"),
        ("target_key", "u8"),
        ("target_start", "i4"),  # in the corpus
        ("source_start", "i4"),
        ("target_length", "u1"),
        ("source_length", "u1"),
        ("barred", "u1"),
        ("backward", "u1"),
        ("forward", "u1"),
        ("unlinked_target", "u1"),
        ("unlinked_source", "u1"),
        ("lexical_target", "f4"),
        ("lexical_source", "f4"),
    ],
    align=True,
)
# Which corners of some block lie at a point (source position, target position). A block is any consistent pair, of any
# size (Galley and Manning 2008), or for Moses' tables a single link.
_START_START, _START_END, _END_START, _END_END = 1, 2, 4, 8


class _Sentence(NamedTuple):
    words: Array
    barred: Array
    lexical: Array
    links_before: Array  # by position, and one more
    start: int  # in the corpus


@inner
def _is_linked(side: _Sentence, position: int) -> bool:
    return side.links_before[position + 1] > side.links_before[position]


@inner
def _describe(side: _Sentence, start: int, stop: int, source_start: int) -> tuple[np.uint64, float, int, bool]:
    """A phrase's key, lexical weight, number of unlinked tokens, and whether it is barred."""
    key, lexical, unlinked, barred = np.uint64(0), 0.0, 0, False
    for position in range(start, stop):
        word = side.words[position]
        key = extend_key(key, word + source_start if word < 0 else word)
        lexical += side.lexical[position]
        unlinked += not _is_linked(side, position)
        barred |= side.barred[position]
    return key, lexical, unlinked, barred


@inner
def _find_blocks(source: _Sentence, target: _Sentence, links: Array, blocks: Array, corners: Array) -> int:
    """Rows of (source start, stop, least target start, greatest, least target stop, greatest); marks their corners."""
    count = 0
    for start in range(len(source.words)):
        low, high = len(target.words), 0
        for stop in range(start + 1, len(source.words) + 1):
            for link in range(source.links_before[stop - 1], source.links_before[stop]):
                low, high = min(low, links[link, 1]), max(high, links[link, 1] + 1)
            inside = source.links_before[stop] - source.links_before[start]
            if not inside or inside != target.links_before[high] - target.links_before[low]:
                continue
            lowest, highest = low, high
            while lowest and not _is_linked(target, lowest - 1):
                lowest -= 1
            while highest < len(target.words) and not _is_linked(target, highest):
                highest += 1
            for position in range(lowest, low + 1):
                corners[start, position] |= _START_START
                corners[stop, position] |= _END_START
            for position in range(high, highest + 1):
                corners[start, position] |= _START_END
                corners[stop, position] |= _END_END
            for column, value in enumerate((start, stop, lowest, low, high, highest)):
                blocks[count, column] = value
            count += 1
    return count


@inner
def _mark_links(links: Array, corners: Array) -> None:
    for link in range(len(links)):
        source, target = links[link, 0], links[link, 1]
        corners[source, target] |= _START_START
        corners[source, target + 1] |= _START_END
        corners[source + 1, target] |= _END_START
        corners[source + 1, target + 1] |= _END_END


@inner
def _orientation(monotone: int, swap: int) -> int:
    return APART if bool(monotone) == bool(swap) else MONOTONE if monotone else SWAP


@inner
def _add_pairs(
    source: _Sentence, target: _Sentence, block: Array, corners: Array, longest: int, stock: bool, out: Array
) -> int:
    start, stop, lowest, low, high, highest = block
    source_key, source_lexical, source_unlinked, source_barred = _describe(source, start, stop, 0)
    origin = source.start + start
    count = 0
    for first in range(max(lowest, high - longest), low + 1 if stock or not source_barred else 0):
        for last in range(high, min(highest, first + longest) + 1):
            pair = out[count]
            pair.target_key, pair.lexical_target, pair.unlinked_target, barred = _describe(target, first, last, origin)
            pair.source_key, pair.lexical_source, pair.unlinked_source = source_key, source_lexical, source_unlinked
            pair.source_start, pair.source_length = origin, stop - start
            pair.target_start, pair.target_length = target.start + first, last - first
            pair.barred = source_barred or barred
            pair.backward = _orientation(corners[start, first] & _END_END, corners[stop, first] & _START_END)
            pair.forward = _orientation(corners[stop, last] & _START_START, corners[start, last] & _END_START)
            count += stock or not barred
    return count


@kernel
def _sentence(side: Side, line: int, positions: Array) -> _Sentence:
    tokens = slice(side.offsets[line], side.offsets[line + 1])
    links_before = np.zeros(tokens.stop - tokens.start + 1, np.int64)
    for position in positions:
        links_before[position + 1] += 1
    for position in range(1, len(links_before)):
        links_before[position] += links_before[position - 1]
    return _Sentence(side.words[tokens], side.barred[tokens], side.lexical[tokens], links_before, tokens.start)


@kernel
def _extract_lines(
    sources: Side, targets: Side, links: Rows, start: int, stop: int, longest: int, stock: bool, out: Array
) -> int:
    """The number of occurrences written, or -1 if they do not fit."""
    count = 0
    for line in range(start, stop):
        pairs = links.values[links.offsets[line] : links.offsets[line + 1]]
        source, target = _sentence(sources, line, pairs[:, 0]), _sentence(targets, line, pairs[:, 1])
        corners = np.zeros((len(source.words) + 1, len(target.words) + 1), np.uint8)
        blocks = np.empty((len(source.words) ** 2, 6), np.int64)
        found = _find_blocks(source, target, pairs, blocks, corners)
        if stock:
            corners = np.zeros(corners.shape, np.uint8)
            _mark_links(pairs, corners)
        corners[0, 0] |= _END_END
        corners[-1, -1] |= _START_START
        for block in blocks[:found]:
            if block[1] - block[0] <= longest:
                if count + longest * longest > len(out):
                    return -1
                count += _add_pairs(source, target, block, corners, longest, stock, out[count:])
    return count


def extract(corpus: Corpus, start: int, stop: int, longest: int, stock: bool) -> Array:
    """The occurrences in these lines of all pairs of up to `longest` tokens a side. `stock` counts barred ones too."""
    room, count = 16 * (corpus.source.offsets[stop] - corpus.source.offsets[start] + 1), -1
    while count < 0:
        room *= 2
        out = np.empty(room, OCCURRENCE)
        count = _extract_lines(corpus.source, corpus.target, corpus.links, start, stop, longest, stock, out)
    return out[:count]
