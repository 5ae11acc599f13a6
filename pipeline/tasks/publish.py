"""What a finished run leaves in its workdir: the outputs, results.json, the report and model.json."""

import json
import os
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from pipeline.cache_users import register
from pipeline.experiment.steps import Step, describe, mentioned, with_ancestors
from pipeline.report.page import render
from pipeline.sealed import sealed
from pipeline.tasks.run import Run
from pipeline.text.lines import read_json
from pipeline.workdir import FORMAT_VERSION, SELECTION, SETS


def _as_json(value: Any) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=1) + "\n").encode(errors="surrogateescape")


def _set_results(run: Run, split: str) -> dict[str, Any]:
    """A set without references has no scores."""
    systems = {name: read_json(run.folder(step) / "scores.json") for name, step in run.plan.scores[split].items()}
    reports = (run.plan.corpora.source[split], run.plan.outputs[split][SELECTION])
    analysis = run.plan.analyses.get(split)
    return (
        {"systems": systems}
        | ({"analysis": read_json(run.folder(analysis) / "analysis.json")} if analysis else {})
        | {key: value for step in reports for key, value in read_json(run.folder(step) / "report.json").items()}
    )


def _files(run: Run) -> dict[str, bytes]:
    """By path in the workdir. model.json comes last, as the sign of a finished run."""
    plan, experiment = run.plan, run.plan.experiment
    entries = run.complete_entries(plan.final_steps())
    main = "test" if "test" in experiment.test_sets else next(iter(experiment.test_sets))
    files = {}
    for split in experiment.test_sets:
        folder = "output" if split == main else f"output/{split}"
        for name, step in plan.outputs[split].items():
            files[f"{folder}/{name}.{experiment.target}"] = (run.folder(step) / "text.raw").read_bytes()
        files[f"{SETS}/{split}.{experiment.source}"] = (
            run.folder(plan.corpora.source[split]) / "text.raw"
        ).read_bytes()
        if (references := run.folder(plan.analyses[split]) / "references.txt").exists():
            files[f"{SETS}/{split}.{experiment.target}"] = references.read_bytes()
        for name, chain in plan.seconds.items():
            files[f"{folder}/{name}.{chain.ending}"] = (run.folder(chain.output(split)) / "text.raw").read_bytes()
    steps = [
        {"step": step.title, "entry": step.name, "seconds": entries[step.name].made_from["seconds"]}
        | (read_json(report) if (report := run.folder(step) / "report.json").exists() else {})
        for step in with_ancestors(plan.final_steps())
    ]
    results = _set_results(run, main) | {
        "set": main,
        "sets": {split: _set_results(run, split) for split in experiment.test_sets if split != main},
        "dev": _set_results(run, "dev"),
        "left_out": plan.left_out,
        "files": list(files),
        "steps": steps,
    }
    cache = run.cache.folder
    model = {
        "format_version": FORMAT_VERSION,
        "written_by": f"hybridmt {version('hybridmt')}",
        "settings": experiment.model_dump(mode="json"),
        "cache": str(cache.relative_to(run.workdir) if cache.is_relative_to(run.workdir) else cache),
        "entries": {step.name: entries[step.name].digest for step in mentioned(plan.model(), Step)},
        "parts": describe(plan.model()),
        "origin": {
            "document": plan.document,
            "folder": str(plan.folder),
            "recipes": {step.recipe: step.name for step in with_ancestors(plan.final_steps())},
        },
    }
    sentences = {
        split: (run.folder(step) / "sentences.json").read_text("utf-8") for split, step in plan.analyses.items()
    }
    page = render(f"hybridmt: {experiment.source} to {experiment.target}", results, sentences)
    return files | {
        "report.html": page.encode(errors="replace"),
        "results.json": _as_json(results),
        "model.json": _as_json(sealed(model)),
    }


def _outdated(run: Run) -> dict[str, bytes]:
    paths = ((name, content, run.workdir / name) for name, content in _files(run).items())
    return {name: content for name, content, path in paths if not path.is_file() or path.read_bytes() != content}


def is_published(run: Run) -> bool:
    return not _outdated(run)


def publish(run: Run) -> None:
    """The outputs of the last run that this one lacks are removed. Other files in output/ are the user's, and stay."""
    outdated = _outdated(run)
    register(run.cache, run.workdir, "finished", run.entry_names())
    if "results.json" in outdated:
        with suppress(OSError, ValueError, KeyError):
            old = set(read_json(run.workdir / "results.json")["files"]) - set(
                json.loads(outdated["results.json"])["files"]
            )
            for path in (path for folder in ("output", SETS) for path in (run.workdir / folder).rglob("*")):
                if str(path.relative_to(run.workdir)) in old:
                    path.unlink()
    for name, content in outdated.items():
        path, aside = run.workdir / name, run.workdir / f".unfinished-{os.getpid()}"
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            aside.write_bytes(content)
            aside.replace(path)
        finally:
            aside.unlink(missing_ok=True)
