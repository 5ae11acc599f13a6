"""The five-key experiment on one corpus, from an empty stage cache: scores, time and memory."""

import argparse
import tempfile
from pathlib import Path

from timing import run_all, translate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("../shared/data/pydocs/en-ja"))
    parser.add_argument("--pair", default="en-ja")
    parser.add_argument("--keep", type=Path, help="a new folder for the workdir")
    arguments = parser.parse_args()
    if arguments.keep:
        arguments.keep.mkdir(parents=True)
    data = arguments.corpus, arguments.pair
    with tempfile.TemporaryDirectory() as name:
        folder, costs = arguments.keep or Path(name), {}
        costs["RunAll"], results = run_all(folder, *data)
        costs["RunAll again"], _ = run_all(folder, *data)
        for system in results["systems"]:
            costs[f"translate --system {system}"] = translate(folder, system, *data)
        _, plain = run_all(folder, *data, systems="smt")

    print("| System | Dev BLEU | Test BLEU | chrF | RIBES | Lines chosen |\n|---|---|---|---|---|---|")
    for system in dict.fromkeys([*results["systems"], "smt"]):
        run = results if system in results["systems"] else plain
        dev, test = run["dev"]["systems"][system], run["systems"][system]
        figures = f"{dev['bleu']:.2f} | {test['bleu']:.2f} | {test['chrf']:.2f} | {test['ribes']:.3f}"
        print(f"| `{system}` | {figures} | {results['chosen'].get(system, '')} |")
    for name, cost in costs.items():
        print(f"{name}: {cost}")
    print(f"Test lines that are also in train: {results['also_in_train']}")
    for step in results["steps"]:
        if "cross_validated_gain" in step:
            print(f"Selection gains {step['cross_validated_gain']:.2f} BLEU in cross-validation on dev")
        if "failed" in step:
            print(f"{step['step']}: {step['failed']} of {step['sentences']} sentences failed")


if __name__ == "__main__":
    main()
