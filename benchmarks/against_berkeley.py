"""Our parser beside the Berkeley parser, both trained on the same trees with the split cycles that suit dev best.

Each parses with one thread, as a command, so times include start-up.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from nltk import Tree

from pipeline.syntax.accuracy import bracket_accuracy
from pipeline.syntax.brackets import tag_nodes
from pipeline.syntax.treebank import prepare_treebanks
from pipeline.text.lines import write_lines

CYCLES = (3, 4, 5)
ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-"})
HYBRIDMT = Path(sys.executable).with_name("hybridmt")

Command = Callable[[int, int], list[object]]  # from cycles and k


def run(command: list[object], given: Path | None = None) -> tuple[str, float]:
    """Its output, and its CPU-seconds."""
    before, environment = sum(os.times()[2:4]), os.environ | {"HYBRIDMT_THREADS": "1"}
    text = given.read_bytes() if given else b""
    done = subprocess.run(list(map(str, command)), input=text, capture_output=True, check=True, env=environment)
    return done.stdout.decode(), sum(os.times()[2:4]) - before


def f1(output: str, gold: list[Tree]) -> float:
    parses = [None if line.startswith("(())") else Tree.fromstring(line) for line in output.splitlines()]
    for parse in filter(None, parses):
        parse.set_label("ROOT")
    return bracket_accuracy(zip(gold, parses, strict=True)).f1


def report(name: str, command: Command, folder: Path, gold: dict[str, list[Tree]]) -> tuple[float, float]:
    on_dev = {cycles: f1(run(command(cycles, 1), folder / "dev.txt")[0], gold["dev"]) for cycles in CYCLES}
    best = max(CYCLES, key=on_dev.__getitem__)
    (output, one), (_, hundred) = (run(command(best, kbest), folder / "test.txt") for kbest in (1, 100))
    print(f"{name}: dev F1", *(f"{score:.2f} with {cycles} cycles;" for cycles, score in on_dev.items()), end=" ")
    print(f"test F1 {f1(output, gold['test']):.2f}; CPU-seconds: 1-best {one:.1f}, 100-best {hundred:.1f}", flush=True)
    return one, hundred


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jar", type=Path)
    parser.add_argument("--treebank", type=Path, default=Path("../shared/data/treebanks/en-craft"))
    parser.add_argument("--trees", type=int, nargs=3, default=[5000, 400, 800], metavar=("TRAIN", "DEV", "TEST"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, gold = Path(name), {}
        for split, size in zip(("train", "dev", "test"), arguments.trees, strict=True):
            trees = prepare_treebanks([arguments.treebank / f"{split}.ptb.gz"], "en")
            trees = [tree for tree in trees if len(tree.leaves()) <= 100]
            gold[split] = trees[:: max(len(trees) // size, 1)][:size]
            for node in (node for tree in gold[split] for node in tag_nodes(tree)):
                node[0] = "_".join(node[0].split())  # a quantity holds a space
            write_lines(folder / f"{split}.txt", (" ".join(tree.leaves()) for tree in gold[split]))
        for node in (node for tree in gold["train"] for node in tag_nodes(tree)):
            node[0] = node[0].translate(ESCAPES)
        write_lines(treebank := folder / "train.ptb", (tree.pformat(margin=10**6) for tree in gold["train"]))

        def ours(cycles: int, kbest: int) -> list[object]:
            return [HYBRIDMT, "parse", "--pretokenized", "--grammar", folder / f"{cycles}.npz", "--kbest", kbest]

        def berkeley(cycles: int, kbest: int) -> list[object]:
            return ["java", "-jar", arguments.jar, "-gr", folder / f"gr_{cycles}_smoothing.gr", "-kbest", kbest]

        for cycles in CYCLES:
            options = "--pretokenized", "--cycles", cycles, "--output", folder / f"{cycles}.npz"
            seconds = run([HYBRIDMT, "train-grammar", treebank, *options])[1]
        print(f"hybridmt trains {CYCLES[-1]} cycles in {seconds:.0f} CPU-seconds")
        own = report("hybridmt", ours, folder, gold)
        trainer = ["java", "-cp", arguments.jar, "edu.berkeley.nlp.PCFGLA.GrammarTrainer", "-treebank", "SINGLEFILE"]
        seconds = run([*trainer, "-path", treebank, "-out", folder / "gr", "-SMcycles", CYCLES[-1]])[1]
        print(f"Berkeley trains {CYCLES[-1]} cycles in {seconds:.0f} CPU-seconds")
        for text in folder.glob("*.txt"):
            text.write_text(text.read_text(encoding="utf-8").translate(ESCAPES), encoding="utf-8")
        theirs = report("Berkeley", berkeley, folder, gold)
        print(f"hybridmt is {theirs[0] / own[0]:.1f} times as fast at 1-best, {theirs[1] / own[1]:.1f} at 100-best")


if __name__ == "__main__":
    main()
