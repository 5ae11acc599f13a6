"""Tune, for the embedded phrase-based engine."""

from functools import partial
from pathlib import Path
from typing import Any

from pipeline.smt.phrase.features import start_weights
from pipeline.stages.tuning import NBEST, tune_weights
from pipeline.systems.phrase import PhraseModel
from pipeline.text.pieces import load_text

MAX_BEAM = 200


def tune(out: Path, search: dict[str, Any], beam: int, dev: Path, tuning: dict[str, Any]) -> None:
    model, given = PhraseModel(**search), load_text(dev)
    decode = partial(model.decoder.decode, model.prepare(given.pieces), beam=min(beam, MAX_BEAM), nbest=NBEST)
    tune_weights(out, decode, start_weights(model.decoder.feature_names), given, **tuning)
