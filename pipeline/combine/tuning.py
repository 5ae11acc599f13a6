"""Fits the weights of reranking to dev, and lets cross-validation say how far to trust them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from pipeline.combine.rerank import Lines, Reranker
from pipeline.evaluate.significance import bleu_of, line_counts
from pipeline.smt.tune import tune
from pipeline.text.lines import Tokens
from pipeline.text.pieces import Text

FOLDS, ROUNDS, NBEST, STIFFNESS = 4, 2, 50, 0.02


def tune_reranking(
    reranker: Reranker,
    source: Text,
    outputs: Mapping[str, Text],
    references: list[Tokens],
    split: Callable[[str], Tokens],
) -> dict[str, Any]:
    """The weights, and their BLEU gain over the best system in cross-validation. With no gain, that one is `always`."""

    def lines_of(numbers: Sequence[int]) -> Lines:
        return Lines(reranker, source.take(numbers), {name: text.take(numbers) for name, text in outputs.items()})

    def fitted(numbers: Sequence[int]) -> dict[str, float]:
        lines, wanted = lines_of(numbers), [references[number] for number in numbers]
        search = partial(lines.candidates, nbest=NBEST)
        history = tune(search, lines.start_weights, lines.counts, wanted, split, ROUNDS, stiffness=STIFFNESS)
        return max(history, key=lambda round: round.merit).weights

    def bleu_tokens(lines: list[Tokens]) -> list[Tokens]:
        return [[part for token in line for part in split(token)] for line in lines]

    everything, crossed = np.arange(len(references)), list[Tokens]()
    for held in filter(len, np.array_split(everything, FOLDS)):
        lines = lines_of(held.tolist())
        weights = fitted(rest) if (rest := np.setdiff1d(everything, held).tolist()) else lines.start_weights
        crossed += Text(lines.candidates(weights, 1).best(), lines.counts).joined()
    texts = list(map(bleu_tokens, [*(text.joined() for text in outputs.values()), crossed]))
    *alone, combined = bleu_of(line_counts(texts, bleu_tokens(references)).sum(axis=1)).tolist()
    gain, best = combined - max(alone), list(outputs)[int(np.argmax(alone))]
    return {"weights": fitted(everything.tolist()), "cross_validated_gain": gain, "always": "" if gain > 0 else best}
