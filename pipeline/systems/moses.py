"""Moses as a link."""

from pathlib import Path

from pipeline.cores import thread_count
from pipeline.syntax.forest import Forest
from pipeline.text.lines import read_json
from pipeline.text.markers import is_marker
from pipeline.text.pieces import Text
from pipeline.text.spans import span_kind
from wrappers.moses import decoding, existing
from wrappers.moses.markup import Sentence
from wrappers.moses.model import Model
from wrappers.moses.programs import Decoder


def is_protected(token: str) -> bool:
    return span_kind(token) is not None


def _best(translations: list[list[decoding.Translation]], given: Text) -> Text:
    """Moses copies a marker that it has no phrase for."""
    return Text([[token for token in best.tokens if not is_marker(token)] for best, *_ in translations], given.counts)


class Trained:
    def __init__(
        self, home: Path | None, table: Path, lm: Path, distortion_limit: int, tuning: Path, beam: int, log: Path
    ) -> None:
        self._model = Model(table, lm / "lm.bin", read_json(tuning / "report.json")["weights"], distortion_limit)
        self._home, self._beam, self._log = home, beam, log

    def translate(self, given: Text, parses: Forest | None) -> Text:
        sentences = list(map(Sentence, given.pieces))
        settings = {"pop_limit": self._beam, "threads": thread_count()}
        return _best(decoding.decode(self._home, self._model, sentences, self._log, **settings), given)


class Existing:
    """A model that the user trained, with the search settings of its own moses.ini."""

    def __init__(self, home: Path | None, ini: Path, decoder: Decoder, log: Path) -> None:
        self._home, self._ini, self._decoder, self._log = home, ini, decoder, log

    def translate(self, given: Text, parses: Forest | None) -> Text:
        translations = existing.decode(
            self._home,
            self._ini,
            list(map(Sentence, given.pieces)),
            self._log,
            decoder=self._decoder,
            is_protected=is_protected,
            threads=thread_count(),
        )
        return _best(translations, given)
