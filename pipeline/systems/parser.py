"""The embedded parser as a part."""

from functools import partial
from pathlib import Path

from pipeline.syntax.forest import Parser
from pipeline.syntax.long_sentences import parse_by_clauses
from pipeline.syntax.parser import MAX_LENGTH, parse
from pipeline.syntax.ready_grammar import load_grammar


def embedded(grammar: Path, kbest: int, max_length: int = MAX_LENGTH) -> Parser:
    whole = partial(parse, load_grammar(grammar / "grammar.npz"), kbest=kbest, max_length=max_length)
    return partial(parse_by_clauses, whole, max_length)
