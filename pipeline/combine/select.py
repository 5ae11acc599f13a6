"""Chooses each line's translation by KenLM log10 probability per token, plus an offset for each system."""

from collections.abc import Sequence
from pathlib import Path

import kenlm
import numpy as np

from pipeline.arrays import Array
from pipeline.errors import InputError
from pipeline.lm.vocabulary import lm_word
from pipeline.text.lines import Tokens, read_json
from pipeline.text.pieces import Text

EMPTY = -1000.0  # the score of a candidate with no tokens


def open_lm(folder: Path) -> kenlm.Model:
    settings = kenlm.Config()
    settings.load_method = kenlm.LoadMethod.LAZY
    try:
        return kenlm.Model(bytes(folder / "lm.bin"), settings)
    except OSError as error:
        raise InputError(f"{folder}: {error}") from None


def lm_scores(model: kenlm.Model, candidates: Sequence[Text]) -> Array:
    """[line, candidate]"""

    def per_token(pieces: list[Tokens]) -> float:
        total = sum(model.score(" ".join(lm_word(token, model) for token in piece)) for piece in pieces)
        return total / sum(map(len, pieces)) if any(pieces) else EMPTY

    return np.array([list(map(per_token, text.by_line())) for text in candidates]).T


class Selector:
    def __init__(self, lm: Path | None, tuning: Path | None) -> None:
        """A lone system needs no language model."""
        self._model = open_lm(lm) if lm else None
        self._offsets = read_json(tuning / "report.json")["offsets"] if tuning else {}

    def choose(self, candidates: dict[str, Text]) -> tuple[Text, list[str], Array]:
        """The chosen text, the system that each line came from, and the LM scores. A tie goes to the first."""
        names, texts = list(candidates), list(candidates.values())
        scores = lm_scores(self._model, texts) if self._model else np.zeros((len(texts[0].counts), 1))
        winners = np.argmax(scores + [self._offsets.get(name, 0.0) for name in names], axis=1).tolist()
        by_line = [list(text.by_line()) for text in texts]
        lines = [by_line[winner][line] for line, winner in enumerate(winners)]
        raw = [texts[winner].lines[line] for line, winner in enumerate(winners)]
        text = Text([piece for pieces in lines for piece in pieces], list(map(len, lines)), raw)
        return text, [names[winner] for winner in winners], scores
