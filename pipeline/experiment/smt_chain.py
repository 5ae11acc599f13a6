"""The last link of every statistical system: a model from the chain's output so far to the target text."""

from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.experiment import backends
from pipeline.experiment.chain import Chain
from pipeline.experiment.chart_chain import with_chart
from pipeline.experiment.schema import System
from pipeline.experiment.shared_steps import Shared, check_for_decoder
from pipeline.experiment.steps import LOG, File, Part, Step
from pipeline.smt.moses.weights import lm_names
from wrappers.moses.text_model import read_ini

BEAM, PHRASE_LENGTH = 400, 7
MOSES_POP_LIMIT = 1000  # its own default
NEAR, FAR = 6, 10  # distortion limits
_VERB_FINAL = {"ja", "ko", "tr", "mn", "kk", "uz", "hi", "ur", "bn", "mr", "ta", "te", "kn", "ml", "fa", "my", "eu"}
_EMBEDDED_ONLY = {"table_limit", "phrase_scores", "class_lm", "joint_lm", "tune_for", "max_span"}
_NOT_ON_MOSES = ("tree-to-string", "multi-target")


def with_smt(chain: Chain, system: System) -> Chain:
    backend = chain.shared.backends.decoder
    if isinstance(backend, backends.Moses):
        if system.type in _NOT_ON_MOSES:
            raise InputError(f"{system.name} does not run on Moses; give it `backends: {{decoder: embedded}}`")
        if unused := _EMBEDDED_ONLY & system.model_fields_set:
            raise InputError(f"{system.name} runs on Moses, and `{min(unused)}` is a setting of the embedded engine")
        return chain.then(_moses(chain, system, backend))
    if system.type in ("hiero", *_NOT_ON_MOSES):
        if backend.ini:
            raise InputError(f"{system.name} cannot import {backend.ini}: only phrase-based models are converted")
        return with_chart(chain, system)
    return chain.then(_imported(system, backend.ini) if backend.ini else _embedded(chain, system))


def _distortion_limit(shared: Shared, system: System) -> int:
    """Source that keeps its order needs long jumps if only one of the languages puts its verbs last."""
    if system.distortion_limit is not None:
        return system.distortion_limit
    source, target = shared.experiment.pair
    return FAR if system.type == "smt" and (source in _VERB_FINAL) != (target in _VERB_FINAL) else NEAR


def _corpus(chain: Chain, system: System) -> dict[str, Any]:
    source = chain.output("train")
    links = chain.shared.links(source, system.name if chain.links else "")
    return {"source": source, "train": chain.shared.corpora.train, "links": links}


def _embedded(chain: Chain, system: System) -> Part:
    shared, beam = chain.shared, system.beam or BEAM
    training = _corpus(chain, system) | {
        "longest": system.max_phrase_length or PHRASE_LENGTH,
        "limit": system.table_limit,
        "as_moses": system.phrase_scores == "moses",
        "joint_lm": system.joint_lm,
    }
    search = {
        "table": Step("Train", "pipeline.stages.train_phrase:train", training, system.name),
        "lms": shared.decoder_lms(system),
        "distortion_limit": _distortion_limit(shared, system),
    }
    arguments = {"search": search, "beam": beam, "dev": chain.output("dev"), "tuning": shared.tuning(system)}
    tuning = shared.kept(Step("Tune", "pipeline.stages.tune_phrase:tune", arguments, system.name))
    return Part("phrase", search | {"beam": beam, "tuning": tuning})


def _imported(system: System, ini: Path) -> Part:
    model, lms = read_ini(ini), {}
    for name, path in zip(lm_names(len(model.language_models)), model.language_models, strict=True):
        check_for_decoder(path)
        lms[name] = Step("TrainLM", "pipeline.stages.import_moses:language_model", {"path": File(path)}, system.name)
    arguments = {
        "phrases": File(model.phrases),
        "reordering": model.reordering and File(model.reordering),
        "lms": lms,
        "weights": model.weights,
        "limit": model.table_limit,
    }
    table = Step("Train", "pipeline.stages.import_moses:tables", arguments, system.name)
    limit = model.distortion_limit if system.distortion_limit is None else system.distortion_limit
    beam = system.beam or BEAM
    return Part("phrase", {"table": table, "lms": lms, "distortion_limit": limit, "beam": beam, "tuning": table})


def _moses(chain: Chain, system: System, backend: backends.Moses) -> Part:
    shared, outside = chain.shared, {"home": backend.home, "log": LOG}
    tool = shared.tool(backend)
    if backend.ini:
        return Part("moses-ini", outside | {"ini": backend.ini, "decoder": backend.name}, tool)
    tuning = {"dev": chain.output("dev"), "references": shared.corpora.dev_references}
    settings = {"rounds": system.tuning_rounds, "seed": system.seed}
    training = (
        _corpus(chain, system)
        | outside
        | {
            "hierarchical": system.type == "hiero",
            "max_phrase_length": system.max_phrase_length,
            "decoder": backend.name,
        }
    )
    search = outside | {
        "table": Step("Train", "pipeline.stages.train_moses:train", training, system.name, tool=tool),
        "lm": shared.lm(for_moses=True),
        "distortion_limit": _distortion_limit(shared, system),
        "beam": system.beam or MOSES_POP_LIMIT,
    }
    weights = Step("Tune", "pipeline.stages.train_moses:tune", search | tuning | settings, system.name, tool=tool)
    return Part("moses", search | {"tuning": shared.kept(weights)}, tool)
