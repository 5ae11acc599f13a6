"""The one link of `nmt` and of `neural-combination`."""

from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from pipeline.errors import InputError
from pipeline.experiment import backends
from pipeline.experiment.chain import Chain
from pipeline.experiment.corpora import OTHER_HALF
from pipeline.experiment.schema import System
from pipeline.experiment.shared_steps import Shared
from pipeline.experiment.steps import Part, Step

BEAM, DROPOUT = 5, 0.2
UNITS_SEEN = {"nmt": 8_000_000, "neural-combination": 3_000_000}  # of the target, where the epochs are not given
HALF_BEAM = 100  # of a statistical system that translates half the corpus
MakeChain = Callable[[System, Shared], Chain]


def _network(chain: Chain, system: System, train: list[Step], dev: list[Step], shape: dict[str, Any]) -> dict[str, Any]:
    """`train` and `dev` have the text of each input."""
    if not (find_spec("torch") and find_spec("sentencepiece")):
        raise InputError(f"{system.name} needs the neural extra; in a checkout, run: pip install '.[neural]'")
    corpora, function = chain.shared.corpora, "pipeline.stages.train_neural"
    units = Step("Train", f"{function}:vocabulary", {"train": corpora.train}, system.name, detail="vocabulary")
    arguments = {
        "units": units,
        "train": [*((text, "text") for text in (corpora.train, *train)), (corpora.train, "target")],
        "dev": [(text, "text") for text in (corpora.source["dev"], *dev, corpora.dev_references)],
        "shape": shape | {"width": system.width, "dropout": DROPOUT},
        "epochs": system.epochs,
        "units_seen": int(UNITS_SEEN[system.type] * corpora.share),
    }
    members = [
        Step(
            "Train",
            f"{function}:member",
            arguments | {"seed": system.seed + number},
            system.name,
            detail=f"{number + 1}" * bool(number),
            resumes=True,
        )
        for number in range(system.ensemble)
    ]
    return {"units": units, "members": members, "beam": system.beam or BEAM}


def _nmt(chain: Chain, system: System) -> dict[str, Any]:
    source = chain.shared.corpora.source
    return _network(chain, system, [source["train"]], [source["dev"]], {})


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


def with_combination(chain: Chain, system: System, make: MakeChain) -> Chain:
    """An input is one of the experiment's systems, or a type of system with its defaults."""
    shared, source = chain.shared, chain.shared.corpora.source
    listed = {one.name: one for one in shared.experiment.systems or []}
    inputs = [listed.get(name) or System.model_validate(name) for name in system.inputs]
    lenders = _lenders(system, inputs)
    lent = [member for one in lenders for member in _nmt(chain, one)["members"]]
    inputs = [one for one in inputs if one not in lenders]
    chains = [make(one, shared) for one in inputs]
    train = [source["train"], *(_simulated(shared, *own, make) for own in zip(inputs, chains, strict=True))]
    dev, read = [source["dev"], *(one.output("dev") for one in chains)], slice(not system.with_source, None)
    network = _network(chain, system, train[read], dev[read], {"inputs": len(train[read]), "copies": system.copies})
    arguments = {"inputs": [one.links for one in chains], "with_source": system.with_source}
    arguments |= {"guided": system.guided, "lent": lent}
    return chain.then(Part("neural-combination", network | arguments))
