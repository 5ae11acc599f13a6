"""Translates sentences with a phrase table and language models."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Rows, offsets_of
from pipeline.lm.query import LanguageModel
from pipeline.parallel import even_block, map_blocks
from pipeline.smt.candidates import Candidates, Rewrite
from pipeline.smt.chains import NONE
from pipeline.smt.model import Batch, Model
from pipeline.smt.phrase import features
from pipeline.smt.phrase.nbest import best_translations
from pipeline.smt.phrase.options import FALLBACK, FREE, INSIDE_FORCED, Options, Sentence, collect_options
from pipeline.smt.phrase.search import Lattice, Limits, search_lattice
from pipeline.smt.table import BY_BLOCKS, ENTRIES_A_KEY, LONGEST
from pipeline.text.lines import Tokens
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
        self.model, self._limit = Model(folder, lms), distortion_limit
        self.feature_names = [*features.COUNTED, *self.model.feature_names]

    def decode(
        self,
        sentences: Sequence[Tokens],
        weights: Mapping[str, float],
        beam: int,
        nbest: int = 1,
        forced: Sequence[Sequence[Forced]] | None = None,
    ) -> Candidates:
        """`beam` hypotheses are scored for each number of covered tokens. An empty sentence gives an empty one."""
        table, forced = self.model.table, forced or [()] * len(sentences)
        batch = Batch(self.model, chain(*sentences, *(span.target for span in chain(*forced))))
        found = self._search(batch, sentences, forced, weights, beam, partial(best_translations, table, wanted=nbest))
        return batch.candidates(list(found), len(self.feature_names))

    def derive(self, sentence: Tokens, weights: Mapping[str, float], beam: int) -> list[Rewrite]:
        """The phrase pairs of the best translation, in its order."""
        batch, steps = Batch(self.model, sentence), list[Rewrite]()
        ((options, lattice),) = self._search(batch, [sentence], [()], weights, beam, lambda *found: found)
        hypothesis = lattice.hypotheses[lattice.best]
        while hypothesis["previous"] != NONE:
            option = options.items[hypothesis["option"]]
            words = list(map(batch.spelling, options.words[option["first_word"] : option["last_word"]]))
            note = "unknown" if option["entry"] == FALLBACK and words else ""
            steps.insert(0, Rewrite(0, sentence[option["start"] : option["stop"]], words, note))
            hypothesis = lattice.hypotheses[hypothesis["previous"]]
        return steps

    def _search[Result](
        self,
        batch: Batch,
        sentences: Sequence[Tokens],
        forced: Sequence[Sequence[Forced]],
        weights: Mapping[str, float],
        beam: int,
        read: Callable[[Options, Lattice], Result],
    ) -> Iterator[Result]:
        table, vector = self.model.table, np.array([weights[name] for name in self.feature_names], np.float32)
        lengths = (max(span.stop - span.start, len(span.target)) for span in chain(*forced))
        longest = max([int(table.settings[LONGEST]), *lengths])
        queries_per_token = (longest * (table.settings[ENTRIES_A_KEY] + 1) + beam) * (longest + 1)
        limits = Limits(beam, self._limit, bool(table.settings[BY_BLOCKS]))

        def search_block(start: int, stop: int) -> list[Result]:
            scorers = batch.scorers(max(map(len, sentences[start:stop])) * queries_per_token + 1, _REMEMBERED)
            results = []
            for line in range(start, stop):
                sentence = _prepare(sentences[line], forced[line], batch.source_ids, batch.units)
                options = collect_options(table, scorers, vector, sentence, longest)
                results.append(read(options, search_lattice(options, scorers, vector, limits)))
            return results

        return chain.from_iterable(map_blocks(search_block, len(sentences), even_block(len(sentences), _BLOCK)))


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
