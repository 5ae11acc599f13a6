"""What every kind of selection gives."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

from pipeline.arrays import Array
from pipeline.text.pieces import Text


class Choice(NamedTuple):
    text: Text
    systems: list[str]  # that each line came from, or that most of it did
    scores: Array  # [line, system]
    spliced: list[bool]  # whether the line is no system's own


class Chooser(Protocol):
    def choose(self, source: Text, outputs: dict[str, Text], glossary: Any) -> Choice: ...

    def explain(self, source: Text, outputs: dict[str, Text], glossary: Any) -> Iterable[str]:
        """Of one line."""
