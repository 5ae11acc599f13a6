"""Which steps of an experiment are cached, and why the others are not."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pipeline.cache import Entry
from pipeline.experiment.facets import facets
from pipeline.experiment.steps import Step, with_ancestors
from pipeline.tasks.run import Run
from pipeline.text.lines import read_json


def _last_run(run: Run) -> dict[str, list[dict[str, Any]]]:
    """By title, what the entries of the workdir's last finished run were made from."""
    found: dict[str, list[dict[str, Any]]] = {}
    with suppress(OSError, ValueError):
        for step in read_json(run.workdir / "results.json")["steps"]:
            if entry := run.cache.read(step["entry"]):
                found.setdefault(step["step"], []).append(entry.made_from.get("facets", {}))
    return found


def _cause(run: Run, step: Step, complete: dict[str, Entry], earlier: list[dict[str, Any]]) -> str:
    waits_for = next((one.title for one in step.inputs if one.name not in complete), "")
    if run.folder(step).exists():
        if not run.cache.read(step.name):
            return "stale: its files were changed or are missing"
        return f"stale: it follows {waits_for}" if waits_for else "stale: an earlier step was made again, and differs"
    if not earlier:
        return "missing"
    own = facets(step)
    changed = min(([name for name in old | own if old.get(name) != own.get(name)] for old in earlier), key=len)
    if changed:
        return f"stale: {', '.join(changed)} changed"
    return f"stale: it follows {waits_for}" if waits_for else "stale: an earlier step changed"


def status(run: Run) -> Iterator[str]:
    steps, last = with_ancestors(run.plan.final_steps()), _last_run(run)
    complete, width = run.complete_entries(steps), max(len(step.title) for step in steps)
    for step in steps:
        state = "cached" if step.name in complete else _cause(run, step, complete, last.get(step.title, []))
        yield f"{step.title:{width}}  {state}"
    yield f"{len(complete)} of {len(steps)} steps are cached in {run.cache.folder}"
