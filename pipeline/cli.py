"""The `hybridmt` command. Each command imports what it needs, so that the others start quickly."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pipeline.dictionary.commands import Dictionaries, Domain, dict_app
from pipeline.errors import EXPECTED, InputError
from pipeline.syntax.command import train_grammar_command
from pipeline.text.codes import split_pair
from pipeline.workbench.commands import parse, reorder, rules_app

app = typer.Typer(
    help="Hybrid machine translation: RBMT, statistical post-editing, preordering and phrase-based SMT.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.command()
def run(
    file: Annotated[Path | None, typer.Argument(help="The experiment file. Default: the bundled example.")] = None,
    workdir: Annotated[Path, typer.Option(help="The folder for results and, by default, the cache.")] = Path("work"),
    workers: Annotated[int, typer.Option(min=1, help="Steps to run at a time.")] = 1,
) -> None:
    """Train, tune, translate and score an experiment. Stages that are cached are not run again."""
    from pipeline.shipped_data import EXAMPLE
    from pipeline.tasks.luigi_tasks import run_all

    if not run_all(file or EXAMPLE, workdir, workers):
        raise typer.Exit(1)


@app.command()
def translate(
    workdir: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="The workdir of a finished run.")] = None,
    system: Annotated[str, typer.Option(help="One of the run's systems.")] = "selection",
    glossary: Annotated[list[Path] | None, typer.Option(help="Terms that must be used. May be repeated.")] = None,
    pair: Annotated[str, typer.Option(help="In place of DIR: run this pair's RBMT from dictionaries alone.")] = "",
    dictionary: Dictionaries = None,
    domain: Domain = "",
    input: Annotated[Path | None, typer.Option(help="Raw UTF-8 text. Default: standard input.")] = None,
    output: Annotated[Path | None, typer.Option(help="Default: standard output.")] = None,
) -> None:
    """Translate raw text, one line out for each line in."""
    from pipeline.translate_file import translate_file

    if workdir and not (pair or dictionary or domain):
        from pipeline.translator import Translator

        translate_file(Translator(workdir, system, glossary or []).translate, input, output)
    elif pair and not workdir and system in ("rbmt", "selection"):
        from pipeline.untrained import UntrainedTranslator

        translator = UntrainedTranslator(split_pair(pair), dictionary or [], glossary or [], domain)
        translate_file(translator.translate, input, output)
    else:
        raise InputError("name either DIR, with --system if you like, or --pair, with --dictionary and --domain")


@app.command()
def export_moses(
    workdir: Annotated[Path, typer.Argument(metavar="DIR", help="The workdir of a finished run.")],
    folder: Annotated[Path, typer.Argument(help="A new folder for moses.ini and the models.")],
    system: Annotated[str, typer.Option(help="One of the run's statistical systems.")] = "smt",
) -> None:
    """Write a system's phrase table, language models and weights in Moses' formats."""
    from pipeline.export_moses import export_to_moses

    if left_out := export_to_moses(workdir, system, folder):
        print(f"Left out: {', '.join(left_out)}. Tune the weights again in Moses.")


@app.command()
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


app.command("train-grammar")(train_grammar_command)
app.command()(parse)
app.command()(reorder)
app.add_typer(rules_app, name="rules")
app.add_typer(dict_app, name="dict")


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    try:
        app()
    except EXPECTED as error:
        sys.exit(f"error: {error}")
