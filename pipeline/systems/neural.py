"""The neural systems as links."""

from itertools import chain, islice
from pathlib import Path

from pipeline.neural.engine import Engine
from pipeline.neural.guide import GUIDANCES, Guidance
from pipeline.neural.units import HOLDERS
from pipeline.syntax.forest import Forest
from pipeline.systems.running import Links, apply_links
from pipeline.text.lines import Tokens, read_json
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


def combined(engine: Engine, given: Text, outputs: list[Text], with_source: bool, guidance: Guidance | None) -> Text:
    """A sentence that is too long for the network takes the first input's translation."""
    rows, counts = list[tuple[Tokens, ...]](), []
    for sides in zip(given.by_line(), *(text.by_line() for text in outputs), strict=True):
        own = side_by_side(sides)
        rows += own
        counts.append(len(own))
    short = [row for row in rows if _fits(engine, row[0])]
    read = [row[not with_source :] for row in short]
    done = iter(engine.translate([row[0] for row in short], read, guidance, len(outputs)))
    return Text([next(done) if _fits(engine, row[0]) else row[1] for row in rows], counts)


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
        tuning: Path | None = None,
    ) -> None:
        self._engine, self._inputs, self._with_source = Engine(units, members, beam, lent), inputs, with_source
        guidance = Guidance(**read_json(tuning / "report.json")["weights"]) if tuning else GUIDANCES["firm"]
        self._guidance = guidance if guided else None

    def _outputs(self, given: Text) -> list[Text]:
        done: dict[object, object] = {}
        return [apply_links(links, given, done) for links in self._inputs]

    def translate(self, given: Text, parses: Forest | None) -> Text:
        return combined(self._engine, given, self._outputs(given), self._with_source, self._guidance)

    def explain(self, given: Text, parses: Forest | None) -> dict[str, list[str]]:
        return {"inputs": [" ".join(chain(*text.pieces)) for text in self._outputs(given)]}
