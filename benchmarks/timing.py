"""Runs a hybridmt command and measures it."""

import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    gibibytes: float  # the peak of the process tree, sampled ten times a second

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gibibytes:.2f} GiB"


def _resident(process: psutil.Process) -> int:
    try:
        return sum(member.memory_info().rss for member in [process, *process.children(recursive=True)])
    except psutil.NoSuchProcess:
        return 0


def measure(program: str, *arguments: object) -> Cost:
    """`program` is one that was installed beside this interpreter."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([Path(sys.executable).with_name(program), *map(str, arguments)], stdout=subprocess.DEVNULL)
    while True:
        peak = max(peak, _resident(process))
        try:
            status = process.wait(0.1)
        except psutil.TimeoutExpired:
            continue
        if status:
            raise SystemExit(f"{program} failed")
        return Cost(time.perf_counter() - started, peak / 2**30)


def run_all(config: Path, workdir: Path) -> Cost:
    return measure("luigi", "--module", "pipeline", "RunAll", "--config", config, "--workdir", workdir)
