"""Running the tasks from Python."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import luigi

from pipeline.errors import InputError
from pipeline.experiment.steps import Step
from pipeline.tasks.luigi_tasks import RunAll
from pipeline.tasks.make_entry import MakeEntry, fail, failures
from pipeline.tasks.run import Run, unlock_workdir


def make_steps(run: Run, steps: list[Step]) -> bool:
    """Only these steps and what they lack, which changes no output of the workdir. False if one failed."""
    if run.prepare(steps):
        _build([MakeEntry.of(run, step) for step in steps])
    return not run.lacks(steps)


def _build(tasks: Sequence[luigi.Task], **options: Any) -> None:
    """Luigi's verdict is of no use under a luigid: it covers only what this worker ran."""
    try:
        luigi.build(tasks, **options)
    except luigi.rpc.RPCError as error:
        raise InputError(f"luigid does not answer: {error}") from None


def run_all(config: Path, workdir: Path, workers: int, scheduler_url: str = "") -> list[str]:
    """RunAll from Python. Returns what went wrong."""
    failures.clear()
    try:
        task = RunAll(config=str(config), workdir=str(workdir))
        options = {"scheduler_url": scheduler_url} if scheduler_url else {}
        _build([task], workers=workers, **options)
        if task.is_reached():
            return []
        if not failures:
            fail("a step failed in a worker, which said why")
        return list(failures)
    finally:
        unlock_workdir(workdir.resolve())
