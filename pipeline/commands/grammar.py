"""The train-grammar command."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.errors import InputError


def train_grammar_command(
    treebanks: Annotated[list[Path], typer.Argument(help="Penn bracket or CoNLL-U files, plain or compressed.")],
    output: Annotated[Path, typer.Option(help="The grammar file to write.")],
    language: Annotated[str, typer.Option(help="The language code, which decides the tokenisation.")] = "en",
    cycles: Annotated[int, typer.Option(help="Split-merge cycles. Small treebanks want fewer.")] = 4,
    emphasise: Annotated[list[Path] | None, typer.Option(help="A small treebank whose trees count 8 times.")] = None,
    technical: Annotated[bool, typer.Option(help="Add English trees derived in the style of manuals.")] = False,
    pretokenized: Annotated[bool, typer.Option(help="Keep the treebank's own tokens and case.")] = False,
    seed: Annotated[int, typer.Option(min=0, help="The same seed and files give the same grammar.")] = 1,
) -> None:
    """Train a grammar for the embedded parser from treebanks."""
    from pipeline.syntax.grammar import save_grammar
    from pipeline.syntax.training import train_grammar

    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"{output}: cannot be written: name a file in a folder that exists")
    trained = train_grammar(treebanks, language, cycles, emphasise or (), technical, pretokenized, seed, typer.echo)
    save_grammar(output, *trained)
