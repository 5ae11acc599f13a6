"""From occurrences to phrase pairs, each with its own counts and those of its target phrase."""

import numpy as np

from pipeline.arrays import Array
from pipeline.grouping import number_keys
from pipeline.kernel import kernel

PAIR = np.dtype(
    [
        ("source_key", "u8"),
        ("count", "u4"),
        ("target_start", "i4"),  # these five are of its first occurrence
        ("source_start", "i4"),
        ("target_length", "u1"),
        ("source_length", "u1"),
        ("barred", "u1"),
        ("lexical_target", "f4"),  # these four are means
        ("lexical_source", "f4"),
        ("unlinked_target", "f4"),
        ("unlinked_source", "f4"),
        ("turns", "f4", 6),  # occurrences in each orientation, backward then forward
        ("target_turns", "f4", 6),
        ("target_pairs", "f4", 3),  # its target's pairs that occur once, twice, and more often
    ],
    align=True,
)
# A pair that was seen once and has more unlinked tokens than this is most likely chance. Most pairs are of that kind.
MAX_UNLINKED = 2


def number_pairs(occurrences: Array) -> tuple[Array, Array]:
    """Each occurrence's pair, and each pair's first occurrence."""
    return number_keys(occurrences["source_key"] * np.uint64(3) + occurrences["target_key"])


@kernel
def _add_up(occurrences: Array, places: Array, pairs: Array) -> None:
    for index, place in enumerate(places):
        if place < 0:
            continue
        seen, pair = occurrences[index], pairs[place]
        if not pair.turns[0] + pair.turns[1] + pair.turns[2]:
            pair.source_key, pair.barred = seen.source_key, seen.barred
            pair.target_start, pair.target_length = seen.target_start, seen.target_length
            pair.source_start, pair.source_length = seen.source_start, seen.source_length
        pair.lexical_target += seen.lexical_target / pair.count
        pair.lexical_source += seen.lexical_source / pair.count
        pair.unlinked_target += seen.unlinked_target / pair.count
        pair.unlinked_source += seen.unlinked_source / pair.count
        pair.turns[seen.backward] += 1
        pair.turns[3 + seen.forward] += 1


@kernel
def _add_targets(pairs: Array, targets: Array) -> None:
    sums = np.zeros((len(pairs), 9), np.float32)
    for index, target in enumerate(targets):
        for turn in range(6):
            sums[target, turn] += pairs[index].turns[turn]
        sums[target, 5 + min(pairs[index].count, 3)] += 1
    for index, target in enumerate(targets):
        for turn in range(6):
            pairs[index].target_turns[turn] = sums[target, turn]
        for size in range(3):
            pairs[index].target_pairs[size] = sums[target, 6 + size]


def count_pairs(occurrences: Array, prune: bool) -> Array:
    """The occurrences must be all those of their target phrases."""
    numbers, firsts = number_pairs(occurrences)
    counts = np.bincount(numbers)
    unlinked = (occurrences["unlinked_target"] + occurrences["unlinked_source"])[firsts]
    kept = (counts > 1) | (unlinked <= MAX_UNLINKED) | (not prune)
    pairs = np.zeros(kept.sum(), PAIR)
    pairs["count"] = counts[kept]
    _add_up(occurrences, np.where(kept, np.cumsum(kept) - 1, -1)[numbers], pairs)
    _add_targets(pairs, number_keys(occurrences["target_key"][firsts[kept]])[0])
    return pairs
