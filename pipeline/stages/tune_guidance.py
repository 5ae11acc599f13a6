"""Tune, for `neural-combination`: how far its search follows the outputs that it reads."""

from pathlib import Path
from typing import Any

from pipeline.evaluate.metrics import score
from pipeline.neural.engine import Engine
from pipeline.neural.guide import GUIDANCES
from pipeline.systems.neural import combined
from pipeline.text.language import Language
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_text

MAX_BEAM = 5


def tune(
    out: Path,
    network: dict[str, Any],
    with_source: bool,
    dev: Path,
    outputs: list[Path],
    references: Path,
    target: Language,
) -> None:
    engine = Engine(network["units"], network["members"], min(network["beam"], MAX_BEAM), network["lent"])
    source, texts = load_text(dev), list(map(load_text, outputs))
    wanted, bleus = list(load_text(references).lines), {}
    for name, guidance in GUIDANCES.items():
        lines = target.write(combined(engine, source, texts, with_source, guidance), source).lines
        bleus[name] = score(list(lines), wanted, target.code, target.pretokenized)["bleu"]
    best = max(bleus, key=bleus.__getitem__)
    write_json(out / "report.json", {"weights": GUIDANCES[best]._asdict(), "bleu_by_guidance": bleus})
