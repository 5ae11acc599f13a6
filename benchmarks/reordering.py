"""For each preordering system of an experiment: its parser's speed on dev, and Kendall's tau of its orders there."""

import argparse
import os
from pathlib import Path
from typing import Any

import numpy as np
from btg import btg_orders
from timing import measure

from pipeline.arrays import Rows, load_arrays
from pipeline.experiment.steps import describe
from pipeline.lm.query import LanguageModel
from pipeline.parts import realise
from pipeline.preorder.apply import best_orders
from pipeline.preorder.measure import measure_orders
from pipeline.preorder.oracle import kendall_taus, mean_tau, target_places
from pipeline.smt.align.aligner import align
from pipeline.smt.align.links import read_links
from pipeline.syntax.forest import Forest
from pipeline.tasks.build import make_steps
from pipeline.tasks.run import Run
from pipeline.text.pieces import load_sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("--workdir", type=Path, default=Path("work"))
    parser.add_argument("--btg", type=Path, help="the folder of the programs of google/topdown-btg-preordering")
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
            parts = opened(chain.links[0]["link"].arguments)
            weights = np.load(parts["rules"] / "precedence.npy") if parts["rerank"] == "trained" else None
            taus = measure_orders(run.plan.rules, forest, dev, links, LanguageModel(parts["lm"] / "lm.bin"), weights)
            print(f"{name}: {speed:.0f} lines a CPU-second; tau", *(f"{way} {tau:.3f}" for way, tau in taus.items()))
    if arguments.btg:
        _, parses, train_links = steps = run.plan.aligned_parses()
        assert make_steps(run, steps)
        training = (load_sentences(train), load_arrays(opened(parses), Forest)), load_sentences(train, "target")
        new = dev, opened(parses.arguments["parser"])(dev)
        orders = btg_orders(
            arguments.btg, run.workdir / "btg", *training, read_links(opened(train_links) / "links.txt"), new
        )
        places = target_places(links, dev)
        for start, order in zip(places.offsets, best_orders(run.plan.rules, new[1], dev), strict=False):
            dropped = np.setdiff1d(np.arange(order.max(initial=0)), order)
            places.values[start + dropped] = np.nan  # as for us, tokens that the rules drop do not count
        print(f"BTG: tau {mean_tau(kendall_taus(orders, places)):.3f}")


if __name__ == "__main__":
    main()
