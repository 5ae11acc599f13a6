"""The table of stem pairs that may translate each other. Both directions share it, as they share their counts."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, offsets_of
from pipeline.kernel import inner, kernel
from pipeline.parallel import map_blocks
from pipeline.smt.align.sides import Side

_EMPTY = -1
_STEMS_PER_BLOCK = 1024
_LEAST_FIRST_SHARE = 3e-4  # of the rarer stem's frequency; a pair below it never enters the table


class PairTable(NamedTuple):
    """One open-addressing hash table per source stem, end to end. Values live in arrays parallel to `targets`."""

    targets: Array  # int32 per slot: a target stem, or _EMPTY
    offsets: Array  # per source stem; every stem has an empty slot


@inner
def find_slot(table: PairTable, source: int, target: int) -> int:
    """The slot of a pair, or else an empty slot."""
    first, last = table.offsets[source], table.offsets[source + 1]
    slot = first + (((target * 0x9E3779B1 & 0xFFFFFFFF) * (last - first)) >> 32)
    while table.targets[slot] != target and table.targets[slot] != _EMPTY:
        slot = slot + 1 if slot + 1 < last else first
    return slot


@kernel
def _insert(table: PairTable, values: Array, lengths: Array, targets: Array, counts: Array) -> None:
    pair = 0
    for source in range(len(lengths)):
        for _ in range(lengths[source]):
            slot = find_slot(table, source, np.int64(targets[pair]))  # type: ignore[arg-type]
            table.targets[slot], values[slot] = targets[pair], counts[pair]
            pair += 1


def _build(lengths: Array, targets: Array, counts: Array) -> tuple[PairTable, Array]:
    """A table and its counts, from pairs in order of source stem; `lengths` says how many each stem has."""
    offsets = offsets_of(2 * lengths + 1)
    table = PairTable(np.full(offsets[-1], _EMPTY, np.int32), offsets)
    values = np.zeros(offsets[-1], np.float32)
    _insert(table, values, lengths, targets, counts)
    return table, values


def pruned(table: PairTable, counts: Array, least: float) -> tuple[PairTable, Array]:
    """Without the pairs that count less than `least`."""
    kept = np.flatnonzero((counts >= least) & (table.targets != _EMPTY))
    return _build(np.diff(np.searchsorted(kept, table.offsets)), table.targets[kept], counts[kept].astype(np.float32))


def cooccurrences(source: Side, target: Side) -> tuple[PairTable, Array]:
    """The counts of IBM model 1's first round, in which all links are equally likely.

    They are summed one source stem at a time, so the pairs that are too rare to keep are never all in memory.
    """
    lengths = np.diff(source.offsets)
    sentences = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[np.argsort(source.stems, kind="stable")]
    starts = offsets_of(np.bincount(source.stems))
    shares = 1 / np.maximum(np.maximum(lengths, np.diff(target.offsets)), 1)

    def count(start: int, stop: int) -> tuple[Array, Array, Array]:
        tokens = int(np.diff(target.offsets)[sentences[starts[start] : starts[stop]]].sum())
        room = min(tokens, (stop - start) * len(target.frequencies))
        found, targets, counts = np.zeros(stop - start, np.int64), np.empty(room, np.int32), np.empty(room, np.float32)
        sums, seen = np.zeros(len(target.frequencies)), np.empty(len(target.frequencies), np.int32)
        size = _count_partners(starts[start : stop + 1], sentences, shares, target, sums, seen, found, targets, counts)
        return found, targets[:size].copy(), counts[:size].copy()

    columns = zip(*map_blocks(count, len(source.frequencies), _STEMS_PER_BLOCK), strict=True)
    return _build(*map(np.concatenate, columns))


@kernel
def _count_partners(
    starts: Array,
    sentences: Array,
    shares: Array,
    target: Side,
    sums: Array,
    seen: Array,
    found: Array,
    targets: Array,
    counts: Array,
) -> int:
    size = 0
    for source in range(len(found)):
        partners = 0
        for sentence in sentences[starts[source] : starts[source + 1]]:
            for stem in target.stems[target.offsets[sentence] : target.offsets[sentence + 1]]:
                if sums[stem] == 0:
                    seen[partners] = stem
                    partners += 1
                sums[stem] += shares[sentence]
        frequency = starts[source + 1] - starts[source]
        for stem in seen[:partners]:
            if sums[stem] >= _LEAST_FIRST_SHARE * min(frequency, target.frequencies[stem]):
                targets[size], counts[size] = stem, sums[stem]
                size += 1
                found[source] += 1
            sums[stem] = 0
    return size
