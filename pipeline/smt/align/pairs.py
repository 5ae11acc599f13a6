"""The table of word pairs that may translate each other. Both directions share it, as they share their counts."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, offsets_of
from pipeline.grouping import positions_by_value
from pipeline.kernel import inner, kernel
from pipeline.parallel import map_blocks
from pipeline.smt.align.sides import Side

_EMPTY = -1
_WORDS_PER_BLOCK = 1024
_LEAST_FIRST_SHARE = 3e-3  # of the rarer word's frequency; a pair that counts less never enters the table


class PairTable(NamedTuple):
    """One open-addressing hash table per source word, end to end. Each has an empty slot."""

    targets: Array  # int32 per slot: a target word, or _EMPTY
    counts: Array  # float32 per slot; 0 in an empty one
    offsets: Array  # per source word


class _Partners(NamedTuple):
    """Pairs in order of source word."""

    sizes: Array  # per source word
    targets: Array
    counts: Array


@inner
def find_slot(table: PairTable, source: int, target: int) -> int:
    """The slot of a pair, or else an empty slot."""
    first, last = table.offsets[source], table.offsets[source + 1]
    slot = first + (((target * 0x9E3779B1 & 0xFFFFFFFF) * (last - first)) >> 32)
    while table.targets[slot] != target and table.targets[slot] != _EMPTY:
        slot = slot + 1 if slot + 1 < last else first
    return slot


def recounted(table: PairTable, counts: Array, least: float) -> PairTable:
    """A new table with these counts, given per slot, less the pairs that count under `least`."""
    kept = np.flatnonzero((counts >= least) & (table.targets != _EMPTY))
    sizes = np.diff(np.searchsorted(kept, table.offsets))
    return _build(_Partners(sizes, table.targets[kept], counts[kept].astype(np.float32)))


def _build(partners: _Partners) -> PairTable:
    offsets = offsets_of(2 * partners.sizes + 1)
    table = PairTable(np.full(offsets[-1], _EMPTY, np.int32), np.zeros(offsets[-1], np.float32), offsets)
    _insert(table, partners)
    return table


@kernel
def _insert(table: PairTable, partners: _Partners) -> None:
    pair = 0
    for source in range(len(partners.sizes)):
        for _ in range(partners.sizes[source]):
            slot = find_slot(table, source, partners.targets[pair])
            table.targets[slot], table.counts[slot] = partners.targets[pair], partners.counts[pair]
            pair += 1


@kernel
def add_totals(table: PairTable, source_totals: Array, target_totals: Array) -> None:
    """Add the count of each pair to both of its words."""
    for source in range(len(source_totals)):
        for slot in range(table.offsets[source], table.offsets[source + 1]):
            if table.targets[slot] != _EMPTY:
                source_totals[source] += table.counts[slot]
                target_totals[table.targets[slot]] += table.counts[slot]


@kernel
def add_links(table: PairTable, sources: Array, targets: Array) -> None:
    """Count each of these pairs once more, if the table has it."""
    for link, target in enumerate(targets):
        slot = find_slot(table, sources[link], target)
        table.counts[slot] += table.targets[slot] == target


def cooccurrences(source: Side, target: Side) -> PairTable:
    """The counts of IBM model 1's first round, in which all links are equally likely.

    They are summed one source word at a time, so the pairs that are too rare to keep are never all in memory.
    """
    source_lengths, target_lengths = np.diff(source.offsets), np.diff(target.offsets)
    sentences = np.repeat(np.arange(len(source_lengths), dtype=np.int32), source_lengths)
    positions, starts = positions_by_value(source.words, len(source.frequencies))
    sentences = sentences[positions]
    shares = 1 / np.maximum(source_lengths, target_lengths).clip(1)
    vocabulary = len(target.frequencies)

    def count(start: int, stop: int) -> _Partners:
        room = min(target_lengths[sentences[starts[start] : starts[stop]]].sum(), (stop - start) * vocabulary)
        found = _Partners(np.zeros(stop - start, np.int64), np.empty(room, np.int32), np.empty(room, np.float32))
        size = _count_partners(Rows(sentences, starts[start : stop + 1]), shares, target, np.zeros(vocabulary), found)
        return _Partners(found.sizes, found.targets[:size].copy(), found.counts[:size].copy())

    columns = zip(*map_blocks(count, len(source.frequencies), _WORDS_PER_BLOCK), strict=True)
    return _build(_Partners(*map(np.concatenate, columns)))


@kernel
def _count_partners(occurrences: Rows, shares: Array, target: Side, sums: Array, found: _Partners) -> int:
    """Fill `found` from the sentences in which each source word occurs, and return the number of pairs."""
    size = 0
    for source in range(len(found.sizes)):
        sentences = occurrences.values[occurrences.offsets[source] : occurrences.offsets[source + 1]]
        seen = size
        for sentence in sentences:
            for word in target.words[target.offsets[sentence] : target.offsets[sentence + 1]]:
                if sums[word] == 0:
                    found.targets[seen] = word
                    seen += 1
                sums[word] += shares[sentence]
        for word in found.targets[size:seen]:
            if sums[word] >= _LEAST_FIRST_SHARE * min(len(sentences), target.frequencies[word]):
                found.targets[size], found.counts[size] = word, sums[word]
                found.sizes[source] += 1
                size += 1
            sums[word] = 0
    return size
