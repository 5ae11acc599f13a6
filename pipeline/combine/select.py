"""Chooses each line's translation by KenLM log10 probability per token, plus an offset for each system."""

from collections.abc import Callable, Sequence
from pathlib import Path

import kenlm
import numpy as np

from pipeline.arrays import Array, offsets_of
from pipeline.combine.choice import Choice
from pipeline.errors import InputError
from pipeline.lm.lsh import is_lsh
from pipeline.lm.query import LanguageModel
from pipeline.lm.vocabulary import lm_word
from pipeline.text.lines import Tokens, read_json
from pipeline.text.pieces import Text

EMPTY = -1000.0  # the score of a candidate with no tokens


Scoring = Callable[[list[Tokens]], Sequence[float]]  # the log10 probability of each sentence


def open_lm(folder: Path) -> Scoring:
    if is_lsh(folder / "lm.bin"):
        return LanguageModel(folder / "lm.bin").score_sentences
    settings = kenlm.Config()
    settings.load_method = kenlm.LoadMethod.LAZY
    try:
        model = kenlm.Model(bytes(folder / "lm.bin"), settings)
    except OSError as error:
        raise InputError(f"{folder}: {error}") from None
    return lambda sentences: [model.score(" ".join(lm_word(token, model) for token in words)) for words in sentences]


def lm_scores(score: Scoring, candidates: Sequence[Text]) -> Array:
    """[line, candidate]"""

    def per_token(text: Text) -> Array:
        starts = offsets_of(text.counts)[:-1]
        totals, lengths = (np.add.reduceat(own, starts) for own in (score(text.pieces), list(map(len, text.pieces))))
        return np.where(lengths, totals / np.maximum(lengths, 1), EMPTY)

    return np.array(list(map(per_token, candidates))).T


class Selector:
    def __init__(self, lm: Path | None, tuning: Path | None) -> None:
        """A lone system needs no language model."""
        self._model = open_lm(lm) if lm else None
        self._offsets = read_json(tuning / "report.json")["offsets"] if tuning else {}

    def explain(self, source: Text, candidates: dict[str, Text], glossary: object) -> list[str]:
        """Of one line."""
        scores = self.choose(source, candidates, glossary).scores[0]
        offsets = [self._offsets.get(name, 0.0) for name in candidates]
        rows = zip(candidates, scores, offsets, strict=True)
        return [
            f"{name}: {score:.3f} = LM {score - offset:.3f} a token, offset {offset:+.2f}"
            for name, score, offset in rows
        ]

    def choose(self, source: Text, candidates: dict[str, Text], glossary: object) -> Choice:
        """A tie goes to the first."""
        names, texts = list(candidates), list(candidates.values())
        scores = lm_scores(self._model, texts) if self._model else np.zeros((len(texts[0].counts), 1))
        scores = scores + [self._offsets.get(name, 0.0) for name in names]
        winners = np.argmax(scores, axis=1).tolist()
        by_line = [list(text.by_line()) for text in texts]
        lines = [by_line[winner][line] for line, winner in enumerate(winners)]
        raw = [texts[winner].lines[line] for line, winner in enumerate(winners)]
        text = Text([piece for pieces in lines for piece in pieces], list(map(len, lines)), raw)
        return Choice(text, [names[winner] for winner in winners], scores, [False] * len(raw))
