"""Tune, for the embedded phrase-based engine."""

from functools import partial
from pathlib import Path

from pipeline.evaluate.metrics import bleu_tokens
from pipeline.smt import tune as tuning
from pipeline.smt.phrase.features import start_weights
from pipeline.systems.phrase import PhraseModel
from pipeline.text.language import Language
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_sentences, load_text

NBEST = 100
MAX_BEAM = 200


def tune(
    out: Path,
    table: Path,
    lms: dict[str, Path],
    distortion_limit: int,
    dev: Path,
    references: Path,
    target: Language,
    beam: int,
    rounds: int,
    seed: int,
    metric: tuning.Metric,
) -> None:
    """Keeps the weights of the best round."""
    model, given = PhraseModel(table, lms, distortion_limit), load_text(dev)
    decode = partial(model.decode, given.pieces, beam=min(beam, MAX_BEAM), nbest=NBEST)
    split = partial(bleu_tokens, language=target.code, pretokenized=target.pretokenized)
    start = tuning.shaken(start_weights(model.feature_names), seed)
    history = tuning.tune(decode, start, given.counts, load_sentences(references), split, rounds, metric)
    report = {
        "weights": max(history, key=lambda round: round.merit).weights,
        "bleu_by_round": [round.bleu for round in history],
        "length_ratio_by_round": [round.length_ratio for round in history],
    }
    write_json(out / "report.json", report)
