"""A table with its language models, and the numbers by which a decoder knows the words of a batch."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from pipeline.arrays import Array, Rows, load_arrays, offsets_of
from pipeline.lm.query import LanguageModel, new_memory
from pipeline.smt.candidates import Candidates
from pipeline.smt.scorer import Scorer
from pipeline.smt.table import JOINT_IDS, JOINT_LM, PhraseTable
from pipeline.text.classes import token_class
from pipeline.text.lines import Tokens, stored_lines
from pipeline.text.markers import is_marker
from pipeline.text.spans import span_kind

MAX_PARTS = 5


class Model:
    def __init__(self, folder: Path, lms: Mapping[str, LanguageModel]) -> None:
        """Each of `lms` is a feature of that name. The first is called `lm`."""
        self.table = table = load_arrays(folder, PhraseTable)
        self.words = stored_lines(folder / "words.txt")
        self.ids = dict(zip(self.words, range(len(self.words)), strict=True))
        self._word_lms, written = list(lms.values()), np.flatnonzero(table.in_target)
        self._joint_ids = np.load(folder / JOINT_IDS) if (folder / JOINT_IDS).exists() else None
        self.lms = dict(lms) | ({} if self._joint_ids is None else {"joint_lm": LanguageModel(folder / JOINT_LM)})
        # Only the words that the table can write get their ids in the language models, which halves the start-up.
        spellings, places = [self.words[word] for word in written.tolist()], np.cumsum(table.in_target) - 1
        self._unit_ids = [
            np.append(lm.word_ids(spellings), np.int32(0))[places[table.unit_words]] for lm in lms.values()
        ]
        self.alone = [np.zeros(len(table.scores), np.float32) for _ in self.lms]
        self.feature_names = [*stored_lines(folder / "scores.txt"), *self.lms]

    def knows(self, token: str) -> bool:
        return token in self.ids and bool(self.table.in_source[self.ids[token]])

    def known_forms(self, tokens: Tokens) -> Tokens:
        """An unknown compound such as read/write or 32-bit is taken apart if its words are known."""
        return [part for token in tokens for part in self._known_form(token)]

    def _known_form(self, token: str) -> Tokens:
        if self.knows(token) or span_kind(token):
            return [token]
        parts = [part for part in re.split("-|(/)", token) if part]
        is_known = 1 < len(parts) <= MAX_PARTS and all(self.knows(part) or span_kind(part) for part in parts)
        return parts if is_known else [token]

    def source_id(self, token: str) -> int:
        return self.ids[token] if self.knows(token) else -1 if is_marker(token) else self.ids[token_class(token)]

    def unit_ids(self, known: Mapping[str, int], new_words: list[str]) -> list[Array]:
        """For each language model, by unit. The `known` words may be copied, and new words follow the table's units."""
        by_unit = []
        for lm, ids in zip(self._word_lms, self._unit_ids, strict=True):
            by_unit.append(np.concatenate([ids, lm.word_ids(new_words)]))
            by_unit[-1][list(known.values())] = lm.word_ids(known)
        if self._joint_ids is not None:
            classes = np.array([self.ids[token_class(word)] for word in new_words], int)
            by_unit.append(np.concatenate([self._joint_ids, self._joint_ids[classes]]))
        return by_unit


class Batch:
    """Knows the given tokens, whether the table does or not."""

    def __init__(self, model: Model, given: Iterable[str]) -> None:
        tokens = dict.fromkeys(given)
        self._model, self._new_words = model, [token for token in tokens if token not in model.ids]
        known = {token: model.ids[token] for token in tokens if token in model.ids}
        self.units = known | {word: unit for unit, word in enumerate(self._new_words, len(model.table.unit_words))}
        self.source_ids = {token: model.source_id(token) for token in tokens}
        self._unit_ids = model.unit_ids(known, self._new_words)

    def scorers(self, queries: int, remembered: int) -> tuple[Scorer, ...]:
        models = zip(self._model.lms.values(), self._unit_ids, self._model.alone, strict=True)
        return tuple(
            Scorer(lm.tables, new_memory(lm.tables, queries, remembered), ids, lm.begin, lm.end, alone)
            for lm, ids, alone in models
        )

    def spelling(self, unit: int) -> str:
        words = self._model.table.unit_words
        return self._model.words[words[unit]] if unit < len(words) else self._new_words[unit - len(words)]

    def candidates(self, results: Sequence[tuple[Array, ...]], width: int) -> Candidates:
        """From each sentence's words end to end, their lengths, their `width` features and their scores."""
        model = self._model
        nothing = np.empty(0, np.int32), np.empty(0, np.int64), np.empty((0, width), "f4"), np.empty(0, "f4")
        words, lengths, values, scores = map(np.concatenate, zip(nothing, *results, strict=True))
        words[words >= len(model.words)] -= len(model.table.unit_words) - len(model.words)
        offsets = offsets_of([len(result[1]) for result in results])
        return Candidates(Rows(words, offsets_of(lengths)), values, scores, offsets, model.words + self._new_words)
