"""The embedded parser as a part."""

from functools import partial
from pathlib import Path

from pipeline.syntax.grammar import load_grammar
from pipeline.syntax.parser import parse
from pipeline.systems.link import Parser


def embedded(grammar: Path, kbest: int) -> Parser:
    return partial(parse, load_grammar(grammar / "grammar.npz"), kbest=kbest)
