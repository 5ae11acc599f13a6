"""A glossary's terms, and where they stand in a source line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.dictionary.compiled import RUN_TOGETHER
from pipeline.dictionary.entry import Entry
from pipeline.dictionary.files import dictionary_paths, read_dictionary
from pipeline.glossary.forms import dictionary_form
from pipeline.rbmt.language import Language
from pipeline.text.lines import read_json
from pipeline.text.segment import segment
from pipeline.text.spans import INNER_SPACE
from pipeline.text.width import normalise

GLOSSARY_FILE = "glossary.json"


class Term(NamedTuple):
    source: str
    target: str
    conjugation: str  # of a Japanese verb or adjective; else empty


class Match(NamedTuple):
    start: int  # in the normalised line
    stop: int
    term: Term


def entries_of(paths: Sequence[Path], pair: Sequence[str]) -> list[Entry]:
    return [
        entry for path in paths for file in dictionary_paths(path) for entry in read_dictionary(file, languages=pair)
    ]


class Glossary:
    def __init__(
        self, entries: Iterable[Sequence[Any]], pair: Sequence[str], forms: list[Any], pretokenized: bool
    ) -> None:
        """`forms` undo inflection, as in a language.yaml. Of two entries, the higher priority wins, or the later."""
        self.entries, self.pair, self.forms = [Entry(*entry) for entry in entries], pair, forms
        self._pretokenized, self._joiner = pretokenized, "" if pair[0] in RUN_TOGETHER else " "
        self._bases = Language({"ignored": "", "labels": {}, "forms": forms}).bases
        self._terms: dict[str, Term] = {}
        for entry in sorted(self.entries, key=lambda entry: entry.priority):
            term = Term(normalise(entry.source), *dictionary_form(entry, pair[1]))
            self._terms[self._joiner.join(self._tokens(term.source))] = term
        self._longest = max((len(key.split(" ") if self._joiner else key) for key in self._terms), default=0)

    @classmethod
    def load(cls, folder: Path) -> Glossary:
        return cls(**read_json(folder / GLOSSARY_FILE))

    def extended(self, entries: Iterable[Entry]) -> Glossary:
        """The new entries win, whatever the priorities of the old."""
        lift = 1 + max((entry.priority for entry in self.entries), default=0)
        lifted = [entry._replace(priority=max(entry.priority, 0) + lift) for entry in entries]
        return Glossary([*self.entries, *lifted], self.pair, self.forms, self._pretokenized)

    def _tokens(self, line: str) -> list[str]:
        return segment(line, self.pair[0], self._pretokenized)

    def matches(self, line: str) -> Iterator[Match]:
        """The longest term wins, from the left. A protected token matches only as a whole."""
        line, tokens, start = normalise(line), self._tokens(line), 0
        spans = list(_spans(line, tokens))
        while start < len(tokens):
            stops = range(min(start + self._longest, len(tokens)), start, -1)
            stop, term = next(
                ((stop, term) for stop in stops if (term := self._term(tokens[start:stop]))), (start + 1, None)
            )
            if term:
                yield Match(spans[start][0], spans[stop - 1][1], term)
            start = stop

    def _term(self, tokens: list[str]) -> Term | None:
        """A noun inflects its last word, and a verb its first."""
        for words in tokens, [word.lower() if word.istitle() else word for word in tokens]:
            for base, _ in self._bases(words[-1], "noun"):
                if term := self._terms.get(self._joiner.join([*words[:-1], base])):
                    return term
            for base, _ in self._bases(words[0], "verb"):
                if (term := self._terms.get(self._joiner.join([base, *words[1:]]))) and term.conjugation:
                    return term
        return None


def _spans(line: str, tokens: list[str]) -> Iterator[tuple[int, int]]:
    """Tokens spell their line, but for its spaces and the shape of an apostrophe."""
    letters, used = [match.start() for match in re.finditer(r"\S", line)], 0
    for token in tokens:
        first, used = used, used + len(token) - token.count(INNER_SPACE)
        yield letters[min(first, len(letters) - 1)], letters[min(used, len(letters)) - 1] + 1
