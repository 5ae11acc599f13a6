"""Raw text to parses with a grammar alone, without an experiment."""

from collections.abc import Sequence
from pathlib import Path

from pipeline.errors import InputError
from pipeline.shipped_data import shipped_grammar
from pipeline.syntax.forest import Forest
from pipeline.syntax.parser import load_grammar, parse
from pipeline.text.lines import Tokens
from pipeline.text.segment import segment
from pipeline.text.truecase import truecase


class Reader:
    """With no corpus at hand, the grammar's own words decide the case of a sentence's first word."""

    def __init__(self, language: str, path: Path | None, pretokenized: bool = False) -> None:
        if not (path := path or shipped_grammar(language)):
            raise InputError(f"no grammar is shipped for '{language}'; train one and name it with --grammar")
        self.grammar, self._language, self._pretokenized = load_grammar(path), language, pretokenized
        self._lowered = frozenset() if pretokenized else self.grammar.lexicon.lowered()

    def tokens(self, line: str) -> Tokens:
        return segment(line, self._language, self._pretokenized)

    def truecase(self, tokens: Tokens) -> Tokens:
        return truecase(tokens, self._lowered)

    def parse(self, sentences: Sequence[Tokens], kbest: int = 1) -> Forest:
        return parse(self.grammar, sentences, kbest)
