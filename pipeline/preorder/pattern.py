"""The pattern half of the rule language: text such as `@VB* NP? PP[of]...` to plain conditions."""

import re
from typing import TypedDict

from pipeline.errors import InputError, unknown

MAX_NESTING = 20
WORD_PLACES = ("head", "first", "last")

Lists = dict[str, list[str]]

_SIGNS = re.compile(r"!?@?")
_LABELS = re.compile(r"(?:(?!\.\.\.(?!\.))[^\s\[\]()?+!@])*")
_WORDS = re.compile(r"\[\s*(?:(\w+)\s*(!?)=|(!)(?![|\]]))?([^\]]*)\]")
_COUNT = re.compile(r"\.\.\.|[?+]|")
_SPACE = re.compile(r"\s*")
_LIST_NAME = re.compile(r"\$[A-Za-z][\w-]*")


class WordCondition(TypedDict):
    place: str  # one of WORD_PLACES
    words: list[str]
    negated: bool


class Condition(TypedDict):
    """What a node must be. In a sequence, `count` says how many such children: '', '?', '+' or '...'."""

    labels: list[str]  # none: any label
    words: list[WordCondition]
    children: list[Condition]  # none: any children
    head: bool
    here: bool  # `_`: the node that the rule reorders, among its parent's children
    negated: bool
    count: str


def expand(names: list[str], lists: Lists, kind: str) -> list[str]:
    """The names with each `$list` replaced by its members."""
    members: list[str] = []
    for name in names:
        if not _LIST_NAME.fullmatch(name):
            members.append(name)
        elif name in lists:
            members += lists[name]
        else:
            raise InputError(unknown(f"{kind} list", name, lists))
    return list(dict.fromkeys(members))


class PatternReader:
    """Recursive descent over one pattern. Errors give the cause; the caller adds file and line."""

    def __init__(self, text: str, labels: Lists, words: Lists) -> None:
        self.text, self.labels, self.words = text, labels, words
        self.position = 0

    def read(self) -> list[Condition]:
        conditions = self._sequence(0)
        if self.position < len(self.text):
            raise self._error("a ')' closes nothing")
        return conditions

    def _error(self, cause: str) -> InputError:
        return InputError(f"bad pattern '{self.text.strip():.200}': {cause}")

    def _take(self, expression: re.Pattern[str]) -> str:
        match = expression.match(self.text, self.position)
        assert match  # each of these expressions matches the empty string
        self.position = match.end()
        return match[0]

    def _next(self) -> str:
        return self.text[self.position : self.position + 1]

    def _sequence(self, depth: int) -> list[Condition]:
        if depth > MAX_NESTING:
            raise self._error(f"nested more than {MAX_NESTING} deep")
        conditions = []
        self._take(_SPACE)
        while self._next() not in ("", ")"):
            conditions.append(self._condition(depth))
            if not self._take(_SPACE) and self._next() not in ("", ")"):
                raise self._error(f"unexpected '{self._next()}'")
        if not conditions:
            raise self._error("a label is missing (quote a value that starts with ! or *)")
        return conditions

    def _condition(self, depth: int) -> Condition:
        signs = self._take(_SIGNS)
        names = self._take(_LABELS)
        if names and "" in names.split("|"):
            raise self._error(f"'{names}' has an empty alternative")
        labels = [] if names in ("", "_") else expand(names.split("|"), self.labels, "label")
        words = []
        while self._next() == "[":
            words.append(self._word_condition())
        bare = not (names or words or "@" in signs)
        if bare and self._next() == "(":
            raise self._error("'(' must follow its label with no space; write *(...) for any label")
        children = self._children(depth) if self._next() == "(" else []
        count = self._take(_COUNT)
        if bare and (signs or count != "..."):
            raise self._error(f"'{signs + count or self._next()}' needs a label")
        return Condition(
            labels=labels,
            words=words,
            children=children,
            head="@" in signs,
            here=names == "_",
            negated="!" in signs,
            count=count,
        )

    def _children(self, depth: int) -> list[Condition]:
        self.position += 1
        children = self._sequence(depth + 1)
        if self._next() != ")":
            raise self._error("a '(' is not closed")
        self.position += 1
        return children

    def _word_condition(self) -> WordCondition:
        match = _WORDS.match(self.text, self.position)
        if not match:
            raise self._error("a '[' is not closed")
        self.position = match.end()
        place, words = match[1] or "head", [word.strip() for word in match[4].split("|")]
        if place not in WORD_PLACES:
            raise self._error(unknown("word position", place, WORD_PLACES))
        if any(len(word.split()) != 1 for word in words):
            raise self._error(f"'{match[0]}' must hold single words with | between them")
        return WordCondition(place=place, words=expand(words, self.words, "word"), negated=bool(match[2] or match[3]))


def count_here(conditions: list[Condition]) -> int:
    """How many `_` the conditions hold, at any depth."""
    return sum(condition["here"] + count_here(condition["children"]) for condition in conditions)
