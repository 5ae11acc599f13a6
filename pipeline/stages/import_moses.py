"""TrainLM and Train, for a Moses model that the embedded decoder is to run."""

from pathlib import Path

from pipeline.lm.query import LanguageModel
from pipeline.lm.write import write_respelt
from pipeline.smt.moses.read import import_table, our_spelling
from pipeline.smt.moses.weights import from_moses, score_names
from pipeline.stages.train_lm import from_file
from pipeline.text.lines import write_json
from wrappers.moses.model import Weights


def language_model(out: Path, path: Path) -> None:
    from_file(out, path)
    (out / "lm.bin").rename(out / "escaped.bin")
    write_respelt(out / "lm.bin", out / "escaped.bin", our_spelling)
    (out / "escaped.bin").unlink()


def tables(
    out: Path, phrases: Path, reordering: Path | None, lms: dict[str, Path], weights: Weights, limit: int
) -> None:
    """The folder serves as the table and as its tuning."""
    ours, names = from_moses(weights), score_names(len(weights["TranslationModel"]))
    models = {name: LanguageModel(folder / "lm.bin") for name, folder in lms.items()}
    size = import_table(out, phrases, reordering, names, models, ours, limit)
    write_json(out / "report.json", {"phrase_pairs": size, "weights": ours})
