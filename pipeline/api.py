"""Running an experiment from Python."""

from pathlib import Path
from typing import Any

from pipeline.tasks.build import run_all
from pipeline.text.lines import read_json
from pipeline.translator import Location


class RunError(Exception):
    """A step failed or the input was refused. The message says which, and why."""


def run_experiment(file: Location, workdir: Location = "work", workers: int = 1) -> dict[str, Any]:
    """As `hybridmt run`. Returns what results.json holds."""
    if failures := run_all(Path(file), Path(workdir), workers):
        raise RunError("\n".join(failures))
    results: dict[str, Any] = read_json(Path(workdir, "results.json"))
    return results
