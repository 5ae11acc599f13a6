"""The commands that write, run and look after an experiment."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.commands.workbench import Experiment, require_new_file
from pipeline.errors import InputError
from pipeline.shipped_data import EXAMPLE

Workdir = Annotated[Path, typer.Option(help="The folder for results and, by default, the cache.")]
Workers = Annotated[int, typer.Option(min=1, help="Steps to run at a time.")]
Scheduler = Annotated[str, typer.Option(help="Of a luigid, to share the steps with workers on other machines.")]


def init(
    train: Annotated[list[Path], typer.Argument(help="Memories, tables, or prefixes of two plain text files.")],
    source: Annotated[str, typer.Option(help="The source language, if the files do not say.")] = "",
    target: Annotated[str, typer.Option(help="The target language, if the files do not say.")] = "",
    glossary: Annotated[list[Path] | None, typer.Option(help="Terms that must be used. May be repeated.")] = None,
    dev: Annotated[Path | None, typer.Option(help="Default: taken from train.")] = None,
    test: Annotated[Path | None, typer.Option(help="Default: taken from train.")] = None,
    output: Annotated[Path, typer.Option(help="A new file.")] = Path("experiment.yaml"),
) -> None:
    """Write a commented experiment file for your data."""
    from pipeline.experiment.template import experiment_text

    require_new_file(output)
    text = experiment_text(output, train, {"dev": dev, "test": test}, glossary or [], source, target)
    output.write_text(text, encoding="utf-8")
    print(f"Wrote {output}. Next: hybridmt run {output}")


def run(
    file: Annotated[Path | None, typer.Argument(help="The experiment file. Default: the bundled example.")] = None,
    workdir: Workdir = Path("work"),
    workers: Workers = 1,
    scheduler_url: Scheduler = "",
) -> None:
    """Train, tune, translate and score an experiment. Stages that are cached are not run again."""
    from pipeline.tasks.build import run_all

    if run_all(file or EXAMPLE, workdir, workers, scheduler_url):
        raise typer.Exit(1)


def update(
    earlier: Annotated[Path, typer.Argument(metavar="DIR", help="The workdir of a finished run. It stays as it is.")],
    corpus: Annotated[list[Path], typer.Argument(help="The whole training corpus as it is now, old pairs too.")],
    workdir: Annotated[Path, typer.Option(help="A new folder for the updated model.")],
    workers: Workers = 1,
) -> None:
    """Train again on a corpus that has grown or changed, keeping what the earlier run learnt slowly."""
    from pipeline.update import write_update

    run(write_update(earlier, corpus, workdir), workdir, workers)


def status(file: Experiment, workdir: Workdir = Path("work")) -> None:
    """Say which steps are cached, which are stale, and why. Changes nothing."""
    from pipeline.tasks import status as shown
    from pipeline.tasks.run import Run

    print(*shown.status(Run(file, workdir.resolve())), sep="\n")


def clean(
    workdir: Annotated[Path, typer.Argument(metavar="[DIR]", help="A workdir whose cache is to be cleaned.")] = Path(
        "work"
    ),
    dry_run: Annotated[bool, typer.Option(help="Only say how much would be freed.")] = False,
    forget_missing: Annotated[bool, typer.Option(help="Also free the entries of workdirs that are gone.")] = False,
) -> None:
    """Free the cache entries that no experiment uses."""
    from pipeline import cache_users
    from pipeline.cache import Cache
    from pipeline.workdir import read_model

    folder = workdir / "cache"
    if (workdir / "model.json").exists() or not (folder / "users").is_dir():
        folder = workdir / read_model(workdir)["cache"]
        if not (workdir / "results.json").exists():
            raise InputError(f"{workdir} has no results.json; an exported model has nothing to clean")
    print(*cache_users.clean(Cache(folder.resolve()), workdir, forget_missing, dry_run), sep="\n")


def compare(
    first: Annotated[str, typer.Argument(metavar="A", help="A workdir, WORKDIR:SYSTEM, or a file of translations.")],
    second: Annotated[str, typer.Argument(metavar="B", help="Another.")],
    reference: Annotated[Path | None, typer.Option(help="Needed if both are files.")] = None,
    source: Annotated[Path | None, typer.Option(help="To show beside the translations.")] = None,
    language: Annotated[str, typer.Option(help="Of the translations. Needed if both are files.")] = "",
    test_set: Annotated[str, typer.Option("--set", help="One of the runs' test sets.")] = "",
    scoring: Annotated[str, typer.Option(help="sacrebleu or wat. Default: as in the run.")] = "",
    changed: Annotated[int, typer.Option(min=0, help="Sentences to show that gain most, and that lose most.")] = 3,
    sheet: Annotated[Path | None, typer.Option(help="Write a blind xlsx sheet for people to judge.")] = None,
    size: Annotated[int, typer.Option(min=1, help="Lines in that sheet.")] = 200,
    judged: Annotated[Path | None, typer.Option(help="Score such a sheet.")] = None,
) -> None:
    """Compare two systems on one test set, by metrics or by people."""
    from pipeline.evaluate.compare import Comparison, read_output

    if scoring not in ("", "sacrebleu", "wat"):
        raise InputError(f"--scoring is sacrebleu or wat, not '{scoring}'")
    if sheet and (judged or sheet.suffix.lower() != ".xlsx"):
        raise InputError("--sheet names a new file that ends in .xlsx, and does not go with --judged")
    comparison = Comparison([read_output(first, test_set), read_output(second, test_set)], source, reference)
    if sheet:
        from pipeline.evaluate.judging import write_sheet

        require_new_file(sheet)
        print(f"Wrote {write_sheet(sheet, comparison, size)} lines to {sheet}. Score it with --judged.")
    elif judged:
        from pipeline.evaluate.judging import score_sheet

        print(*score_sheet(judged, comparison), sep="\n")
    else:
        print(
            *comparison.report(comparison.scoring(language, scoring == "wat" if scoring else None), changed), sep="\n"
        )


def doctor(
    file: Annotated[Path | None, typer.Argument(help="Check only the backends of this experiment file.")] = None,
) -> None:
    """Say which outside tools are found, their versions, and how to get the others."""
    from pipeline.experiment.doctor import examine

    findings = examine(file)
    for finding in findings:
        print(f"{finding.job:10}{finding.backend:12}{'found' if finding.found else 'MISSING':9}{finding.detail}")
    if file and not all(finding.found for finding in findings):
        raise typer.Exit(1)
