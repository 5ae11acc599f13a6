"""The last link of every statistical system: a model from the chain's output so far to the target text."""

from typing import Any

from pipeline.errors import InputError
from pipeline.experiment import backends
from pipeline.experiment.chain import Chain
from pipeline.experiment.schema import System
from pipeline.experiment.steps import LOG, Part, Step

MOSES_POP_LIMIT = 1000  # its own default


def with_smt(chain: Chain, system: System) -> Chain:
    shared, corpora, backend = chain.shared, chain.shared.corpora, chain.shared.backends.decoder
    tool = shared.tool(backend)
    if isinstance(backend, backends.Moses) and backend.ini:
        arguments = {"home": backend.home, "ini": backend.ini, "decoder": backend.name, "log": LOG}
        return chain.then(Part("moses-ini", arguments, tool))
    source = chain.output["train"]
    links = shared.links(source, system.name if chain.links else "")
    training: dict[str, Any] = {"source": source, "train": corpora.train, "links": links}
    tuning = {"dev": chain.output["dev"], "references": corpora.dev_references, "rounds": system.tuning_rounds}
    search: dict[str, Any] = {"distortion_limit": system.distortion_limit, "beam": system.beam}
    if isinstance(backend, backends.Moses):
        kind, train, tune = "moses", "pipeline.stages.train_moses:train", "pipeline.stages.train_moses:tune"
        given = system.model_dump(exclude_unset=True)
        outside = {"home": backend.home, "log": LOG}
        training |= outside | {
            "hierarchical": system.type == "hiero",
            "max_phrase_length": given.get("max_phrase_length"),
        }
        training["decoder"] = backend.name
        search |= outside | {"lm": shared.lm(for_moses=True), "beam": given.get("beam", MOSES_POP_LIMIT)}
    elif system.type == "hiero":
        raise InputError(f"{system.name} runs on Moses only; choose it with `backends: {{decoder: moses2}}`")
    else:
        kind, train, tune = "phrase", "pipeline.stages.train_phrase:train", "pipeline.stages.tune_phrase:tune"
        training |= {"max_phrase_length": system.max_phrase_length, "table_limit": system.table_limit}
        tuning["target"] = corpora.target_language
        search["lm"] = shared.lm(for_decoder=True)
    search["table"] = Step("Train", train, training, system.name, tool=tool)
    weights = Step("Tune", tune, search | tuning, system.name, tool=tool)
    return chain.then(Part(kind, search | {"tuning": weights}, tool))
