"""The `dict` commands."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.commands.workbench import Experiment, Workdir, require_new_file
from pipeline.text.codes import split_pair

dict_app = typer.Typer(
    help="Look up, check and extract dictionary entries.", no_args_is_help=True, rich_markup_mode=None
)

Pair = Annotated[str, typer.Option(help="The source and the target language.")]
Dictionaries = Annotated[list[Path] | None, typer.Option(help="A dictionary file or folder to add. May be repeated.")]
Domain = Annotated[str, typer.Option(help="Prefer the entries of this domain.")]


@dict_app.command()
def lookup(
    words: Annotated[list[str], typer.Argument(help="Words or terms, in any form.")],
    pair: Pair = "en-ja",
    dictionary: Dictionaries = None,
    domain: Domain = "",
) -> None:
    """Show the entries of a word, where each comes from, and with * those that RBMT uses."""
    from pipeline.dictionary.lookup import Lookup

    found = Lookup(split_pair(pair), dictionary or [], domain)
    answers = [list(found.lines(word)) for word in words]
    for word, lines in zip(words, answers, strict=True):
        print(*lines or [f"{word}: no entry"], sep="\n")
    if not all(answers):
        raise typer.Exit(1)


@dict_app.command()
def check(
    files: Annotated[list[Path], typer.Argument(help="Dictionary or glossary files, or folders of them.")],
    pair: Pair = "en-ja",
    encoding: Annotated[str, typer.Option(help="Of text files.")] = "utf-8",
) -> None:
    """List malformed entries and conflicts, each with its line. Exits non-zero if there is one."""
    from pipeline.dictionary.check import Findings
    from pipeline.dictionary.files import DictionaryFile, dictionary_paths

    found = Findings(
        [DictionaryFile(file, encoding) for path in files for file in dictionary_paths(path)], split_pair(pair)
    )
    conflicts = list(found.conflicts())
    summary = f"Entries: {found.entries}. Malformed: {len(found.faults)}. Conflicts: {len(conflicts)}."
    print(*found.faults, *conflicts, summary, sep="\n")
    if found.faults or conflicts:
        raise typer.Exit(1)


@dict_app.command()
def extract(
    file: Experiment,
    output: Annotated[Path, typer.Option(help="A new file for the table, with tabs between its columns.")],
    workdir: Workdir = Path("work"),
) -> None:
    """List the terms of an experiment's training text, commonest first, as a dictionary to review."""
    from pipeline.dictionary.files import table_lines
    from pipeline.rbmt.build import shipped_lexicon
    from pipeline.rbmt.terms import Corpus, Terms, count_occurrences
    from pipeline.shipped_data import shipped_folder
    from pipeline.tasks.build import make_steps
    from pipeline.tasks.run import Run
    from pipeline.text.lines import write_lines

    require_new_file(output)
    run = Run(file, workdir.resolve())
    lexicon = shipped_lexicon(shipped_folder("dictionaries", *run.plan.experiment.pair), run.plan.experiment.pair)
    train, parses, links = run.plan.term_corpus()
    if not make_steps(run, [step for step in (train, parses, links) if step]):
        raise typer.Exit(1)
    corpus = Corpus.load(run.folder(train), run.folder(parses) if parses else None, run.folder(links))
    rows = Terms(count_occurrences(corpus, lexicon), set().union(*corpus.source), lexicon).table()
    write_lines(output, table_lines(rows))
    print(f"{len(rows) - 1} terms")
