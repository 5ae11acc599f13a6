"""Weights that maximise expected BLEU, RIBES or both over n-best lists (Smith and Eisner 2006; Rosti et al. 2011)."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from pipeline.arrays import Array
from pipeline.evaluate.bleu_counts import LENGTH, ORDER, REFERENCE_LENGTH
from pipeline.kernel import kernel
from pipeline.parallel import map_blocks

_BLOCK = 250
_NEGLIGIBLE = -12.0  # a candidate this far below the best of its line carries no weight
_KNEE = 0.005  # the range of length ratios over which the brevity penalty sets in


class Pool(NamedTuple):
    features: Array
    counts: Array  # BLEU's, and then RIBES if it is tuned for
    offsets: Array  # by line


@kernel
def _expectations(pool: Pool, weights: Array, start: int, stop: int) -> Array:
    """Summed over lines: the expected counts (last row), and their derivative by each weight."""
    size, width = len(weights), pool.counts.shape[1]
    totals = np.zeros((size + 1, width))
    for line in range(start, stop):
        values = pool.features[pool.offsets[line] : pool.offsets[line + 1]]
        counts = pool.counts[pool.offsets[line] : pool.offsets[line + 1]]
        shares, best, total = np.empty(len(values)), -np.inf, 0.0
        for index in range(len(values)):
            score = 0.0
            for feature in range(size):
                score += weights[feature] * values[index, feature]
            shares[index], best = score, max(best, score)
        mean = np.zeros(width)
        for index in range(len(values)):
            shares[index] = np.exp(shares[index] - best) if shares[index] - best > _NEGLIGIBLE else 0.0
            total += shares[index]
            for column in range(width if shares[index] else 0):
                mean[column] += shares[index] * counts[index, column]
        for column in range(width):
            totals[size, column] += mean[column] / total
        for index in range(len(values)):
            for column in range(width if shares[index] else 0):
                change = shares[index] / total * (counts[index, column] - mean[column] / total)
                for feature in range(size):
                    totals[feature, column] += change * values[index, feature]
    return totals


def objective(totals: Array, ribes_share: float) -> tuple[float, Array]:
    """A mix of log BLEU and log RIBES, and its slope by each of the summed counts."""
    counts = totals + 0.1
    signs = np.repeat([1 / ORDER, -1 / ORDER, 0.0], [ORDER, ORDER, len(totals) - 2 * ORDER]) * (1 - ribes_share)
    signs[REFERENCE_LENGTH + 1 :] = ribes_share
    shortfall = counts[REFERENCE_LENGTH] / counts[LENGTH] - 1
    penalty = _KNEE * np.logaddexp(0, shortfall / _KNEE)
    slopes = signs / counts
    slopes[LENGTH] += (1 - ribes_share) * np.exp((shortfall - penalty) / _KNEE) * (shortfall + 1) / counts[LENGTH]
    return float((signs * np.log(counts)).sum() - (1 - ribes_share) * penalty), slopes


def expected_objective(pool: Pool, weights: Array, ribes_share: float) -> tuple[float, Array]:
    """The value and its gradient, where each line draws a candidate by the softmax of its scores."""
    blocks = map_blocks(lambda start, stop: _expectations(pool, weights, start, stop), len(pool.offsets) - 1, _BLOCK)
    totals = np.sum(list(blocks), axis=0)
    value, slopes = objective(totals[-1], ribes_share)
    return value, (totals[:-1] * slopes).sum(axis=1)


def maximise(pool: Pool, start: Array, stiffness: float, ribes_share: float) -> Array:
    """The best weights near `start`; the lists say little about weights far from those that made them."""

    def loss(weights: Array) -> tuple[float, Array]:
        value, gradient = expected_objective(pool, weights, ribes_share)
        moved = weights - start
        return 100 * (stiffness * (moved**2).sum() - value), 100 * (2 * stiffness * moved - gradient)

    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 40, "ftol": 1e-5}).x
