"""The Luigi task that makes one step of the plan."""

import time
from typing import Any

import luigi

from pipeline.experiment.steps import Step
from pipeline.tasks.progress import progress_bar, say
from pipeline.tasks.run import Run

failures: list[str] = []  # of this process's current run


def fail(message: str) -> None:
    failures.append(message)
    say(f"error: {message}")


class MakeEntry(luigi.Task):
    """One step. It is made by `of`, not from the command line."""

    cache = luigi.Parameter()
    entry = luigi.Parameter()
    retry_count = 3  # with luigid, to which a worker's death is a failure too
    current: Run
    step: Step

    @classmethod
    def of(cls, current: Run, step: Step) -> MakeEntry:
        task = cls(cache=str(current.cache.folder), entry=step.name)
        task.current, task.step = current, step
        return task

    def requires(self) -> list[MakeEntry]:
        return [self.of(self.current, earlier) for earlier in self.step.inputs]

    def complete(self) -> bool:
        return not self.current.lacks([self.step])

    def run(self) -> None:
        started = time.perf_counter()
        with progress_bar(self.step.title):
            made = self.current.make(self.step)
        if made:
            say(f"{time.perf_counter() - started:7.1f} s  {self.step.title}")

    def on_failure(self, exception: BaseException) -> Any:
        fail(f"{self.step.title}: {exception}")
        return super().on_failure(exception)


@MakeEntry.event_handler(luigi.Event.PROCESS_FAILURE)
def _report_death(task: MakeEntry, message: str) -> None:
    fail(f"{task.step.title}: {message}")
