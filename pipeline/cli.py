"""The `hybridmt` command."""

import sys

import typer

from pipeline.commands import dictionaries, experiments, grammar, models, workbench
from pipeline.errors import EXPECTED

app = typer.Typer(
    help="Hybrid machine translation: RBMT, statistical post-editing, preordering, and phrase- and tree-based SMT.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    experiments.init,
    experiments.run,
    experiments.update,
    models.translate,
    models.explain,
    models.serve,
    models.export,
    experiments.compare,
    models.combine,
    experiments.status,
    experiments.clean,
    experiments.doctor,
    models.export_moses,
    workbench.parse,
    workbench.reorder,
):
    app.command()(command)
app.command("train-grammar")(grammar.train_grammar_command)
app.add_typer(workbench.rules_app, name="rules")
app.add_typer(dictionaries.dict_app, name="dict")


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    try:
        app()
    except EXPECTED as error:
        sys.exit(f"error: {error}")
