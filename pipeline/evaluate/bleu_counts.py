"""BLEU's counts for many candidates at once, for tuning."""

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.kernel import inner, kernel

ORDER = 4
# The columns are the matched n-grams of each order, then all n-grams of each order, then the reference's length.
LENGTH, REFERENCE_LENGTH = ORDER, 2 * ORDER


@inner
def count_matches(words: Array, reference: Array, used: Array, counts: Array) -> None:
    for position in range(len(reference)):
        used[position] = 0
    for start in range(len(words)):
        matched = 0  # like `used`, a bit for each order
        for position in range(len(reference)):
            for order in range(min(ORDER, len(words) - start, len(reference) - position)):
                if words[start + order] != reference[position + order]:
                    break
                if not (matched | used[position]) >> order & 1:
                    matched, used[position] = matched | 1 << order, used[position] | 1 << order
                    counts[order] += 1
    for order in range(ORDER):
        counts[ORDER + order] = max(len(words) - order, 0)
    counts[REFERENCE_LENGTH] = len(reference)


@kernel
def bleu_counts(candidates: Rows, references: Rows, lines: Array) -> Array:
    """A row for each candidate, against the reference of its line."""
    counts = np.zeros((len(lines), REFERENCE_LENGTH + 1), np.float32)
    used = np.empty(len(references.values), np.int64)
    for index, line in enumerate(lines):
        words = candidates.values[candidates.offsets[index] : candidates.offsets[index + 1]]
        count_matches(
            words, references.values[references.offsets[line] : references.offsets[line + 1]], used, counts[index]
        )
    return counts


def log_bleu(totals: Array) -> Array:
    """log BLEU of summed counts (the last axis). A tenth of a match keeps it finite."""
    totals = np.asarray(totals, float)
    precisions = np.log((totals[..., :ORDER] + 0.1) / (totals[..., ORDER:REFERENCE_LENGTH] + 0.1)).mean(axis=-1)
    return precisions + np.minimum(0, 1 - totals[..., REFERENCE_LENGTH] / (totals[..., LENGTH] + 0.1))
