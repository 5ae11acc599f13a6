"""Tune, for the embedded phrase-based engine."""

from functools import partial
from pathlib import Path

from pipeline.evaluate.metrics import bleu_tokens
from pipeline.smt import tune as tuning
from pipeline.smt.phrase.features import START_WEIGHTS
from pipeline.systems.phrase import PhraseModel
from pipeline.text.language import Language
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_sentences, load_text

NBEST = 100
MAX_BEAM = 200


def tune(
    out: Path,
    table: Path,
    lm: Path,
    distortion_limit: int,
    dev: Path,
    references: Path,
    target: Language,
    beam: int,
    rounds: int,
) -> None:
    """Keeps the weights of the best round."""
    model, given = PhraseModel(table, lm, distortion_limit), load_text(dev)
    decode = partial(model.decode, given.pieces, beam=min(beam, MAX_BEAM), nbest=NBEST)
    split = partial(bleu_tokens, language=target.code, pretokenized=target.pretokenized)
    history = tuning.tune(decode, START_WEIGHTS, given.counts, load_sentences(references), split, rounds)
    report = {
        "weights": max(history, key=lambda round: round.bleu).weights,
        "bleu_by_round": [round.bleu for round in history],
        "length_ratio_by_round": [round.length_ratio for round in history],
    }
    write_json(out / "report.json", report)
