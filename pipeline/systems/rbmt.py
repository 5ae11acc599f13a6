"""The embedded RBMT engine as a link."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from pipeline.dictionary.compiled import open_compiled
from pipeline.parallel import map_in_processes, pays_for_processes
from pipeline.rbmt.engine import Engine
from pipeline.syntax.forest import Forest, Parser, slice_forest, take_sentences
from pipeline.text.lines import Tokens
from pipeline.text.pieces import Text

_BLOCK = 1000  # sentences


@cache
def _opened(engine: Path, *dictionaries: tuple[Path, int]) -> Engine:
    return Engine(engine, open_compiled(dictionaries))


def _without_patterns(folders: tuple[Any, ...], block: tuple[list[Tokens], Forest | None]) -> list[Tokens | None]:
    """For another process. The slots of a pattern need the parser, which cannot be sent there."""
    engine = _opened(*folders)
    return [
        None if engine.has_pattern(own) else done for own, done in zip(block[0], engine.translate(*block), strict=True)
    ]


class RuleBased:
    def __init__(
        self, engine: Path, dictionaries: Sequence[tuple[Path, int]] = (), parser: Parser | None = None
    ) -> None:
        self.engine = Engine(engine, open_compiled(dictionaries), parser)
        self._folders = engine, *map(tuple, dictionaries)

    def translate(self, given: Text, parses: Forest | None) -> Text:
        pieces = given.pieces
        if not pays_for_processes(len(pieces)):
            return Text(self.engine.translate(pieces, parses), given.counts)
        blocks = (
            (pieces[start : start + _BLOCK], parses and slice_forest(parses, start, start + _BLOCK))
            for start in range(0, len(pieces), _BLOCK)
        )
        plain = list(chain.from_iterable(map_in_processes(partial(_without_patterns, self._folders), blocks)))
        rest = np.flatnonzero([tokens is None for tokens in plain])
        filled = iter(self.engine.translate([pieces[at] for at in rest], parses and take_sentences(parses, rest)))
        return Text([next(filled) if tokens is None else tokens for tokens in plain], given.counts)

    def explain(self, given: Text, parses: Forest | None) -> dict[str, list[str]]:
        return self.engine.explain(given.pieces, parses)
