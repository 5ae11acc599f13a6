"""A trained system's phrase-based model, as a folder that Moses can run."""

from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.errors import InputError
from pipeline.lm.lsh import is_lsh
from pipeline.smt.moses.write import export_model
from pipeline.text.lines import read_json
from pipeline.translator import Translator


def export_to_moses(workdir: Path, system: str, folder: Path) -> list[str]:
    """Returns the features that were left out."""
    link = Translator(workdir, system).last_link("phrase")
    if link is None:
        raise InputError(f"{system} does not end in a model of the embedded phrase-based engine")
    if folder.exists():
        raise InputError(f"{folder} exists; name a new folder")
    lms = {name: lm / "lm.bin" for name, lm in link["lms"].items() if name != "class_lm"}
    if is_lsh(lms["lm"]):
        raise InputError(f"{system} has an LSH language model, which Moses cannot read")
    weights = read_json(link["tuning"] / "report.json")["weights"]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        (aside := Path(scratch, "model")).mkdir()
        left_out = export_model(aside, link["table"], lms, weights, link["distortion_limit"])
        aside.rename(folder)
    return left_out
