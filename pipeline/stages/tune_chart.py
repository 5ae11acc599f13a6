"""Tune, for the chart decoder."""

from functools import partial
from pathlib import Path
from typing import Any

from pipeline.arrays import load_arrays
from pipeline.smt.chart.features import start_weights
from pipeline.stages.tuning import NBEST, tune_weights
from pipeline.syntax.forest import Forest
from pipeline.systems.chart import ChartModel
from pipeline.text.pieces import load_text

MAX_BEAM = 100


def tune(out: Path, search: dict[str, Any], beam: int, dev: Path, parses: Path | None, tuning: dict[str, Any]) -> None:
    model, given = ChartModel(**search), load_text(dev)
    prepared = model.prepare(given.pieces, load_arrays(parses, Forest) if parses else None)
    decode = partial(model.decoder.decode, *prepared, beam=min(beam, MAX_BEAM), nbest=NBEST)
    tune_weights(out, decode, start_weights(model.decoder.feature_names), given, **tuning)
