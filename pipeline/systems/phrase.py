"""The embedded phrase-based engine as a link."""

from pathlib import Path

from pipeline.lm.query import LanguageModel
from pipeline.smt.candidates import LISTED
from pipeline.smt.phrase.decoder import PhraseDecoder
from pipeline.syntax.forest import Forest
from pipeline.text.lines import Tokens, read_json
from pipeline.text.pieces import Text


class PhraseModel:
    def __init__(self, table: Path, lms: dict[str, Path], distortion_limit: int) -> None:
        models = {name: LanguageModel(folder / "lm.bin") for name, folder in lms.items()}
        self.decoder = PhraseDecoder(table, models, distortion_limit)

    def prepare(self, pieces: list[Tokens]) -> list[Tokens]:
        return list(map(self.decoder.model.known_forms, pieces))


class PhraseBased(PhraseModel):
    def __init__(self, table: Path, lms: dict[str, Path], distortion_limit: int, tuning: Path, beam: int) -> None:
        super().__init__(table, lms, distortion_limit)
        self._weights, self._beam = read_json(tuning / "report.json")["weights"], beam

    def translate(self, given: Text, parses: Forest | None) -> Text:
        return self.decoder.decode(self.prepare(given.pieces), self._weights, self._beam, LISTED).text(given.counts)

    def explain(self, given: Text, parses: Forest | None) -> dict[str, list[str]]:
        steps = (self.decoder.derive(piece, self._weights, self._beam) for piece in self.prepare(given.pieces))
        return {"phrase pairs": [str(step) for own in steps for step in own]}
