"""Translates new text with the models of a finished run. It needs model.json and the cache, and nothing else."""

import json
import os
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple

from pipeline.errors import InputError, unknown
from pipeline.parts import realise
from pipeline.systems.running import Links, Runner
from pipeline.text.codes import language_of
from pipeline.text.lines import check_line
from pipeline.text.pieces import Text
from pipeline.workdir import SELECTION, model_entry, outside_tools, read_model

if TYPE_CHECKING:
    from pipeline.formats.memory import Memory
    from pipeline.glossary.terms import Glossary

Location = str | os.PathLike[str]
MEMORY = "memory"


class Candidate(NamedTuple):
    system: str
    text: str
    score: float  # by which selection ranks them; 0 if there was no choice


class Translation(NamedTuple):
    text: str
    system: str  # that it came from, or that most of it did; or "memory"
    candidates: list[Candidate]  # best first


class Translator:
    """Threads may share one. Parts are opened when first used, and systems that start alike share that work."""

    def __init__(
        self,
        workdir: Location,
        system: str = SELECTION,
        glossaries: Sequence[Location] = (),
        memories: Sequence[Location] = (),
        target: str = "",
    ) -> None:
        """`workdir` is that of a run, or an exported model. The terms of `glossaries` win over the model's own, and an
        exact match in `memories` over every system. `target` may name the second target of a multi-target system."""
        self._workdir, self._model = Path(workdir), read_model(Path(workdir))
        self._parts, self._opened, self._lock = self._model["parts"], dict[str, Any](), RLock()
        self._turn = RLock() if any(outside_tools(self._parts)) else nullcontext()  # they may not be safe in threads
        if system not in (known := [*self._parts["systems"], SELECTION]):
            raise InputError(f"{unknown('system', system, known)} This model has {', '.join(known)}")
        self.system, self.systems = system, known[:-1] if system == SELECTION else [system]
        self.languages: tuple[str, str] = self._model["settings"]["source"], target or self._model["settings"]["target"]
        if language_of(self.languages[1]) != language_of(self._model["settings"]["target"]):
            self._parts = self._second_target(target)
        self.glossary = self._open_glossary(glossaries) if glossaries or self._parts.get("glossary") else None
        self.memory = self._open_memory(memories) if memories else None

    def translate(self, lines: Sequence[str]) -> list[str]:
        """A raw line for each raw line."""
        return [translation.text for translation in self.translations(lines)]

    def translations(self, lines: Sequence[str]) -> list[Translation]:
        """As translate, with every system's candidate. No system sees a line that the memory has."""
        if isinstance(lines, str):
            raise TypeError("give a list of lines, not one string")
        known = [self.memory.line(line) if self.memory else None for line in map(check_line, lines)]
        with self._turn:
            fresh = iter(self._select([line for line, found in zip(lines, known, strict=True) if found is None]))
        return [Translation(found, MEMORY, []) if found is not None else next(fresh) for found in known]

    def explain(self, line: str) -> str:
        """Every step from the line to its translation, for people to read."""
        from pipeline.explain import explanation

        with self._turn:
            return "\n".join(explanation(self, check_line(line)))

    def part(self, name: str) -> Any:
        """`source`, `target` or `selector`."""
        return self._open(self._parts[name])

    def links(self, system: str) -> Links:
        return [{role: self._open(part) for role, part in link.items()} for link in self._parts["systems"][system]]

    def last_link(self, kind: str) -> dict[str, Any] | None:
        """The arguments of the system's last link, if it is of this kind."""
        links = self._parts["systems"].get(self.system)
        return self._open(links[-1]["link"]["arguments"]) if links and links[-1]["link"]["$part"] == kind else None

    def outputs(self, source: Text) -> dict[str, Text]:
        runner, done, outputs = Runner(self.part("source"), self.part("target")), dict[object, Any](), {}
        for system in self.systems:
            links = self.links(system)
            output = runner.run(links, source, done)
            outputs[system] = runner.with_terms(links, self.glossary, source, output) if self.glossary else output
        return outputs

    def _select(self, lines: list[str]) -> list[Translation]:
        if not lines:
            return []
        source = self.part("source").read(lines)
        outputs = self.outputs(source)
        if self.system != SELECTION:
            return [
                Translation(line, self.system, [Candidate(self.system, line, 0.0)])
                for line in outputs[self.system].lines
            ]
        text, chosen, scores, _ = self.part("selector").choose(source, outputs, self.glossary)
        translations = []
        for line, own in enumerate(scores.tolist()):
            listed = map(Candidate, outputs, (output.lines[line] for output in outputs.values()), own, strict=True)
            translations.append(Translation(text.lines[line], chosen[line], sorted(listed, key=lambda one: -one.score)))
        return translations

    def _second_target(self, target: str) -> dict[str, Any]:
        second = self._parts.get("seconds", {}).get(self.system)
        if not second or self._open(second["target"]).code != language_of(target):
            raise InputError(f"{self.system} does not translate into {target}")
        return self._parts | {"target": second["target"], "systems": {self.system: second["links"]}, "glossary": None}

    def _open_glossary(self, paths: Sequence[Location]) -> Glossary:
        from pipeline.experiment.dictionaries import inflections
        from pipeline.glossary.terms import Glossary, entries_of

        source, target = self.part("source"), self.part("target")
        pair, stored = (source.code, target.code), self._open(self._parts.get("glossary"))
        glossary = Glossary.load(stored) if stored else Glossary([], pair, inflections(pair[0]), source.pretokenized)
        return glossary.extended(entries_of(list(map(Path, paths)), pair))

    def _open_memory(self, paths: Sequence[Location]) -> Memory:
        from pipeline.formats.memory import Memory

        return Memory.read(list(map(Path, paths)), self.languages)

    def _open(self, part: dict[str, Any] | None) -> Any:
        key = json.dumps(part)
        with self._lock:
            if key not in self._opened:
                entry = partial(model_entry, self._workdir, self._model)
                self._opened[key] = realise(part, entry, self._workdir / "logs" / "translate.log")
            return self._opened[key]
