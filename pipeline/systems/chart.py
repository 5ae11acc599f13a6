"""The chart decoder as a link: `hiero`, `tree-to-string` and `multi-target`."""

from pathlib import Path

from pipeline.lm.query import LanguageModel
from pipeline.smt.candidates import LISTED
from pipeline.smt.chart.decoder import ChartDecoder
from pipeline.smt.chart.spans import Spans, all_spans
from pipeline.syntax.forest import Forest, slice_forest
from pipeline.systems.trees import Trees
from pipeline.text.lines import Tokens, read_json
from pipeline.text.pieces import Text


class ChartModel:
    def __init__(self, table: Path, lms: dict[str, Path], max_span: int, trees: Trees | None, sequential: bool) -> None:
        models = {name: LanguageModel(folder / "lm.bin") for name, folder in lms.items()}
        self.decoder, self._max_span, self._trees = ChartDecoder(table, models, sequential), max_span, trees

    def prepare(self, pieces: list[Tokens], parses: Forest | None) -> tuple[list[Tokens], Spans]:
        if self._trees and parses:
            return pieces, self._trees.spans(pieces, parses, self.decoder.labels)[0]
        return list(map(self.decoder.model.known_forms, pieces)), all_spans(len(pieces), self._max_span)


class ChartBased(ChartModel):
    def __init__(
        self,
        table: Path,
        lms: dict[str, Path],
        max_span: int,
        trees: Trees | None,
        sequential: bool,
        tuning: Path,
        beam: int,
        target: int = 0,
    ) -> None:
        super().__init__(table, lms, max_span, trees, sequential)
        self._weights, self._beam, self._target = read_json(tuning / "report.json")["weights"], beam, target

    def translate(self, given: Text, parses: Forest | None) -> Text:
        prepared = self.prepare(given.pieces, parses)
        return self.decoder.decode(*prepared, self._weights, self._beam, LISTED, self._target).text(given.counts)

    def explain(self, given: Text, parses: Forest | None) -> dict[str, list[str]]:
        prepared = (
            self.prepare([piece], parses and slice_forest(parses, at, at + 1)) for at, piece in enumerate(given.pieces)
        )
        steps = (self.decoder.derive(piece, spans, self._weights, self._beam) for (piece,), spans in prepared)
        return {"derivation": [str(step) for own in steps for step in own]}
