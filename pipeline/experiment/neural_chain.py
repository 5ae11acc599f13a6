"""The one link of `nmt` and of `neural-combination`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.util import find_spec
from itertools import cycle
from typing import Any

from pipeline.errors import InputError
from pipeline.experiment import backends
from pipeline.experiment.chain import Chain
from pipeline.experiment.corpora import OTHER_HALF
from pipeline.experiment.schema import System
from pipeline.experiment.shared_steps import Shared
from pipeline.experiment.steps import Part, Step

DROPOUT = 0.2
BEAMS = {"nmt": 5, "gru": 5, "reviser": 12}
UNITS_SEEN = {"nmt": 8_000_000, "gru": 3_000_000, "reviser": 2_000_000}  # of the target, where no epochs are given
HALF_BEAM = 100  # of a statistical system that translates half the corpus
Texts = list[tuple[Step, Step]]  # train and dev, for each text that a network reads
MakeChain = Callable[[System, Shared], Chain]


def _network(
    chain: Chain, system: System, texts: Texts, kind: str, shape: dict[str, Any], starts: Sequence[Step] = ()
) -> dict[str, Any]:
    """`starts` are the networks that the members start from, in turn."""
    if not (find_spec("torch") and find_spec("sentencepiece")):
        raise InputError(f"{system.name} needs the neural extra; in a checkout, run: pip install '.[neural]'")
    (train, dev), corpora, function = zip(*texts, strict=True), chain.shared.corpora, "pipeline.stages.train_neural"
    units = Step("Train", f"{function}:vocabulary", {"train": corpora.train}, system.name, detail="vocabulary")
    arguments = {
        "units": units,
        "train": [*((text, "text") for text in (corpora.train, *train)), (corpora.train, "target")],
        "dev": [(text, "text") for text in (corpora.source["dev"], *dev, corpora.dev_references)],
        "shape": {"width": system.width, "dropout": DROPOUT} | shape,
        "epochs": system.epochs,
        "units_seen": int(UNITS_SEEN[kind] * corpora.share),
    }
    members = [
        Step(
            "Train",
            f"{function}:member",
            arguments | {"seed": system.seed + number, "nmt": start},
            system.name,
            detail=f"{number + 1}" * bool(number),
            resumes=True,
        )
        for number, start in zip(range(system.ensemble), cycle(starts or [None]), strict=False)
    ]
    return {"units": units, "members": members, "beam": system.beam or BEAMS[kind]}


def _nmt(chain: Chain, system: System) -> dict[str, Any]:
    source = chain.shared.corpora.source
    return _network(chain, system, [(source["train"], source["dev"])], "nmt", {})


def with_nmt(chain: Chain, system: System) -> Chain:
    return chain.then(Part("neural", _nmt(chain, system)))


def _simulated(shared: Shared, system: System, whole: Chain, make: MakeChain) -> Step:
    """The system's translation of the training source, as it would be of new text."""
    if system.type == "rbmt" and not isinstance(whole.shared.backends.rbmt, backends.EmbeddedRBMT):
        return whole.output("train")  # an outside engine has not learnt from it
    translations, beam = [], system.beam or (None if system.type == "nmt" else HALF_BEAM)
    for number in 1, 0:
        own = system.model_copy(update={"name": f"{system.name}-of-half-{number + 1}", "beam": beam})
        translations.append(make(own, replace(shared, corpora=shared.corpora.half(number))).output(OTHER_HALF))
    arguments = {"train": shared.corpora.train, "translations": translations}
    return Step("Translate", "pipeline.stages.halves:join", arguments, system.name, "train", detail="by halves")


def _lenders(system: System, inputs: list[System]) -> list[System]:
    """The inputs whose networks join the search. Their output is not read, which spares them the halves."""
    neural = [one for one in inputs if one.type == "nmt"]
    return neural if system.guided and system.with_source and len(neural) < len(inputs) else []


def _tuning(shared: Shared, system: System, network: dict[str, Any], outputs: list[Step]) -> Step:
    corpora = shared.corpora
    arguments = {
        "network": network,
        "with_source": system.with_source,
        "dev": corpora.source["dev"],
        "outputs": outputs,
    }
    arguments |= {"references": corpora.dev_references, "target": corpora.target_language}
    return shared.kept(Step("Tune", "pipeline.stages.tune_guidance:tune", arguments, system.name))


def with_combination(chain: Chain, system: System, make: MakeChain) -> Chain:
    """An input is one of the experiment's systems, or a type of system with its defaults."""
    shared, source = chain.shared, chain.shared.corpora.source
    listed = {one.name: one for one in shared.experiment.systems or []}
    inputs = [listed.get(name) or System.model_validate(name) for name in system.inputs]
    lenders = _lenders(system, inputs)
    lent = [member for one in lenders for member in _nmt(chain, one)["members"]]
    inputs = [one for one in inputs if one not in lenders]
    chains = [make(one, shared) for one in inputs]
    texts = [(source["train"], source["dev"])] * system.with_source
    texts += [(_simulated(shared, one, own, make), own.output("dev")) for one, own in zip(inputs, chains, strict=True)]
    if lenders and system.revises and system.copies:
        if "width" in system.model_fields_set and system.width != lenders[0].width:
            raise InputError(
                f"{system.name} starts from the network of {lenders[0].name}, whose width is {lenders[0].width}; "
                "remove its own `width`, or set `revises: false`"
            )
        shape = {"outputs": len(inputs), "width": lenders[0].width}
        network = _network(chain, system, texts, "reviser", shape, lent[: lenders[0].ensemble])
    else:
        network = _network(chain, system, texts, "gru", {"inputs": len(texts), "copies": system.copies})
    network["lent"] = lent
    arguments = {"inputs": [one.links for one in chains], "with_source": system.with_source, "guided": system.guided}
    if system.guided:
        arguments["tuning"] = _tuning(shared, system, network, [one.output("dev") for one in chains])
    return chain.then(Part("neural-combination", network | arguments))
