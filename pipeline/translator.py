"""Translates new text with the models of a finished run. It needs model.json and the cache, and nothing else."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.cache import Cache
from pipeline.errors import InputError, unknown
from pipeline.parts import realise
from pipeline.systems.running import Runner
from pipeline.text.lines import read_json
from pipeline.text.pieces import Text

if TYPE_CHECKING:
    from pipeline.glossary.terms import Glossary

FORMAT_VERSION = 1


def _read_model(workdir: Path) -> dict[str, Any]:
    path = workdir / "model.json"
    if not path.is_file():
        raise InputError(f"{workdir} holds no finished run, as it has no model.json; train with `hybridmt run`")
    try:
        model: dict[str, Any] = read_json(path)
        stored_version = model["format_version"]
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged; run the experiment again to write it anew") from None
    if stored_version != FORMAT_VERSION:
        raise InputError(f"{path} has format version {stored_version}, which needs a later hybridmt")
    return model


class Translator:
    """Parts are opened when first used. Systems that start alike share that work, as they do in a run."""

    def __init__(self, workdir: Path, system: str = "selection", glossaries: Sequence[Path] = ()) -> None:
        """The terms of `glossaries` are added to the model's own, and win."""
        self._workdir, self._model = workdir, _read_model(workdir)
        self._parts = self._model["parts"]
        if system not in (known := [*self._parts["systems"], "selection"]):
            raise InputError(f"{unknown('system', system, known)} This model has {', '.join(known)}")
        self._system, self._cache = system, Cache(workdir.absolute() / self._model["cache"])
        self._opened: dict[str, Any] = {}
        self._glossary = self._open_glossary(glossaries) if glossaries or self._parts.get("glossary") else None

    def translate(self, lines: Sequence[str]) -> list[str]:
        """A raw line for each raw line."""
        if not lines:
            return []
        source = self._open(self._parts["source"]).read(lines)
        done: dict[object, Any] = {}
        if self._system != "selection":
            return list(self._run_chain(self._system, source, done).lines)
        candidates = {name: self._run_chain(name, source, done) for name in self._parts["systems"]}
        return list(self._open(self._parts["selector"]).choose(candidates)[0].lines)

    def last_link(self, kind: str) -> dict[str, Any] | None:
        """The arguments of the system's last link, if it is of this kind."""
        links = self._parts["systems"].get(self._system)
        return self._open(links[-1]["link"]["arguments"]) if links and links[-1]["link"]["$part"] == kind else None

    def _run_chain(self, system: str, source: Text, done: dict[object, Any]) -> Text:
        links = [{role: self._open(part) for role, part in link.items()} for link in self._parts["systems"][system]]
        runner = Runner(self._open(self._parts["source"]), self._open(self._parts["target"]))
        output = runner.run(links, source, done)
        return runner.with_terms(links, self._glossary, source, output) if self._glossary else output

    def _open_glossary(self, paths: Sequence[Path]) -> "Glossary":
        from pipeline.experiment.dictionaries import inflections
        from pipeline.glossary.terms import Glossary, entries_of

        source, target = (self._open(self._parts[side]) for side in ("source", "target"))
        pair, stored = (source.code, target.code), self._open(self._parts.get("glossary"))
        glossary = Glossary.load(stored) if stored else Glossary([], pair, inflections(pair[0]), source.pretokenized)
        return glossary.extended(entries_of(paths, pair))

    def _open(self, part: dict[str, Any] | None) -> Any:
        key = json.dumps(part)
        if key not in self._opened:
            self._opened[key] = realise(part, self._entry, self._workdir / "logs" / "translate.log")
        return self._opened[key]

    def _entry(self, name: str) -> Path:
        entry = self._cache.read(name)
        if not entry or entry.digest != self._model["entries"][name]:
            raise InputError(f"{self._cache.folder / name} is missing or was changed; run the experiment again")
        return self._cache.folder / name
