"""Translates sentences with a phrase table and a language model."""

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
from pipeline.smt.phrase.options import FREE, INSIDE_FORCED, Sentence, collect_options
from pipeline.smt.phrase.search import search_lattice
from pipeline.smt.phrase.table import PhraseTable
from pipeline.text.classes import token_class
from pipeline.text.lines import Tokens, stored_lines
from pipeline.text.markers import is_marker

_BLOCK = 16
_REMEMBERED = 1 << 14  # LM answers: 384 kB, which stays in a core's own cache


class Forced(NamedTuple):
    """A source span that must be translated as one phrase, into these tokens."""

    start: int
    stop: int
    target: Tokens


class PhraseDecoder:
    """A marker that preordering inserted may be left out, and is never copied."""

    def __init__(self, folder: Path, lm: LanguageModel, distortion_limit: int) -> None:
        self._table = load_arrays(folder, PhraseTable)
        self._words = stored_lines(folder / "words.txt")
        self._ids = {word: index for index, word in enumerate(self._words)}
        self._lm, self._lm_ids = lm, lm.word_ids(self._words)
        self._limit = distortion_limit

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
        forced = forced or [()] * len(sentences)
        spans = list(chain.from_iterable(forced))
        tokens = dict.fromkeys(chain(*sentences, *(span.target for span in spans)))
        new_words = [token for token in tokens if token not in self._ids]
        new_ids = {word: index for index, word in enumerate(new_words, len(self._words))}
        prepared = [self._prepare(*pair, new_ids) for pair in zip(sentences, forced, strict=True)]
        table, lm = self._table, self._lm.tables
        lm_ids = np.concatenate([self._lm_ids, self._lm.word_ids(new_words)])
        ends = np.array([self._lm.begin, self._lm.end], np.int32)
        vector = np.array([weights[name] for name in features.NAMES], np.float32)
        longest = max([int(table.limits[0]), *(max(span.stop - span.start, len(span.target)) for span in spans)])
        queries_per_token = (longest * (table.limits[1] + 1) + beam) * (longest + 1)

        def decode_block(start: int, stop: int) -> list[tuple[Array, ...]]:
            size = max(map(len, sentences[start:stop]))
            memory = new_memory(lm, size * queries_per_token + 1, _REMEMBERED)
            results: list[tuple[Array, ...]] = []
            for sentence in prepared[start:stop]:
                options = collect_options(table, lm, memory, lm_ids, vector, sentence, longest)
                lattice = search_lattice(options, lm, memory, lm_ids, ends, vector, beam, self._limit)
                results.append(best_translations(table, options, *lattice, nbest))
            return results

        results = list(chain.from_iterable(map_blocks(decode_block, len(sentences), _BLOCK)))
        nothing = np.empty(0, np.int32), np.empty(0, np.int64), np.empty((0, features.COUNT), "f4"), np.empty(0, "f4")
        words, lengths, values, scores = map(np.concatenate, zip(nothing, *results, strict=True))
        offsets = offsets_of([len(result[1]) for result in results])
        return Candidates(Rows(words, offsets_of(lengths)), values, scores, offsets, self._words + new_words)

    def _prepare(self, tokens: Tokens, spans: Sequence[Forced], new_ids: dict[str, int]) -> Sentence:
        fallbacks = [[] if is_marker(token) else [token] for token in tokens]
        forced = np.full(len(tokens), FREE, np.int32)
        for start, stop, target in spans:
            if not 0 <= start < stop <= len(tokens) or (forced[start:stop] != FREE).any():
                raise ValueError(f"the forced span {start}-{stop} is outside the sentence or overlaps another")
            forced[start:stop] = INSIDE_FORCED
            forced[start], fallbacks[start] = stop - start, target
        ids = [
            self._ids[token] if self.knows(token) else -1 if is_marker(token) else self._ids[token_class(token)]
            for token in tokens
        ]
        words = [new_ids[word] if word in new_ids else self._ids[word] for word in chain(*fallbacks)]
        rows = Rows(np.array(words, np.int32), offsets_of(list(map(len, fallbacks))))
        return Sentence(np.array(ids, np.int32), forced, rows)
