"""The neural systems as links."""

from itertools import chain, islice
from pathlib import Path

from pipeline.neural.engine import Engine
from pipeline.neural.units import HOLDERS
from pipeline.syntax.forest import Forest
from pipeline.systems.running import Links, apply_links
from pipeline.text.lines import Tokens
from pipeline.text.pieces import Text, clauses, side_by_side

LONGEST = 100  # tokens


def _fits(engine: Engine, tokens: Tokens) -> bool:
    return len(tokens) <= LONGEST and len(engine.units.protected(tokens)) <= HOLDERS


class Neural:
    def __init__(self, units: Path, members: list[Path], beam: int) -> None:
        self._engine = Engine(units, members, beam)

    def translate(self, given: Text, parses: Forest | None) -> Text:
        cuts = [
            [
                part
                for clause in clauses(piece, LONGEST)
                for part in clauses(clause, LONGEST if _fits(self._engine, clause) else HOLDERS)
            ]
            for piece in given.pieces
        ]
        parts = list(chain(*cuts))
        done = iter(self._engine.translate(parts, [[part] for part in parts]))
        return Text([list(chain(*islice(done, len(own)))) for own in cuts], given.counts)


class Combination:
    def __init__(
        self,
        units: Path,
        members: list[Path],
        beam: int,
        inputs: list[Links],
        with_source: bool,
        guided: bool,
        lent: list[Path],
    ) -> None:
        self._engine, self._inputs = Engine(units, members, beam, lent), inputs
        self._with_source, self._guided = with_source, guided

    def _outputs(self, given: Text) -> list[Text]:
        done: dict[object, object] = {}
        return [apply_links(links, given, done) for links in self._inputs]

    def translate(self, given: Text, parses: Forest | None) -> Text:
        """A sentence that is too long for the network takes the first input's translation."""
        rows, counts, outputs = list[tuple[Tokens, ...]](), [], self._outputs(given)
        for sides in zip(given.by_line(), *(text.by_line() for text in outputs), strict=True):
            own = side_by_side(sides)
            rows += own
            counts.append(len(own))
        short = [row for row in rows if _fits(self._engine, row[0])]
        read, guides = [row[not self._with_source :] for row in short], len(outputs) if self._guided else 0
        done = iter(self._engine.translate([row[0] for row in short], read, guides))
        return Text([next(done) if _fits(self._engine, row[0]) else row[1] for row in rows], counts)

    def explain(self, given: Text, parses: Forest | None) -> dict[str, list[str]]:
        return {"inputs": [" ".join(chain(*text.pieces)) for text in self._outputs(given)]}
