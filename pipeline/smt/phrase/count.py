"""From occurrences to phrase pairs, each with its own counts and those of its target phrase."""

import numpy as np

from pipeline.arrays import Array

MEANS = ["lexical_target", "lexical_source", "unlinked_target", "unlinked_source"]
PAIR = np.dtype(
    [
        ("source_key", "u8"),
        ("count", "u4"),
        ("target_start", "u4"),  # these three are of one occurrence
        ("source_start", "i2"),
        ("target_length", "u1"),
        *((name, "f4") for name in MEANS),
        ("turns", "f4", 6),  # occurrences in each orientation, backward then forward
        ("target_turns", "f4", 6),
        ("target_pairs", "f4", 3),  # its target's pairs that occur once, twice, and more often
    ],
    align=True,
)
# A pair that was seen once and has more unlinked tokens than this is most likely chance. Most pairs are of that kind.
MAX_UNLINKED = 2


def group_sums(groups: Array, columns: Array) -> Array:
    """For each row, the sum of the rows in its group."""
    return np.stack([np.bincount(groups, column).astype(np.float32) for column in columns.T], axis=1)[groups]


def count_pairs(occurrences: Array, max_unlinked: int) -> Array:
    """The pairs by target key. The occurrences must be all those of their target phrases."""
    target = np.unique(occurrences["target_key"], return_inverse=True)[1]
    source = np.unique(occurrences["source_key"], return_inverse=True)[1]
    _, pair, counts = np.unique(target << 32 | source, return_inverse=True, return_counts=True)
    example = np.empty(len(counts), np.int64)
    example[pair] = np.arange(len(pair))
    unlinked = occurrences["unlinked_target"] + occurrences["unlinked_source"]
    kept = np.flatnonzero((counts > 1) | (unlinked[example] <= max_unlinked))
    pairs = np.zeros(len(kept), PAIR)
    pairs["count"] = counts[kept]
    for name in "source_key", "target_start", "source_start", "target_length":
        pairs[name] = occurrences[name][example[kept]]
    for name in MEANS:
        pairs[name] = np.bincount(pair, occurrences[name])[kept] / counts[kept]
    for first, direction in (0, "backward"), (3, "forward"):
        turns = np.bincount(3 * pair + occurrences[direction], minlength=3 * len(counts))
        pairs["turns"][:, first : first + 3] = turns.reshape(-1, 3)[kept]
    pairs["target_turns"] = group_sums(target[example[kept]], pairs["turns"])
    pairs["target_pairs"] = group_sums(target[example[kept]], np.minimum(counts[kept, None], 3) == [1, 2, 3])
    return pairs
