"""The first link of `preorder-smt`."""

from dataclasses import replace

from pipeline.errors import InputError
from pipeline.experiment.chain import Chain
from pipeline.experiment.schema import Experiment, System
from pipeline.experiment.shards import Portion, by_shards
from pipeline.experiment.shared_steps import parse_step
from pipeline.experiment.steps import Part, Step
from pipeline.preorder.rules import RuleSet, load_rules
from pipeline.shipped_data import shipped_folder

ORDER_LM_ORDER = 5


def reorder_rules(experiment: Experiment) -> RuleSet:
    return load_rules([*shipped_folder("rules", *experiment.pair), *experiment.rules], "preorder")


def with_preordering(chain: Chain, system: System, rules: RuleSet) -> Chain:
    """Training pairs take the order that their links favour; the order LM learns from those, and ranks the others."""
    shared, train = chain.shared, chain.shared.corpora.train
    if not len(rules):
        pair = "-".join(shared.experiment.pair)
        raise InputError(f"{system.name} needs reorder rules, and there are none for {pair}; name some under `rules`")
    parser, described = shared.parser(), rules.to_json()

    def orders(portion: Portion) -> Step:
        given = {"source": portion.text, "parses": parse_step(parser, portion), "only_best": system.rerank == "first"}
        return portion.step(
            "Preorder", "pipeline.stages.preorder:orders", {"rules": described} | given, detail="orders"
        )

    arguments = {
        "rules": described,
        "train": train,
        "orders": by_shards(shared.corpora, "train", orders),
        "parses": shared.parses(parser, "train"),
        "links": shared.links(train),
        "rerank": system.rerank,
    }
    step = Step("Preorder", "pipeline.stages.preorder:training_corpus", arguments, system.name, "train")
    reordered = shared.corpora.earlier.given_to(step)
    lm_arguments = {"texts": [(reordered, "text")], "order": ORDER_LM_ORDER}
    lm = Step("TrainLM", "pipeline.stages.train_lm:embedded", lm_arguments, system.name)
    chain = chain.then(Part("preorder", {"rules": reordered, "lm": lm, "rerank": system.rerank}), parser, "Preorder")
    return replace(chain, train=reordered)
