"""One offset for each system, tuned on dev: a weak system can be fluent, so the bare LM score favours it too often."""

from collections.abc import Sequence

import numpy as np

from pipeline.arrays import Array
from pipeline.evaluate.bleu_counts import log_bleu
from pipeline.evaluate.significance import line_counts
from pipeline.text.lines import Tokens

FOLDS = 5
NEVER = -100.0  # beaten only by a candidate that has no tokens
_GRID = np.append(np.linspace(1, -3, 81), NEVER)
_SOFTNESS = 0.1  # candidates this close share a line, so that no offset is fitted to a few lines


def tune_offsets(
    scores: Array, candidates: Sequence[Sequence[Tokens]], references: Sequence[Tokens]
) -> tuple[list[float], float]:
    """The offsets, and their BLEU gain over the best system in cross-validation. With no gain, that one is taken."""
    size, systems = scores.shape
    counts = line_counts(candidates, references).swapaxes(0, 1)
    alone = log_bleu(counts.sum(axis=0, dtype=float))
    best, chosen = int(alone.argmax()), np.zeros(size, int)
    for fold in range(FOLDS):
        held = np.arange(size) * FOLDS // size == fold
        chosen[held] = (scores[held] + _fit(scores[~held], counts[~held])).argmax(axis=1)
    gain = 100 * float(np.exp(log_bleu(counts[np.arange(size), chosen].sum(axis=0, dtype=float))) - np.exp(alone[best]))
    offsets = _fit(scores, counts) if gain > 0 else np.where(np.arange(systems) == best, 0, NEVER)
    return offsets.round(2).tolist(), gain


def _fit(scores: Array, counts: Array) -> Array:
    """Coordinate ascent on smoothed BLEU, from always taking the best system, whose offset stays 0."""
    best = int(log_bleu(counts.sum(axis=0, dtype=float)).argmax())
    offsets = np.where(np.arange(scores.shape[1]) == best, 0, NEVER)
    for system in [system for system in range(len(offsets)) if system != best] * 2:
        trials = np.tile(offsets, (len(_GRID), 1))
        trials[:, system] = _GRID
        totals = (scores + trials[:, None, :]) / _SOFTNESS  # [trial, line, system]
        shares = np.exp(totals - totals.max(axis=2, keepdims=True))
        expected = np.einsum("tls,lsc->tc", shares / shares.sum(axis=2, keepdims=True), counts)
        offsets = trials[log_bleu(expected).argmax()]
    return offsets
