"""Raw text to parses with a grammar alone, without an experiment."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pipeline.errors import InputError
from pipeline.shipped_data import shipped_grammar
from pipeline.syntax.forest import ROOT, Forest
from pipeline.syntax.long_sentences import parse_by_clauses
from pipeline.syntax.parser import MAX_LENGTH, load_grammar, parse
from pipeline.text.lines import Tokens
from pipeline.text.segment import segment
from pipeline.text.truecase import truecase


class Reader:
    """With no corpus at hand, the grammar's own words decide the case of a sentence's first word."""

    def __init__(self, language: str, path: Path | None, pretokenized: bool = False) -> None:
        if not (path := path or shipped_grammar(language)) and language != "ja":
            raise InputError(f"no grammar is shipped for '{language}'; train one and name it with --grammar")
        self._grammar, self._language, self._pretokenized = load_grammar(path) if path else None, language, pretokenized
        self.lowered = self._grammar.lexicon.lowered() if self._grammar and not pretokenized else frozenset()

    def labels(self) -> tuple[list[str], set[str]]:
        """All that a parse can have, and the tags among them."""
        if self._grammar:
            return self._grammar.labels, self._grammar.tags()
        from pipeline.syntax.japanese_chunks import PHRASES, TAGS

        return [ROOT, *PHRASES, *TAGS], set(TAGS)

    def tokens(self, line: str) -> Tokens:
        return segment(line, self._language, self._pretokenized)

    def truecase(self, tokens: Tokens) -> Tokens:
        return truecase(tokens, self.lowered)

    def parse(self, sentences: Sequence[Tokens], kbest: int = 1) -> Forest:
        if not self._grammar:
            from pipeline.syntax.japanese_chunks import parse_chunks

            return parse_chunks(sentences)
        return parse_by_clauses(partial(parse, self._grammar, kbest=kbest), MAX_LENGTH, sentences)
