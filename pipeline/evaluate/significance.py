"""Confidence intervals and paired tests by the bootstrap (Koehn 2004), and the best that any selection could do."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode
from pipeline.evaluate.bleu_counts import LENGTH, ORDER, REFERENCE_LENGTH, bleu_counts, log_bleu
from pipeline.evaluate.metrics import ribes_tokens, scored_tokens
from pipeline.evaluate.ribes import ribes_scores
from pipeline.text.lines import Tokens

SAMPLES, SEED = 1000, 12345
METRICS = ("bleu", "ribes")


def _against(outputs: Sequence[Sequence[Tokens]], references: Sequence[Tokens]) -> tuple[Rows, Rows, Array]:
    text = encode([*references, *chain(*outputs)])[0]
    return Rows(text.values, text.offsets[len(references) :]), text, np.tile(np.arange(len(references)), len(outputs))


def line_counts(outputs: Sequence[Sequence[Tokens]], references: Sequence[Tokens]) -> Array:
    """BLEU's, as [system, line, column]."""
    return bleu_counts(*_against(outputs, references)).reshape(len(outputs), len(references), -1).astype(float)


def bleu_of(totals: Array) -> Array:
    """Of summed counts. An order with no match is smoothed as in sacreBLEU."""
    matched, all_ngrams = totals[..., :ORDER], totals[..., ORDER:REFERENCE_LENGTH]
    matched = np.where(matched > 0, matched, 0.5 ** np.cumsum(matched == 0, axis=-1))
    shortfall = np.minimum(0, 1 - totals[..., REFERENCE_LENGTH] / np.maximum(totals[..., LENGTH], 1))
    score = 100 * np.exp(np.log(matched / np.maximum(all_ngrams, 1)).mean(axis=-1) + shortfall)
    return np.where((totals[..., 0] > 0) & (all_ngrams[..., -1] > 0), score, 0.0)


class Lines(NamedTuple):
    """What the scores of several systems are sums of."""

    counts: Array  # [system, line, column]
    ribes: Array  # [system, line]

    @classmethod
    def of(cls, outputs: Sequence[Sequence[str]], references: Sequence[str], scoring: Sequence) -> Lines:
        *tokens, wanted = ([scored_tokens(line, *scoring) for line in lines] for lines in (*outputs, references))
        *cased, cased_wanted = (ribes_tokens(lines, scoring[2]) for lines in (*tokens, wanted))
        return cls(line_counts(tokens, wanted), ribes_scores(*_against(cased, cased_wanted)).reshape(len(outputs), -1))

    def scores(self, times: Array) -> dict[str, Array]:
        """[sample, system], where each sample takes each line so many times."""
        totals = np.stack([times @ own for own in self.counts], axis=1)
        filled = times @ (self.counts[0, :, REFERENCE_LENGTH] > 0)
        return {"bleu": bleu_of(totals), "ribes": times @ self.ribes.T / np.maximum(filled, 1)[:, None]}

    def sentence_bleu(self) -> Array:
        """[system, line], smoothed."""
        return np.where(self.counts[..., 0] > 0, 100 * np.exp(log_bleu(self.counts)), 0.0)

    def oracle(self) -> Array:
        """For each line, the system that serves the corpus BLEU best, found by changing one line at a time."""
        chosen, lines = self.sentence_bleu().argmax(axis=0), np.arange(self.counts.shape[1])
        order = np.argsort(-log_bleu(self.counts.sum(axis=1)), kind="stable")  # a tie goes to the better system
        for _ in range(3):
            own = self.counts[chosen, lines]
            chosen = order[log_bleu(own.sum(axis=0) - own + self.counts[order]).argmax(axis=0)]
        return chosen


class Bootstrap:
    def __init__(self, lines: Lines) -> None:
        size, chance = lines.counts.shape[1], np.random.default_rng(SEED)
        draws = (chance.multinomial(size, np.full(size, 1 / size), 100) for _ in range(SAMPLES // 100))
        parts = [lines.scores(times.astype(float)) for times in draws]
        self._samples = {metric: np.concatenate([part[metric] for part in parts]) for metric in METRICS}
        self._real = {metric: scores[0] for metric, scores in lines.scores(np.ones((1, size))).items()}

    def interval(self, metric: str, system: int) -> list[float]:
        """Of 95%."""
        return list(map(float, np.percentile(self._samples[metric][:, system], [2.5, 97.5])))

    def p_value(self, metric: str, first: int, second: int) -> float:
        """How often chance alone would give as large a difference, in either direction."""
        real, drawn = (own[metric][..., first] - own[metric][..., second] for own in (self._real, self._samples))
        return float(((np.abs(drawn - drawn.mean()) >= abs(real) - 1e-12).sum() + 1) / (SAMPLES + 1))
