"""The commands `parse`, `reorder` and `rules`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.errors import InputError, unknown
from pipeline.shipped_data import shipped_folder
from pipeline.text.codes import split_pair

if TYPE_CHECKING:
    from pipeline.preorder.rules import RuleSet

rules_app = typer.Typer(help="Check, measure and learn reorder rules.", no_args_is_help=True, rich_markup_mode=None)

Input = Annotated[Path | None, typer.Option(help="Raw UTF-8 text. Default: standard input.")]
Output = Annotated[Path | None, typer.Option(help="Default: standard output.")]
GrammarFile = Annotated[Path | None, typer.Option(help="Default: the one shipped for the language.")]
Pair = Annotated[str, typer.Option(help="The pair whose shipped rules and grammar are used.")]
Pretokenized = Annotated[bool, typer.Option(help="Split at spaces only, and keep the case.")]
Experiment = Annotated[Path, typer.Argument(help="The experiment file.")]
Workdir = Annotated[Path, typer.Option(help="Its workdir. Parses and links that it lacks are made.")]


def require_new_file(output: Path) -> None:
    if output.exists() or not output.parent.is_dir():
        raise InputError(f"{output}: name a new file in a folder that exists")


def _rules(pair: str, paths: list[Path] | None) -> tuple[str, RuleSet]:
    """The source language too."""
    from pipeline.preorder.rules import load_rules

    source, target = split_pair(pair)
    rules = load_rules([*shipped_folder("rules", source, target), *(paths or [])], "preorder")
    if not len(rules):
        raise InputError(f"there are no reorder rules for {pair}; name a rule file")
    return source, rules


def parse(
    language: Annotated[str, typer.Option(help="The language code, which decides the tokenisation.")] = "en",
    grammar: GrammarFile = None,
    kbest: Annotated[int, typer.Option(min=1, max=10_000, help="Over 1: scored trees, then an empty line.")] = 1,
    pretokenized: Pretokenized = False,
    input: Input = None,
    output: Output = None,
) -> None:
    """Parse raw text, a sentence a line, into Penn brackets."""
    from pipeline.translate_file import translate_file
    from pipeline.workbench.reading import Reader
    from pipeline.workbench.showing import parse_lines

    translate_file(partial(parse_lines, Reader(language, grammar, pretokenized), kbest), input, output)


def reorder(
    pair: Pair = "en-ja",
    rules: Annotated[list[Path] | None, typer.Option(help="A rule file or folder to add. May be repeated.")] = None,
    explain: Annotated[bool, typer.Option(help="Show the tree and each rule that fired.")] = False,
    grammar: GrammarFile = None,
    pretokenized: Pretokenized = False,
    input: Input = None,
    output: Output = None,
) -> None:
    """Put raw text into the target language's word order."""
    from pipeline.translate_file import translate_file
    from pipeline.workbench.reading import Reader
    from pipeline.workbench.showing import reorder_lines

    language, rule_set = _rules(pair, rules)
    translate_file(partial(reorder_lines, Reader(language, grammar, pretokenized), rule_set, explain), input, output)


@rules_app.command()
def check(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Rule files or folders, added to the shipped ones.")
    ] = None,
    pair: Pair = "en-ja",
    grammar: GrammarFile = None,
) -> None:
    """Find bad rules, unknown labels, rules that can never fire, and examples that do not hold."""
    from pipeline.workbench.check import faults
    from pipeline.workbench.reading import Reader

    language, rules = _rules(pair, files)
    found = list(faults(rules, Reader(language, grammar)))
    print(*found, f"Rules: {len(rules)}. Examples: {len(rules.examples)}. Faults: {len(found)}.", sep="\n")
    if found:
        raise typer.Exit(1)


def _training_text(file: Path, workdir: Path) -> tuple[RuleSet, list[Path]]:
    """The experiment's rules, and the folders of its training text, parses and links."""
    from pipeline.tasks.build import make_steps
    from pipeline.tasks.run import Run

    run = Run(file, workdir.resolve())
    steps = run.plan.aligned_parses()
    if not make_steps(run, steps):
        raise typer.Exit(1)
    return run.plan.rules, list(map(run.folder, steps))


@rules_app.command()
def stats(
    file: Experiment,
    workdir: Workdir = Path("work"),
    rule: Annotated[list[str] | None, typer.Option(help="Only the rule with this id. May be repeated.")] = None,
    cases: Annotated[int, typer.Option(min=0, help="Worst sentences to show for each rule.")] = 1,
) -> None:
    """Show how often each rule fires on the training text, and what it does to Kendall's tau."""
    from pipeline.text.pieces import load_sentences
    from pipeline.workbench.aligned import Aligned
    from pipeline.workbench.stats import report

    rules, folders = _training_text(file, workdir)
    ids = [one["id"] for one in rules.rules]
    if missing := sorted(set(rule or []) - set(ids)):
        raise InputError(unknown("rule id", missing[0], filter(None, ids)))
    wanted = [index for index, name in enumerate(ids) if not rule or name in rule]
    print(*report(rules, Aligned.load(*folders), load_sentences(folders[0], "target"), wanted, cases), sep="\n")


@rules_app.command()
def learn(
    file: Experiment,
    output: Annotated[Path, typer.Option(help="A new rule file.")],
    workdir: Workdir = Path("work"),
    from_none: Annotated[bool, typer.Option(help="Ignore the rules that the experiment has.")] = False,
    least_gain: Annotated[float, typer.Option(min=0, help="What a rule must add to the mean tau.")] = 0.00005,
) -> None:
    """Propose rules from the aligned training text, on top of the experiment's rules or from none."""
    from pipeline.preorder.rules import RuleSet
    from pipeline.workbench.aligned import Aligned
    from pipeline.workbench.proposing import propose

    require_new_file(output)
    rules, folders = _training_text(file, workdir)
    print(propose(Aligned.load(*folders), RuleSet([]) if from_none else rules, least_gain, output))
