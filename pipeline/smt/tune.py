"""Weight tuning for any decoder: decode, pool the n-best lists, optimise, and again."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode, gather, offsets_of
from pipeline.evaluate.bleu_counts import LENGTH, REFERENCE_LENGTH, bleu_counts, log_bleu
from pipeline.evaluate.ribes import ribes_scores
from pipeline.smt.candidates import Candidates
from pipeline.smt.expected_bleu import Pool, maximise, objective
from pipeline.text.lines import Tokens

Weights = dict[str, float]
Metric = Literal["bleu", "ribes", "both"]
STIFFNESS = 0.002  # log BLEU that a step of length 1 must gain
SHAKE = 0.2
_RIBES_SHARE = {"bleu": 0.0, "ribes": 1.0, "both": 0.5}


class Round(NamedTuple):
    weights: Weights
    bleu: float
    length_ratio: float
    merit: float  # by the metric that is tuned for


def shaken(weights: Weights, seed: int) -> Weights:
    """Tuning itself is not random, so a seed other than 1 moves its start."""
    factors = np.random.default_rng(seed).lognormal(0, SHAKE * (seed != 1), len(weights)).tolist()
    return {name: weight * factor for (name, weight), factor in zip(weights.items(), factors, strict=True)}


def tune(
    decode: Callable[[Weights], Candidates],
    start: Mapping[str, float],
    pieces: Sequence[int],
    references: Sequence[Tokens],
    split: Callable[[str], Tokens],
    rounds: int,
    metric: Metric = "bleu",
    stiffness: float = STIFFNESS,
) -> list[Round]:
    """Every round as it was really decoded; the first has the start weights.

    Line i is `pieces[i]` of the decoder's sentences. `split` cuts one of our tokens into BLEU's.
    """
    split = cache(split)
    reference_rows, reference_words = encode([[part for token in line for part in split(token)] for line in references])
    vector, ribes_share = np.array(list(start.values())), _RIBES_SHARE[metric]
    history: list[Round] = []
    seen: list[tuple[Array, Array, Array]] = []
    while True:
        weights = dict(zip(start, vector.tolist(), strict=True))
        candidates = decode(weights)
        used, ids = np.unique(candidates.words.values, return_inverse=True)
        parts = gather(encode([split(candidates.vocabulary[word]) for word in used], reference_words)[0], ids)
        words = Rows(parts.values, parts.offsets[candidates.words.offsets])
        words, values, lines = _join_pieces(words, candidates, np.array(pieces))
        counts = bleu_counts(words, reference_rows, lines)
        if ribes_share:
            counts = np.column_stack([counts, ribes_scores(words, reference_rows, lines).astype(np.float32)])
        totals = counts[np.unique(lines, return_index=True)[1]].sum(axis=0, dtype=float)
        ratio = totals[LENGTH] / max(totals[REFERENCE_LENGTH], 1)
        history.append(
            Round(weights, float(100 * np.exp(log_bleu(totals))), float(ratio), objective(totals, ribes_share)[0])
        )
        if len(history) > rounds:
            return history
        seen.append((lines, values, counts))
        vector = maximise(_pool(seen), vector, stiffness, ribes_share)


def _join_pieces(words: Rows, candidates: Candidates, pieces: Array) -> tuple[Rows, Array, Array]:
    """Candidates of whole lines, with their features and lines: the n-th joins the n-th of each of its pieces."""
    first_piece, sizes = offsets_of(pieces), np.diff(candidates.offsets)
    per_line = np.maximum.reduceat(sizes, first_piece[:-1])
    lines = np.repeat(np.arange(len(pieces)), per_line)
    ranks = np.arange(len(lines)) - offsets_of(per_line)[lines]
    piece = gather(Rows(np.arange(len(sizes)), first_piece), lines)
    chosen = candidates.offsets[piece.values] + np.repeat(ranks, pieces[lines]) % sizes[piece.values]
    joined = gather(words, chosen)
    values = np.add.reduceat(candidates.features[chosen], piece.offsets[:-1])
    return Rows(joined.values, joined.offsets[piece.offsets]), values, lines


def _pool(seen: list[tuple[Array, Array, Array]]) -> Pool:
    """All rounds' candidates by line, each once."""
    lines, values, counts = map(np.concatenate, zip(*seen, strict=True))
    marks = np.einsum("ij,j->i", values, np.sqrt(np.arange(2, values.shape[1] + 2))).astype(np.float32)
    kept = np.unique(lines << 32 | marks.view(np.uint32), return_index=True)[1]
    return Pool(values[kept], counts[kept], offsets_of(np.bincount(lines[kept])))
