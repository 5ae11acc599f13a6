"""Translates sentences with a table of rules and language models."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.errors import InputError
from pipeline.lm.query import MAX_QUERIES, LanguageModel
from pipeline.parallel import even_block, map_blocks
from pipeline.smt.candidates import Candidates, Rewrite
from pipeline.smt.chains import NONE
from pipeline.smt.chart import features, match
from pipeline.smt.chart.grammar import LABELS, PREFIXES
from pipeline.smt.chart.graph import Graph
from pipeline.smt.chart.kbest import best_translations
from pipeline.smt.chart.match import Sentence
from pipeline.smt.chart.options import Options, Weights, build_graph
from pipeline.smt.chart.search import Lattice, Limits, as_graph, intersect
from pipeline.smt.chart.spans import Spans, span_labels
from pipeline.smt.model import Batch, Model
from pipeline.smt.scorer import Scorer
from pipeline.smt.table import LONGEST
from pipeline.text.lines import Tokens, stored_lines

MARGIN = 0.8  # in log10 probability of the language models, for each factor of e in the beam
_BLOCK = 16
_REMEMBERED = 1 << 14
_ROOM, _QUERIES = 1 << 16, 8  # hypotheses to start with, and queries for each
_NOTES = {match.UNKNOWN: "unknown", match.FALLBACK: "fallback", match.FALLBACK_SWAPPED: "fallback"}


class _Found(NamedTuple):
    sentence: Sentence
    graph: Graph
    options: Options
    lattice: Lattice
    scorers: tuple[Scorer, ...]
    weights: Weights


class ChartDecoder:
    def __init__(self, folder: Path, lms: Mapping[str, LanguageModel], sequential: bool = False) -> None:
        """`sequential` searches with the first target's models, and then among what is left with the second's."""
        self.model, self.labels = Model(folder, lms), stored_lines(folder / LABELS)
        self._prefixes = np.asarray(np.load(folder / PREFIXES, mmap_mode="c"))
        self._passes = [0b01, 0b10] if sequential else [0b11]
        self.feature_names = [*features.COUNTED, *self.model.feature_names]

    def decode(
        self,
        sentences: Sequence[Tokens],
        spans: Spans,
        weights: Mapping[str, float],
        beam: int,
        nbest: int = 1,
        target: int = 0,
        margin: float = MARGIN,
    ) -> Candidates:
        """At most `beam` hypotheses are scored for each span. An empty sentence gives an empty one."""

        def read(found: _Found) -> tuple[np.ndarray, ...]:
            return best_translations(self.model.table, *found[2:], len(found.sentence.ids), target, nbest)

        batch = Batch(self.model, chain(*sentences))
        results = list(self._search(batch, sentences, spans, weights, beam, margin, read))
        return batch.candidates(results, len(self.feature_names))

    def derive(self, sentence: Tokens, spans: Spans, weights: Mapping[str, float], beam: int) -> list[Rewrite]:
        """The rules of the best translation, from the top down. Those that glue joins have no depth."""
        batch, steps = Batch(self.model, sentence), []
        (found,) = self._search(batch, [sentence], spans, weights, beam, MARGIN, lambda found: found)
        hypotheses, edges, waiting = found.lattice.hypotheses, found.graph.edges, [(found.lattice.ranked[-1], 0)]
        while waiting:
            index, depth = waiting.pop()
            edge, option = edges[hypotheses[index]["edge"]], found.options.items[hypotheses[index]["option"]]
            tails = [tail for tail in hypotheses[index]["tails"][::-1] if tail not in (NONE, 0)]
            is_rule = option["entry"] not in (match.GLUE, match.GOAL)
            waiting += [(tail, depth + is_rule) for tail in tails]
            if is_rule:
                source = sentence[edge["start"] : edge["stop"]]
                for start, stop in edges[hypotheses["edge"][tails]][["start", "stop"]].tolist():
                    label = [*self.labels, "?"][found.sentence.labels[start, stop]]
                    source[start - edge["start"] : stop - edge["start"]] = [f"[{label}]"]
                sides = np.split(found.options.words, option["bounds"])[1:3]
                first, second = ([batch.spelling(at) if at >= 0 else f"[X{~at}]" for at in side] for side in sides)
                target = [*first, "|", *second] if second else first
                steps.append(Rewrite(depth, source, target, _NOTES.get(option["entry"], "")))
        return steps

    def _search[Result](
        self,
        batch: Batch,
        sentences: Sequence[Tokens],
        spans: Spans,
        named: Mapping[str, float],
        beam: int,
        margin: float,
        read: Callable[[_Found], Result],
    ) -> Iterator[Result]:
        table, targets = self.model.table, np.array([name == features.SECOND_LM for name in self.model.lms], np.int64)
        weights = Weights(np.array([named[name] for name in self.feature_names], "f4"), targets, int(targets.max()) + 1)
        margin *= math.log(beam + 1) * (sum(abs(named[name]) for name in self.model.lms) or 1)

        def search(sentence: Sentence, scorers: tuple[Scorer, ...], room: int) -> _Found | None:
            graph, options = build_graph(table, self._prefixes, scorers, weights, sentence)
            for number, bits in enumerate(self._passes):
                limits = Limits(beam, margin, room, int(table.settings[LONGEST]), bits)
                lattice = intersect(graph, options, scorers, weights, limits)
                if not len(lattice.ranked):
                    return None
                graph = as_graph(graph, options, lattice) if number + 1 < len(self._passes) else graph
            return _Found(sentence, graph, options, lattice, scorers, weights)

        def search_block(start: int, stop: int) -> list[Result]:
            room, results = _ROOM, list[Result]()
            scorers = batch.scorers(room * _QUERIES, _REMEMBERED)
            for line in range(start, stop):
                tokens = sentences[line]
                ids, units = (np.array([by[token] for token in tokens], "i4") for by in (batch.source_ids, batch.units))
                sentence = Sentence(ids, units, span_labels(spans, line, len(tokens)), spans.longest == 1)
                while not (found := search(sentence, scorers, room)):
                    if (room := 4 * room) * _QUERIES >= MAX_QUERIES:
                        raise InputError(f"a beam of {beam} is too wide for a sentence of {len(tokens)} tokens")
                    scorers = batch.scorers(room * _QUERIES, _REMEMBERED)
                results.append(read(found))
            return results

        return chain.from_iterable(map_blocks(search_block, len(sentences), even_block(len(sentences), _BLOCK)))
