"""Runs hybridmt's commands and measures them."""

import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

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


def measure(program: str, *arguments: object, fails: bool = False, **options: Any) -> Cost:
    """`program` is one that was installed beside this interpreter. `options` are those of Popen."""
    started, peak = time.perf_counter(), 0
    command = [Path(sys.executable).with_name(program), *map(str, arguments)]
    process = psutil.Popen(command, **{"stdout": subprocess.DEVNULL} | options)
    while True:
        peak = max(peak, _resident(process))
        try:
            status = process.wait(0.1)
        except psutil.TimeoutExpired:
            continue
        if bool(status) != fails:
            raise SystemExit(f"{program} ended with status {status}")
        return Cost(time.perf_counter() - started, peak / 2**30)


def write_experiment(folder: Path, corpus: Path, pair: str, **settings: Any) -> Path:
    """The five keys and `settings`."""
    source, target = pair.split("-")
    splits = {split: str(corpus.resolve() / split) for split in ("train", "dev", "test")}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "experiment.yaml").write_text(json.dumps({"source": source, "target": target, **splits, **settings}))
    return folder / "experiment.yaml"


def run_all(folder: Path, corpus: Path, pair: str, **settings: Any) -> tuple[Cost, dict[str, Any]]:
    """RunAll with `folder` as its workdir. Returns results.json too."""
    config = write_experiment(folder, corpus, pair, **settings)
    cost = measure("luigi", "--module", "pipeline", "RunAll", "--config", config, "--workdir", folder)
    return cost, json.loads((folder / "results.json").read_bytes())


def stage_seconds(results: dict[str, Any]) -> Counter[str]:
    stages: Counter[str] = Counter()
    for step in results["steps"]:
        stages[step["step"].split()[0]] += step["seconds"]
    return stages


def bleu(results: dict[str, Any]) -> tuple[float, float]:
    """Of selection, on dev and on test."""
    return results["dev"]["systems"]["selection"]["bleu"], results["systems"]["selection"]["bleu"]


def translate(folder: Path, system: str, corpus: Path, pair: str) -> Cost:
    """`hybridmt translate` on the test set, which must give what the run gave."""
    source, target = pair.split("-")
    files = "--input", corpus / f"test.{source}", "--output", folder / "again"
    cost = measure("hybridmt", "translate", folder, "--system", system, *files)
    if (folder / "again").read_bytes() != (folder / "output" / f"{system}.{target}").read_bytes():
        raise SystemExit(f"translate and the run disagree on {system}")
    return cost
