"""`selection: rerank` as a part."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from pipeline.combine.choice import Choice
from pipeline.combine.rerank import Lines, Reranker
from pipeline.combine.splice import Found
from pipeline.text.language import Language
from pipeline.text.lines import read_json
from pipeline.text.pieces import Text

if TYPE_CHECKING:
    from pipeline.glossary.terms import Glossary

_SHOWN = 4  # features, for each candidate that is explained


def _history(found: Found) -> list[int]:
    """The candidates from an output to the best of all."""
    path = [int(found.candidates["score"].argmax())]
    while found.candidates["parent"][path[0]] >= 0:
        path.insert(0, int(found.candidates["parent"][path[0]]))
    return path


class Selector:
    def __init__(
        self, reranker: Reranker, target: Language, weights: dict[str, float] | None, always: str = ""
    ) -> None:
        """Without `weights`, those before tuning. A system that is named as `always` takes every line."""
        self.reranker, self._target, self._weights, self._always = reranker, target, weights, always

    def _lines(self, source: Text, outputs: dict[str, Text], glossary: Glossary | None) -> Lines:
        """A line with a term is not spliced, as that could lose or repeat the term."""
        whole = [bool(self._always or glossary and any(glossary.matches(line))) for line in source.lines]
        return Lines(self.reranker, source, outputs, whole)

    def choose(self, source: Text, outputs: dict[str, Text], glossary: Glossary | None) -> Choice:
        lines, names = self._lines(source, outputs, glossary), list(outputs)

        def read(found: Found) -> tuple[list[str], int, np.ndarray]:
            scores = found.candidates["score"][: len(names)].astype(float)
            path = [names.index(self._always)] if self._always else _history(found)
            return lines.tokens(found, path[-1]), path[0], scores

        sentences, written = lines.search(self._weights or lines.start_weights, read), []
        pieces, chosen, scores = list[list[str]](), list[str](), np.empty((len(lines.counts), len(names)))
        joined = {name: text.joined() for name, text in outputs.items()}
        for line, count in enumerate(lines.counts):
            own, origins, by_system = zip(*islice(sentences, count), strict=True)
            tokens, scores[line] = [token for piece in own for token in piece], np.sum(by_system, axis=0)
            origin = names[max(origins, key=origins.count)]
            same = next((name for name in (origin, *names) if joined[name][line] == tokens), "")
            pieces += own
            chosen.append(same or origin)
            written.append(outputs[same].lines[line] if same else None)
        text = self._target.write(Text(pieces, lines.counts), source)
        raw = [new if old is None else old for old, new in zip(written, text.lines, strict=True)]
        return Choice(text._replace(lines=raw), chosen, scores, [old is None for old in written])

    def explain(self, source: Text, outputs: dict[str, Text], glossary: Glossary | None) -> Iterator[str]:
        if self._always:
            yield f"{self._always} takes every line, as reranking did not beat it on dev"
            return
        lines, names = self._lines(source, outputs, glossary), list(outputs)
        weights = self._weights or lines.start_weights
        features, vector = list(lines.start_weights), np.array([weights[name] for name in lines.start_weights])
        for found in lines.search(weights, lambda found: found):
            path, scores = _history(found), found.candidates["score"]
            for index in [*np.argsort(-scores[: len(names)], kind="stable"), *path[1:]]:
                gaps = vector * (found.values[index] - found.values[path[0]])
                largest = [at for at in np.argsort(-abs(gaps))[:_SHOWN] if abs(gaps[at]) >= 0.005]
                system = names[found.candidates["system"][index]]
                title = system if index < len(names) else f"with a stretch from {system}"
                reasons = ", ".join(f"{features[at]} {gaps[at]:+.2f}" for at in largest)
                yield f"{title}: {scores[index]:.2f}" + (f"; against {names[path[0]]}: {reasons}" if reasons else "")
                yield from [f"  {' '.join(lines.tokens(found, index))}"] if index >= len(names) else []


def tuned(lms: dict[str, Path], word_pairs: Path, target: Language, tuning: Path) -> Selector:
    report = read_json(tuning / "report.json")
    return Selector(Reranker(lms, word_pairs), target, report["weights"], report["always"])
