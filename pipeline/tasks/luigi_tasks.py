"""The Luigi tasks: RunAll and one for each stage."""

import uuid
from pathlib import Path
from typing import Any

import luigi

from pipeline.errors import EXPECTED
from pipeline.evaluate.table import print_results
from pipeline.experiment.steps import Step
from pipeline.shipped_data import EXAMPLE
from pipeline.tasks.luigi_defaults import apply_defaults
from pipeline.tasks.make_entry import MakeEntry, fail
from pipeline.tasks.publish import is_published, publish
from pipeline.tasks.run import Run, lock_workdir, unlock_workdir
from pipeline.text.lines import read_json

apply_defaults()


class _Goal(luigi.Task):
    """What users ask for. Luigi asks `complete` first, which reads the experiment and its files anew."""

    config = luigi.Parameter(default=str(EXAMPLE), description="The experiment file (default: the bundled example)")
    workdir = luigi.Parameter(default="work", description="The folder for results and, by default, the cache")
    worker = luigi.Parameter(default=uuid.uuid4().hex, description="Gives each worker of a luigid a goal of its own")
    retry_count = 1
    _run: Run
    _steps: list[Step]
    _refusal: Exception | None = None
    _has_run = False

    def _choose_steps(self) -> list[Step]:
        raise NotImplementedError

    def _show(self) -> None:
        raise NotImplementedError

    def _is_finished(self) -> bool:
        return True

    def complete(self) -> bool:
        self._steps, self._refusal = [], None
        try:
            return self._prepare()
        except EXPECTED as error:
            self._steps, self._refusal = [], error
            return False

    def _prepare(self) -> bool:
        self._run = Run(Path(str(self.config)), Path(str(self.workdir)).resolve())
        self._steps = self._choose_steps()
        lock_workdir(self._run.workdir, shared=not luigi.interface.core().local_scheduler)
        lacking = self._run.prepare(self._steps)
        self._run.cache.sweep()
        if lacking or not self._is_finished():
            return False
        unlock_workdir(self._run.workdir)
        if not self._has_run:
            self._show()
        return True

    def is_reached(self) -> bool:
        return not self._refusal and not self._run.lacks(self._steps) and self._is_finished()

    def requires(self) -> list[MakeEntry]:
        if "_steps" not in vars(self):
            self.complete()
        return [MakeEntry.of(self._run, step) for step in self._steps]

    def _finish(self) -> None:
        pass

    def run(self) -> None:
        if self._refusal:
            raise self._refusal
        self._finish()
        self._has_run = True
        unlock_workdir(self._run.workdir)
        self._show()

    def on_failure(self, exception: BaseException) -> Any:
        fail(str(exception))
        return super().on_failure(exception)


class RunAll(_Goal):
    """Everything, from raw text to scored output."""

    def _choose_steps(self) -> list[Step]:
        return self._run.plan.final_steps()

    def _is_finished(self) -> bool:
        return is_published(self._run)

    def _finish(self) -> None:
        with self._run.cache.lock("publishing"):
            publish(self._run)

    def _show(self) -> None:
        print_results(read_json(self._run.workdir / "results.json"), self._run.workdir)


class _Stage(_Goal):
    """One stage and whatever it lacks. Prints the folder of each of its steps."""

    system = luigi.Parameter(default="", description="Only this system")
    split = luigi.Parameter(default="", description="Only this split: train, dev or a test set")
    force = luigi.BoolParameter(description="Compute the stage again, even if it is cached")

    def _choose_steps(self) -> list[Step]:
        steps = self._run.plan.steps_of(self.task_family, str(self.system), str(self.split))
        if self.force and not self._has_run:
            self._run.forced = {step.name for step in steps}
        return steps

    def _show(self) -> None:
        for step in self._steps:
            print(f"{step.title}\t{self._run.folder(step)}")


class Segment(_Stage):
    """Cleans and segments the corpora."""


class Align(_Stage):
    """Links the words of each system's input to those of the target text."""


class Parse(_Stage):
    """Finds the k best trees of each source sentence."""


class Preorder(_Stage):
    """Reorders the source by the rules, and reranks the orders."""


class TrainLM(_Stage):
    """Estimates the language models."""


class Train(_Stage):
    """Builds the phrase tables and the RBMT engine."""


class Tune(_Stage):
    """Fits the weights, and the offsets of selection, to dev."""


class Translate(_Stage):
    """Translates dev and the test sets, and for post-editing the training source."""


class Select(_Stage):
    """Chooses among the systems' translations."""


class Evaluate(_Stage):
    """Scores the translations."""
