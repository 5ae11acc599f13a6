"""For each preordering system of an experiment: its parser's speed on dev, and Kendall's tau of its orders there."""

import argparse
import os
from pathlib import Path
from typing import Any

from timing import measure

from pipeline.arrays import Rows
from pipeline.experiment.preorder_chain import reorder_rules
from pipeline.experiment.steps import describe
from pipeline.lm.query import LanguageModel
from pipeline.parts import realise
from pipeline.preorder.measure import measure_orders
from pipeline.smt.align.aligner import align
from pipeline.tasks.run import Run
from pipeline.text.pieces import load_sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("--workdir", type=Path, default=Path("work"))
    arguments = parser.parse_args()
    for stage in "Segment", "Preorder":
        measure("luigi", "--module", "pipeline", stage, "--config", arguments.config, "--workdir", arguments.workdir)
    run = Run(arguments.config, arguments.workdir.resolve())
    corpora = run.plan.corpora

    def opened(value: Any) -> Any:
        return realise(describe(value), run.cache.folder.joinpath, run.workdir / "logs" / "benchmark.log")

    dev, train = load_sentences(opened(corpora.source["dev"])), opened(corpora.train)
    targets = load_sentences(opened(corpora.dev_references)) + load_sentences(train, "target")
    links = align(dev + load_sentences(train), targets)
    links = Rows(links.values[: links.offsets[len(dev)]], links.offsets[: len(dev) + 1])
    for name, chain in run.plan.chains.items():
        if chain.links[0]["link"].kind == "preorder":
            parse = opened(chain.links[0]["parser"])
            parse(dev[:1])  # loads the kernels, or the library
            started = sum(os.times()[:4])  # with that of outside programs
            forest = parse(dev)
            speed = len(dev) / (sum(os.times()[:4]) - started)
            order_lm = LanguageModel(opened(chain.links[0]["link"].arguments["lm"]) / "lm.bin")
            taus = measure_orders(reorder_rules(run.plan.experiment), forest, dev, links, order_lm)
            print(f"{name}: {speed:.0f} lines a CPU-second; tau", *(f"{way} {tau:.3f}" for way, tau in taus.items()))


if __name__ == "__main__":
    main()
