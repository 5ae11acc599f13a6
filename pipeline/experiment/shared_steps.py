"""The steps that systems share: parsing, alignment and language models, each by the backend that was chosen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.experiment import backends
from pipeline.experiment.backends import Backend, Backends, EmbeddedParser
from pipeline.experiment.corpora import Corpora
from pipeline.experiment.schema import Experiment, System
from pipeline.experiment.shards import Portion, by_shards
from pipeline.experiment.steps import LOG, File, Part, Step
from pipeline.experiment.tools import find_tool, spacy_model
from pipeline.parts import find
from pipeline.preorder.rules import load_rules
from pipeline.shipped_data import shipped_folder, shipped_grammar
from wrappers.tool import Tool

_IMPROVING_ROUNDS = {("zh", "ja"): 2}  # where improving the grammar pays for its time


@dataclass(frozen=True)
class Shared:
    experiment: Experiment
    folder: Path  # that of the experiment file
    corpora: Corpora
    backends: Backends

    def tool(self, backend: Backend) -> Tool | None:
        return find_tool(backend, self.experiment.pair[0], self.folder)

    def parser(self, improved: bool = True) -> Part:
        backend, language = self.backends.parser, self.experiment.pair[0]
        tool, arguments = self.tool(backend), backend.model_dump(exclude={"name"})
        match backend:
            case backends.EmbeddedParser():
                return self._embedded_parser(backend, improved)
            case backends.Berkeley():
                arguments |= {"grammar": _keep(backend.grammar, "grammar.gr"), "language": language, "log": LOG}
                return Part("berkeley-parser", arguments, tool)
            case backends.StanzaParser():
                return Part("stanza-parser", arguments | {"language": language}, tool)
            case backends.Spacy():
                model = spacy_model(backend, language, self.folder)
                return Part("spacy-parser", {"model": model, "language": language}, tool)
        name = backend.path.name
        arguments = {"trees": _keep(backend.path, name), "name": name, "format": backend.name, "language": language}
        return Part("file-parser", arguments)

    def _embedded_parser(self, backend: EmbeddedParser, improved: bool) -> Part:
        pair = self.experiment.pair
        if not (path := backend.grammar or shipped_grammar(pair[0])):
            if pair[0] == "ja" and not backend.improve:
                return Part("chunk-parser", {})
            raise InputError(
                f"no grammar is shipped for '{pair[0]}'. Train one with `hybridmt train-grammar` and name it, "
                "as in `backends: {parser: {grammar: FILE}}`, or choose another parser"
            )
        grammar = _keep(path, "grammar.npz", "pipeline.syntax.grammar:load_counts" if backend.grammar else "")
        if improved and (rounds := _IMPROVING_ROUNDS.get(pair, 0) if backend.improve is None else backend.improve):
            # The user's rules count only where none are shipped, so that editing them does not cost a new grammar.
            rules = load_rules(shipped_folder("rules", *pair) or self.experiment.rules, "preorder")
            train = self.corpora.train
            arguments = {"grammar": grammar, "rules": rules.to_json(), "train": train, "links": self.links(train)}
            arguments |= {"rounds": rounds, "japanese": pair[1] == "ja"}
            step = Step("Parse", "pipeline.stages.improve_grammar:improve_grammar", arguments, detail="improved")
            grammar = self.kept(step)
        return Part("embedded-parser", {"grammar": grammar, "kbest": backend.kbest, "max_length": backend.max_length})

    def parses(self, parser: Part, split: str) -> Step:
        """Of the whole split. It may have only the best ones."""
        return by_shards(self.corpora, split, partial(parse_step, parser))

    def kept(self, step: Step) -> Step:
        """For a step whose result an update takes over."""
        return self.corpora.earlier.kept(step)

    def links(self, source: Step, system: str = "", target: Step | None = None) -> Step:
        """A user's links are those of the corpus as it stands, so any other text gets the embedded aligner."""
        backend, train = self.backends.aligner, target or self.corpora.train
        function, arguments, check = "embedded", dict[str, Any](source=source, train=train), None
        if isinstance(backend, backends.UserFile) and source is train:
            function, arguments = "from_file", {"train": train, "path": File(backend.path)}
            check = _checker("pipeline.smt.align.links:read_links", backend.path)
        elif isinstance(backend, backends.FastAlign | backends.Eflomal):
            function, arguments = "outside", arguments | {"folder": None, **backend.model_dump(), "log": LOG}
        stage = f"pipeline.stages.align:{function}"
        step = Step("Align", stage, arguments, system, "train", self.tool(backend), check=check)
        if function != "embedded":
            return step
        return self.corpora.earlier.continued(step, "pipeline.stages.align_update:additions", source, train)

    def lm(self, for_moses: bool = False, for_decoder: bool = False) -> Step:
        backend = self.backends.lm
        if isinstance(backend, backends.UserFile):
            return _ready_lm(backend.path, for_decoder)
        arguments = {"texts": self.corpora.target_texts, "for_moses": for_moses, **backend.model_dump(exclude={"name"})}
        function = "embedded"
        if isinstance(backend, backends.LSH):
            if for_moses:
                raise InputError("Moses cannot read the LSH language model; give its system `backends: {lm: embedded}`")
            arguments["lossy"] = True
        if isinstance(backend, backends.KenLM):
            function, arguments = "with_kenlm", arguments | {"log": LOG}
        detail = "for Moses" if for_moses else ""
        return Step(
            "TrainLM", f"pipeline.stages.train_lm:{function}", arguments, tool=self.tool(backend), detail=detail
        )

    def class_lm(self) -> Step:
        texts = {"texts": self.corpora.target_texts}
        return Step("TrainLM", "pipeline.stages.train_lm:of_classes", texts, detail="of classes")

    def tuning(self, system: System) -> dict[str, Any]:
        """What tuning takes for any embedded decoder."""
        settings = {"rounds": system.tuning_rounds, "seed": system.seed, "metric": system.tune_for}
        return {"references": self.corpora.dev_references, "target": self.corpora.target_language, **settings}

    def decoder_lms(self, system: System) -> dict[str, Step]:
        """By the names of their features."""
        steps = {"lm": self.lm(for_decoder=True)}
        for name, lm in self.experiment.language_models.items():
            arguments = {"texts": self.corpora.monolingual(lm.text), "order": lm.order, "prune": lm.prune}
            trained = Step("TrainLM", "pipeline.stages.train_lm:embedded", arguments, detail=name)
            steps[f"lm:{name}"] = _ready_lm(lm.model, for_decoder=True) if lm.model else trained
        if system.class_lm:
            steps["class_lm"] = self.class_lm()
        return steps


def parse_step(parser: Part, portion: Portion) -> Step:
    return portion.step("Parse", "pipeline.stages.parse:parse", {"parser": parser, "source": portion.text})


def _checker(reader: str, path: Path) -> Callable[[], object]:
    """`reader` names a function that refuses a bad file. It is found late, so that planning need not load NumPy."""
    return lambda: find(reader)(path)


def check_for_decoder(path: Path) -> None:
    _checker("pipeline.lm.probing:check_for_decoder", path)()


def _ready_lm(path: Path, for_decoder: bool) -> Step:
    if for_decoder:
        check_for_decoder(path)
    check = _checker("pipeline.lm.arpa:check_header", path)
    return Step("TrainLM", "pipeline.stages.train_lm:from_file", {"path": File(path)}, check=check)


def _keep(path: Path, name: str, reader: str = "") -> Step:
    arguments, check = {"path": File(path), "name": name}, _checker(reader, path) if reader else None
    return Step("Parse", "pipeline.stages.keep:keep", arguments, detail=name, check=check)
