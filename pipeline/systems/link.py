"""A translation system is a chain of links. SPE is RBMT and a phrase model; preorder-smt is preordering and one."""

from typing import Protocol

from pipeline.syntax.forest import Forest
from pipeline.text.pieces import Text


class Link(Protocol):
    def translate(self, given: Text, parses: Forest | None) -> Text:
        """As many lines as were given: the source for a first link, else the output of the link before.

        `parses` are those of the source's pieces, for a link that has a parser. No line may depend on another.
        A link may also have `explain`, with the same arguments, which gives titled lists of lines for people to read.
        """
