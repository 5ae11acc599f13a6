"""The embedded RBMT engine as a link."""

from pathlib import Path

from pipeline.rbmt.engine import Engine
from pipeline.syntax.forest import Forest
from pipeline.text.pieces import Text


class RuleBased:
    def __init__(self, engine: Path) -> None:
        self._engine = Engine(engine)

    def translate(self, given: Text, parses: Forest | None) -> Text:
        assert parses is not None
        return Text(self._engine.translate(given.pieces, parses), given.counts)
