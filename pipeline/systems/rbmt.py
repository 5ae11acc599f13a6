"""The embedded RBMT engine as a link."""

from collections.abc import Sequence
from pathlib import Path

from pipeline.dictionary.compiled import open_compiled
from pipeline.rbmt.engine import Engine, fold_folder, fold_spans
from pipeline.syntax.forest import Forest, slice_forest
from pipeline.systems.link import Parser
from pipeline.text.pieces import Text


class RuleBased:
    def __init__(
        self, engine: Path, dictionaries: Sequence[tuple[Path, int]] = (), parser: Parser | None = None
    ) -> None:
        self.engine = Engine(engine, open_compiled(dictionaries), parser)

    def translate(self, given: Text, parses: Forest | None) -> Text:
        return Text(self.engine.translate(given.pieces, parses), given.counts)

    def explain(self, given: Text, parses: Forest | None) -> dict[str, list[str]]:
        return self.engine.explain(given.pieces, parses)


class RuleBasedByFolds:
    """For the training text: each part goes through the engine that has not learnt from it, as new text will."""

    def __init__(
        self, engine: Path, dictionaries: Sequence[tuple[Path, int]], parser: Parser | None, folds: int
    ) -> None:
        self._folder, self._dictionaries, self._parser, self._folds = engine, open_compiled(dictionaries), parser, folds

    def translate(self, given: Text, parses: Forest | None) -> Text:
        pieces = []
        for number, (start, stop) in enumerate(fold_spans(len(given.pieces), self._folds)):
            engine = Engine(fold_folder(self._folder, number), self._dictionaries, self._parser)
            pieces += engine.translate(given.pieces[start:stop], slice_forest(parses, start, stop) if parses else None)
        return Text(pieces, given.counts)
