"""One run of a plan in a workdir: which steps are complete, and making those that are not."""

import ctypes
import fcntl
import gc
import os
import time
import uuid
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from pipeline.cache import Cache, Entry
from pipeline.cache_users import register
from pipeline.cores import seat
from pipeline.errors import InputError
from pipeline.experiment.facets import facets
from pipeline.experiment.plan import Plan
from pipeline.experiment.steps import File, Step, describe, mentioned, with_ancestors
from pipeline.parts import find, realise

_workdir_locks: dict[Path, IO[bytes]] = {}


def lock_workdir(workdir: Path, shared: bool) -> None:
    """The workers of one luigid have it `shared`.

    A POSIX lock belongs to this process alone: it may take it again, and forked workers cannot keep it.
    """
    workdir.mkdir(parents=True, exist_ok=True)
    unlock_workdir(workdir)
    _workdir_locks[workdir] = (workdir / ".lock").open("a+b")
    try:
        fcntl.lockf(_workdir_locks[workdir], (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError, PermissionError:
        raise InputError(f"another run is using {workdir}; wait for it, or choose another --workdir") from None


def unlock_workdir(workdir: Path) -> None:
    if workdir in _workdir_locks:
        _workdir_locks.pop(workdir).close()


class Run:
    def __init__(self, config: Path, workdir: Path) -> None:
        self.plan, self.workdir = Plan(config), workdir
        self.cache = Cache(self.plan.experiment.cache or workdir / "cache")
        self.forced: set[str] = set()  # entries that count only if this very run made them
        self._id = uuid.uuid4().hex

    def folder(self, step: Step) -> Path:
        return self.cache.folder / step.name

    def entry_names(self) -> list[str]:
        return [step.name for step in with_ancestors(self.plan.final_steps())]

    def prepare(self, steps: list[Step]) -> list[Step]:
        """Refuses bad input, and keeps `clean` from the plan's entries. Returns the steps that must be made."""
        lacking = self.lacks(steps)
        for step in lacking:
            if step.check:
                step.check()
        if lacking or os.access(self.cache.folder, os.W_OK):
            register(self.cache, self.workdir, "planned", self.entry_names())
        return lacking

    def complete_entries(self, steps: Iterable[Step]) -> dict[str, Entry]:
        """Those of the steps and their ancestors that are intact, and made from their inputs as they are now."""
        complete: dict[str, Entry] = {}
        for step in with_ancestors(list(steps)):
            if all(earlier.name in complete for earlier in step.inputs) and (entry := self.cache.read(step.name)):
                is_current = entry.made_from["inputs"] == _input_digests(step, complete)
                if is_current and (step.name not in self.forced or entry.made_from["run"] == self._id):
                    complete[step.name] = entry
        return complete

    def lacks(self, steps: list[Step]) -> list[Step]:
        complete = self.complete_entries(steps)
        return [step for step in with_ancestors(steps) if step.name not in complete]

    def make(self, step: Step) -> bool:
        """False if there was no need: another run made it, or a recomputed input came out the same."""
        with self.cache.lock(step.name):
            complete = self.complete_entries([step])
            if step.name in complete:
                return False
            if any(earlier.name not in complete for earlier in step.inputs):
                raise InputError(f"an entry of {self.cache.folder} was changed during the run; run again")
            made_from: dict[str, Any] = {"step": step.title, "inputs": _input_digests(step, complete), "run": self._id}
            made_from["facets"] = facets(step)
            log = self.workdir / "logs" / f"{step.title.replace(' ', '-')}.log"
            with seat(self.cache.folder / "locks"), self.cache.writing(step.name, made_from) as out:
                started = time.perf_counter()
                more = {"progress": self.cache.progress(step.name, made_from["inputs"])} if step.resumes else {}
                find(step.function)(out, **realise(describe(step.arguments), self.cache.folder.joinpath, log), **more)
                made_from["seconds"] = round(time.perf_counter() - started, 2)
                for file in mentioned(step.arguments, File):
                    if replace(file).digest != file.digest:
                        raise InputError(f"{file.path} was changed during the run; run again")
        if made_from["seconds"] > 2:  # a shorter step holds too little to be worth the time
            _return_free_memory()
        return True


def _return_free_memory() -> None:
    """glibc keeps what a step's threads freed, which would add to the peak of every later step."""
    gc.collect()
    getattr(ctypes.CDLL(None), "malloc_trim", int)(0)


def _input_digests(step: Step, complete: dict[str, Entry]) -> dict[str, str]:
    return {earlier.name: complete[earlier.name].digest for earlier in step.inputs}
