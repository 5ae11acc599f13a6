"""The embedded phrase-based engine as a link."""

import re
from pathlib import Path

from pipeline.lm.query import LanguageModel
from pipeline.smt.candidates import Candidates
from pipeline.smt.phrase.decoder import PhraseDecoder
from pipeline.syntax.forest import Forest
from pipeline.text.lines import Tokens, read_json
from pipeline.text.pieces import Text
from pipeline.text.spans import span_kind

MAX_PARTS = 5


class PhraseModel:
    def __init__(self, table: Path, lms: dict[str, Path], distortion_limit: int) -> None:
        models = {name: LanguageModel(folder / "lm.bin") for name, folder in lms.items()}
        self._decoder = PhraseDecoder(table, models, distortion_limit)
        self.feature_names = self._decoder.feature_names

    def decode(self, pieces: list[Tokens], weights: dict[str, float], beam: int, nbest: int = 1) -> Candidates:
        known = [[part for token in piece for part in self._known_form(token)] for piece in pieces]
        return self._decoder.decode(known, weights, beam, nbest)

    def _known_form(self, token: str) -> Tokens:
        """An unknown compound such as read/write or 32-bit is taken apart if its words are known."""
        if self._decoder.knows(token) or span_kind(token):
            return [token]
        parts = [part for part in re.split("-|(/)", token) if part]
        is_known = 1 < len(parts) <= MAX_PARTS and all(self._decoder.knows(part) or span_kind(part) for part in parts)
        return parts if is_known else [token]


class PhraseBased:
    def __init__(self, table: Path, lms: dict[str, Path], distortion_limit: int, tuning: Path, beam: int) -> None:
        self._model, self._beam = PhraseModel(table, lms, distortion_limit), beam
        self._weights = read_json(tuning / "report.json")["weights"]

    def translate(self, given: Text, parses: Forest | None) -> Text:
        return Text(self._model.decode(given.pieces, self._weights, self._beam).best(), given.counts)
