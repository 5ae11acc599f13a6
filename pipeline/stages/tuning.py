"""Tune, for any embedded decoder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pipeline.evaluate.metrics import bleu_tokens
from pipeline.smt.candidates import Candidates
from pipeline.smt.tune import Metric, Weights, shaken, tune
from pipeline.text.language import Language
from pipeline.text.lines import write_json
from pipeline.text.pieces import Text, load_sentences

NBEST = 100


def tune_weights(
    out: Path,
    decode: Callable[[Weights], Candidates],
    start: Weights,
    dev: Text,
    references: Path,
    target: Language,
    rounds: int,
    seed: int,
    metric: Metric,
) -> None:
    """Keeps the weights of the best round."""
    split = partial(bleu_tokens, language=target.code, pretokenized=target.pretokenized)
    history = tune(decode, shaken(start, seed), dev.counts, load_sentences(references), split, rounds, metric)
    report = {
        "weights": max(history, key=lambda round: round.merit).weights,
        "bleu_by_round": [round.bleu for round in history],
        "length_ratio_by_round": [round.length_ratio for round in history],
    }
    write_json(out / "report.json", report)
