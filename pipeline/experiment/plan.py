"""All the steps of an experiment. Every key is known before anything runs."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pipeline.errors import InputError, unknown
from pipeline.experiment.chain import Chain
from pipeline.experiment.corpora import Corpora
from pipeline.experiment.dictionaries import glossary_step
from pipeline.experiment.neural_chain import with_combination, with_nmt
from pipeline.experiment.preorder_chain import reorder_rules, with_preordering
from pipeline.experiment.rbmt_chain import has_rbmt, term_corpus, with_rbmt
from pipeline.experiment.read import read_experiment
from pipeline.experiment.schema import NEURAL, System
from pipeline.experiment.shared_steps import Shared
from pipeline.experiment.smt_chain import with_smt
from pipeline.experiment.steps import Part, Step, with_ancestors
from pipeline.shipped_data import shipped_folder
from pipeline.workdir import SELECTION


def _last_link(chain: Chain) -> Part:
    link = chain.links[-1]["link"]
    assert link is not None
    return link


class Plan:
    def __init__(self, path: Path) -> None:
        experiment, self.document, folder, earlier = read_experiment(path)
        self.experiment, self.folder, self.corpora = experiment, folder, Corpora(experiment, folder, earlier)
        self._shared = Shared(experiment, folder, self.corpora, experiment.backends)
        self.rules = reorder_rules(experiment)
        self.left_out: dict[str, str] = {}  # default systems, with the reason
        self.chains = {
            system.name: self._chain(system, self._shared) for system in experiment.systems or self._default_systems()
        }
        if experiment.dictionaries and not shipped_folder("dictionaries", *experiment.pair):
            pair = "-".join(experiment.pair)
            raise InputError(f"{path}: `dictionaries` serve the embedded RBMT engine, and there is none for {pair}")
        lms = [name for chain in self.chains.values() for name in _last_link(chain).arguments.get("lms", [])]
        if experiment.language_models and not any(name.startswith("lm:") for name in lms):
            raise InputError(f"{path}: `language_models` serve systems that the embedded engine trains; there is none")
        splits = ["dev", *experiment.test_sets]
        self.scoring = [experiment.pair[1], experiment.pretokenized, experiment.scoring == "wat"]
        self.glossary = glossary_step(experiment)
        # By split, then by system.
        self.outputs = {split: {name: self._output(name, split) for name in self.chains} for split in splits}
        self.selector = self._selector()
        for split, outputs in self.outputs.items():
            arguments = {
                "selector": self.selector,
                "source": self.corpora.source[split],
                "candidates": dict(outputs),
                "glossary": self.glossary,
            }
            outputs[SELECTION] = Step("Select", "pipeline.stages.select:select", arguments, SELECTION, split)
        self.seconds = {name: chain.second for name, chain in self.chains.items() if chain.second}
        self.scores = {
            split: {name: self._evaluate(name, split) for name in outputs if split in self.corpora.target_files}
            for split, outputs in self.outputs.items()
        }
        self.analyses = {split: self._analysis(split) for split in experiment.test_sets}

    def final_steps(self, system: str = "") -> list[Step]:
        tables = [*self.outputs.values(), *self.scores.values()]
        tables += [
            {name: chain.output(split)} for name, chain in self.seconds.items() for split in self.experiment.test_sets
        ]
        steps = [step for table in tables for name, step in table.items() if system in ("", name)]
        return steps if system else [*steps, *self.analyses.values()]

    def steps_of(self, stage: str, system: str = "", split: str = "") -> list[Step]:
        """A system's own steps of a stage, or if it has none, those that it shares with others."""
        if system and system not in self.outputs["dev"]:
            raise InputError(unknown("system", system, self.outputs["dev"]))
        if split and split not in self.corpora.source:
            raise InputError(unknown("split", split, self.corpora.source))
        steps = [step for step in with_ancestors(self.final_steps(system)) if step.stage == stage]
        if split and any(step.split for step in steps):
            steps = [step for step in steps if step.split == split]
        if not steps:
            raise InputError(f"this experiment has no step '{' '.join(filter(None, [stage, system, split]))}'")
        return [step for step in steps if system and step.system == system] or steps

    def aligned_parses(self) -> list[Step]:
        """The training corpus, its parses and its links, whatever the systems. No rule has a say in them."""
        shared, train = self._shared, self.corpora.train
        return [train, shared.parses(shared.parser(improved=False), "train"), shared.links(train)]

    def term_corpus(self) -> tuple[Step, Step | None, Step]:
        return term_corpus(self._shared)

    def model(self) -> dict[str, Any]:
        """The parts that translate new text."""
        return {
            "source": self.corpora.source_language,
            "target": self.corpora.target_language,
            "systems": {name: chain.links for name, chain in self.chains.items()},
            "seconds": {name: {"target": chain.target, "links": chain.links} for name, chain in self.seconds.items()},
            "selector": self.selector,
            "glossary": self.glossary,
        }

    def _default_systems(self) -> list[System]:
        pair = "-".join(self.experiment.pair)
        if not has_rbmt(self._shared):
            self.left_out |= dict.fromkeys(["rbmt", "spe"], f"there is no RBMT engine for {pair}")
        if not len(self.rules):
            self.left_out["preorder-smt"] = f"there are no reorder rules for {pair}"
        third = "smt" if "preorder-smt" in self.left_out else "preorder-smt"
        return [System.model_validate(name) for name in ("rbmt", "spe", third) if name not in self.left_out]

    def _chain(self, system: System, shared: Shared) -> Chain:
        own = {job: getattr(system.backends, job) for job in system.backends.model_fields_set}
        shared = replace(shared, backends=self.experiment.backends.model_copy(update=own))
        if system.type in ("rbmt", "spe"):
            chain = with_rbmt(Chain.start(shared, system.name if system.type == "rbmt" else "rbmt"))
            return chain if system.type == "rbmt" else with_smt(replace(chain, system=system.name), system)
        chain = Chain.start(shared, system.name)
        if system.type in NEURAL:
            return with_nmt(chain, system) if system.type == "nmt" else with_combination(chain, system, self._chain)
        return with_smt(with_preordering(chain, system, self.rules) if system.type == "preorder-smt" else chain, system)

    def _output(self, system: str, split: str) -> Step:
        chain, corpora = self.chains[system], self.corpora
        if not self.glossary:
            return chain.output(split)
        if any(link["link"] and link["link"].kind == "files" for link in chain.links):
            raise InputError(f"a glossary has lines translated again, which {system} cannot do through files")
        arguments = {"glossary": self.glossary, "links": chain.links, "source": corpora.source[split]}
        more = {"languages": [corpora.source_language, corpora.target_language], "output": chain.output(split)}
        return Step(
            "Translate", "pipeline.stages.glossary:use_terms", arguments | more, system, split, detail="with terms"
        )

    def _selection_method(self) -> str:
        """A trie or quantised model is one that only the kenlm module reads."""
        if not self.experiment.selection:
            try:
                self._shared.lm(for_decoder=True)
            except InputError:
                return "tuned"
        return self.experiment.selection or "rerank"

    def _selector(self) -> Part:
        if len(self.chains) == 1:
            return Part("selector", {"lm": None, "tuning": None})
        shared, method, target = self._shared, self._selection_method(), self.corpora.target_language
        dev = {"candidates": dict(self.outputs["dev"]), "references": self.corpora.dev_references, "target": target}
        if method != "rerank":
            tuning = shared.kept(Step("Tune", "pipeline.stages.select:tune", dev | {"lm": shared.lm()}, SELECTION))
            return Part("selector", {"lm": shared.lm(), "tuning": tuning if method == "tuned" else None})
        models = {
            "lms": {"lm": shared.lm(for_decoder=True), "class_lm": shared.class_lm()},
            "word_pairs": self._word_pairs(),
        }
        arguments = models | dev | {"source": self.corpora.source["dev"]}
        tuning = shared.kept(Step("Tune", "pipeline.stages.tune_rerank:tune", arguments, SELECTION))
        return Part("reranking-selector", models | {"target": target, "tuning": tuning})

    def _word_pairs(self) -> Step:
        """No text is aligned for this alone."""
        links, outputs = self._shared.links(self.corpora.train), [chain.output("dev") for chain in self.chains.values()]
        is_made = links.name in {step.name for step in with_ancestors(outputs)} or self.corpora.earlier.entry(links)
        arguments = {"train": self.corpora.train, "links": links if is_made else None}
        return Step("Train", "pipeline.stages.word_pairs:count", arguments, SELECTION, detail="word pairs")

    def _analysis(self, split: str) -> Step:
        parsers = [link["parser"] for chain in self.chains.values() for link in chain.links if link["parser"]]
        arguments = {
            "source": self.corpora.source[split],
            "references": self.corpora.target_files.get(split),
            "outputs": self.outputs[split],
            "word_pairs": self._word_pairs(),
            "parses": self._shared.parses(parsers[0], split) if parsers else None,
            "scoring": self.scoring,
        }
        return Step("Evaluate", "pipeline.stages.analyse:analyse", arguments, SELECTION, split, detail="report")

    def _evaluate(self, system: str, split: str) -> Step:
        arguments = {
            "translation": self.outputs[split][system],
            "references": self.corpora.target_files[split],
            "scoring": self.scoring,
            "terms": self.glossary and (self.glossary, self.corpora.source[split]),
        }
        check = partial(self.corpora.check, split)
        return Step("Evaluate", "pipeline.stages.evaluate:evaluate", arguments, system, split, check=check)
