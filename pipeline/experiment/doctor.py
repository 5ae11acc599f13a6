"""Which backends can run on this machine."""

from pathlib import Path
from typing import NamedTuple

from pipeline.experiment import backends
from pipeline.experiment.read import read_experiment
from pipeline.experiment.tools import find_tool
from wrappers.process import ToolError

# Every outside tool, where it is looked for when no setting says otherwise.
_KNOWN: list[tuple[str, backends.Backend]] = [
    ("segmenter", backends.StanzaSegmenter(name="stanza")),
    ("parser", backends.Berkeley(name="berkeley", jar=Path("BerkeleyParser-1.7.jar"), grammar=Path("eng_sm6.gr"))),
    ("parser", backends.StanzaParser(name="stanza")),
    ("parser", backends.Spacy(name="spacy")),
    ("aligner", backends.FastAlign(name="fast_align")),
    ("aligner", backends.Eflomal(name="eflomal")),
    ("lm", backends.KenLM(name="kenlm")),
    ("decoder", backends.Moses(name="moses")),
    ("decoder", backends.Moses(name="moses2")),
    ("rbmt", backends.Apertium(name="apertium", mode="eng-spa")),
]


class Finding(NamedTuple):
    job: str
    backend: str
    found: bool
    detail: str  # its version and place, or how to get it


def _examine(job: str, backend: backends.Backend, language: str, folder: Path) -> Finding:
    name = backend.model_dump()["name"]
    try:
        tool = find_tool(backend, language, folder)
    except ToolError as error:
        return Finding(job, name, False, str(error))
    if tool is None:
        return Finding(job, name, True, "needs no outside tool")
    return Finding(job, name, True, ", ".join([f"{tool.name}, version {tool.version}", *map(str, tool.files[:1])]))


def examine(path: Path | None) -> list[Finding]:
    """The backends of an experiment file, or without one, every outside tool for English."""
    if path is None:
        return [_examine(job, backend, "en", Path.cwd()) for job, backend in _KNOWN]
    experiment, _, folder, _ = read_experiment(path)
    chosen = list(experiment.backends)
    for system in experiment.systems or []:
        chosen += [(job, backend) for job, backend in system.backends if job in system.backends.model_fields_set]
    findings = (_examine(job, backend, experiment.pair[0], folder) for job, backend in chosen)
    return list(dict.fromkeys(findings))
