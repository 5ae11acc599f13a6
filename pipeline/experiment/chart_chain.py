"""The one link of `hiero`, `tree-to-string` and `multi-target` on the embedded chart decoder."""

from dataclasses import replace
from typing import Any

from pipeline.experiment import backends
from pipeline.experiment.chain import Chain
from pipeline.experiment.schema import System
from pipeline.experiment.shared_steps import Shared
from pipeline.experiment.steps import Part, Step
from pipeline.experiment.tools import spacy_model

BEAM, RULE_SPAN = 400, 10


def with_chart(chain: Chain, system: System) -> Chain:
    shared, corpora = chain.shared, chain.shared.corpora
    parser = shared.parser() if system.type == "tree-to-string" else None
    trees = parser and Part("trees", {"combined": system.trees == "combined", "governors": _governors(shared, system)})
    targets, lms = [(corpora.train, shared.links(corpora.train))], shared.decoder_lms(system)
    if system.second:
        text, language, texts = corpora.second_target(system.second)
        targets.append((text, shared.links(corpora.train, system.name, text)))
        arguments = {"texts": texts, "order": system.second.order}
        lms["second_lm"] = Step("TrainLM", "pipeline.stages.train_lm:embedded", arguments, system.name)
    training = {
        "source": corpora.train,
        "targets": targets,
        "trees": parser and (trees, shared.parses(parser, "train")),
        "longest": system.max_phrase_length or RULE_SPAN,
        "limit": system.table_limit,
        "joint_lm": system.joint_lm,
    }
    search: dict[str, Any] = {
        "table": Step("Train", "pipeline.stages.train_chart:train", training, system.name),
        "lms": lms,
        "max_span": system.max_span,
        "trees": trees,
        "sequential": system.search == "sequential",
    }
    beam, dev = system.beam or BEAM, {"dev": corpora.source["dev"], "parses": parser and shared.parses(parser, "dev")}
    arguments = {"search": search, "beam": beam, **dev, "tuning": shared.tuning(system)}
    tuning = shared.kept(Step("Tune", "pipeline.stages.tune_chart:tune", arguments, system.name))
    search = search | {"beam": beam, "tuning": tuning}
    first = chain.then(Part("chart", search), parser)
    if not system.second:
        return first
    second = replace(chain, target=language, ending=system.second.target).then(Part("chart", search | {"target": 1}))
    return replace(first, second=second)


def _governors(shared: Shared, system: System) -> Part | None:
    backend, language = system.dependencies, shared.experiment.pair[0]
    if isinstance(backend, backends.Spacy):
        arguments = {"model": spacy_model(backend, language, shared.folder), "language": language}
        return Part("spacy-governors", arguments, shared.tool(backend))
    if isinstance(backend, backends.Stanza):
        tool = shared.tool(backends.StanzaParser(**backend.model_dump(), trees="dependency"))
        return Part("stanza-governors", backend.model_dump(exclude={"name"}) | {"language": language}, tool)
    return None
