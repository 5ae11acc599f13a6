"""Translates sentences with a phrase table and language models."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, load_arrays, offsets_of
from pipeline.lm.query import LanguageModel, new_memory
from pipeline.parallel import map_blocks
from pipeline.smt.candidates import Candidates
from pipeline.smt.phrase import features
from pipeline.smt.phrase.nbest import best_translations
from pipeline.smt.phrase.options import FREE, INSIDE_FORCED, Scorer, Sentence, collect_options
from pipeline.smt.phrase.search import Limits, search_lattice
from pipeline.smt.phrase.table import BY_BLOCKS, ENTRIES_A_KEY, JOINT_IDS, JOINT_LM, LONGEST, PhraseTable
from pipeline.text.classes import token_class
from pipeline.text.lines import Tokens, stored_lines
from pipeline.text.markers import is_marker

_BLOCK = 16
_REMEMBERED = 1 << 13  # answers of each LM: 192 kB, which stays in a core's own cache


class Forced(NamedTuple):
    """A source span that must be translated as one phrase, into these tokens."""

    start: int
    stop: int
    target: Tokens


class PhraseDecoder:
    """A marker that preordering inserted may be left out, and is never copied."""

    def __init__(self, folder: Path, lms: Mapping[str, LanguageModel], distortion_limit: int) -> None:
        """Each of `lms` is a feature of that name. The first is called `lm`."""
        self._table = table = load_arrays(folder, PhraseTable)
        self._words = stored_lines(folder / "words.txt")
        self._ids = dict(zip(self._words, range(len(self._words)), strict=True))
        self._limit, self._word_lms = distortion_limit, list(lms.values())
        self._lm_ids = [np.zeros(len(self._words), np.int32) for _ in lms]
        self._look_up(np.flatnonzero(table.in_target))
        self._joint_ids = np.load(folder / JOINT_IDS) if (folder / JOINT_IDS).exists() else None
        self._lms = dict(lms) | ({} if self._joint_ids is None else {"joint_lm": LanguageModel(folder / JOINT_LM)})
        self._alone = [np.zeros(len(table.scores), np.float32) for _ in self._lms]
        self.feature_names = [*features.COUNTED, *stored_lines(folder / "scores.txt"), *self._lms]

    def knows(self, token: str) -> bool:
        return token in self._ids and bool(self._table.in_source[self._ids[token]])

    def decode(
        self,
        sentences: Sequence[Tokens],
        weights: Mapping[str, float],
        beam: int,
        nbest: int = 1,
        forced: Sequence[Sequence[Forced]] | None = None,
    ) -> Candidates:
        """`beam` hypotheses are scored for each number of covered tokens. An empty sentence gives an empty one."""
        table, forced = self._table, forced or [()] * len(sentences)
        spans = list(chain.from_iterable(forced))
        tokens = dict.fromkeys(chain(*sentences, *(span.target for span in spans)))
        new_words = [token for token in tokens if token not in self._ids]
        units = {word: index for index, word in enumerate(new_words, len(table.unit_words))}
        units |= {token: self._ids[token] for token in tokens if token in self._ids}
        self._look_up(np.array(list(units.values())[len(new_words) :], int))
        models = list(zip(self._lms.values(), self._unit_ids(new_words), self._alone, strict=True))
        source_ids = {token: self._source_id(token) for token in tokens}
        vector = np.array([weights[name] for name in self.feature_names], np.float32)
        longest = max(
            [int(table.settings[LONGEST]), *(max(span.stop - span.start, len(span.target)) for span in spans)]
        )
        queries_per_token = (longest * (table.settings[ENTRIES_A_KEY] + 1) + beam) * (longest + 1)
        limits = Limits(beam, self._limit, bool(table.settings[BY_BLOCKS]))

        def decode_block(start: int, stop: int) -> list[tuple[Array, ...]]:
            queries = max(map(len, sentences[start:stop])) * queries_per_token + 1
            scorers = tuple(
                Scorer(lm.tables, new_memory(lm.tables, queries, _REMEMBERED), ids, lm.begin, lm.end, alone)
                for lm, ids, alone in models
            )
            results: list[tuple[Array, ...]] = []
            for line in range(start, stop):
                sentence = _prepare(sentences[line], forced[line], source_ids, units)
                options = collect_options(table, scorers, vector, sentence, longest)
                results.append(
                    best_translations(table, options, search_lattice(options, scorers, vector, limits), nbest)
                )
            return results

        results = list(chain.from_iterable(map_blocks(decode_block, len(sentences), _BLOCK)))
        nothing = np.empty(0, np.int32), np.empty(0, np.int64), np.empty((0, len(vector)), "f4"), np.empty(0, "f4")
        words, lengths, values, scores = map(np.concatenate, zip(nothing, *results, strict=True))
        words[words >= len(self._words)] -= len(table.unit_words) - len(self._words)
        offsets = offsets_of([len(result[1]) for result in results])
        return Candidates(Rows(words, offsets_of(lengths)), values, scores, offsets, self._words + new_words)

    def _source_id(self, token: str) -> int:
        return self._ids[token] if self.knows(token) else -1 if is_marker(token) else self._ids[token_class(token)]

    def _look_up(self, words: Array) -> None:
        """Only the words that can be written get their ids in the language models, which halves the start-up."""
        spellings = [self._words[word] for word in words.tolist()]
        for lm, ids in zip(self._word_lms, self._lm_ids, strict=True):
            ids[words] = lm.word_ids(spellings)

    def _unit_ids(self, new_words: list[str]) -> list[Array]:
        """For each language model, by unit. New words follow the table's units."""
        pairs = zip(self._word_lms, self._lm_ids, strict=True)
        by_unit = [np.concatenate([ids[self._table.unit_words], lm.word_ids(new_words)]) for lm, ids in pairs]
        if self._joint_ids is not None:
            classes = np.array([self._ids[token_class(word)] for word in new_words], int)
            by_unit.append(np.concatenate([self._joint_ids, self._joint_ids[classes]]))
        return by_unit


def _prepare(tokens: Tokens, spans: Sequence[Forced], source_ids: dict[str, int], units: dict[str, int]) -> Sentence:
    fallbacks = [[] if is_marker(token) else [token] for token in tokens]
    forced = np.full(len(tokens), FREE, np.int32)
    for start, stop, target in spans:
        if not 0 <= start < stop <= len(tokens) or (forced[start:stop] != FREE).any():
            raise ValueError(f"the forced span {start}-{stop} is outside the sentence or overlaps another")
        forced[start:stop] = INSIDE_FORCED
        forced[start], fallbacks[start] = stop - start, target
    rows = Rows(np.array([units[word] for word in chain(*fallbacks)], np.int32), offsets_of(list(map(len, fallbacks))))
    return Sentence(np.array([source_ids[token] for token in tokens], np.int32), forced, rows)
