"""`tree-to-string` beside `hiero` on pydocs en-ja: scores, rules, decoding time, and scores by length."""

import argparse
import tempfile
from pathlib import Path

from timing import run_all

SYSTEMS = [
    {"name": "hiero"},
    {"name": "tree-to-string"},
    {"name": "plain-trees", "type": "tree-to-string", "trees": "plain"},
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("../shared/data/pydocs/en-ja"))
    parser.add_argument("--cache", type=Path, help="a stage cache to use and keep")
    arguments = parser.parse_args()
    cache = {"cache": str(arguments.cache.resolve())} if arguments.cache else {}
    with tempfile.TemporaryDirectory() as folder:
        results = run_all(Path(folder), arguments.corpus, "en-ja", systems=SYSTEMS, selection="lm", **cache)[1]
    steps, bands = {step["step"]: step for step in results["steps"]}, results["analysis"]["by_length"]
    print(
        "| System | Dev BLEU, RIBES | Test | Rules | Seconds for test |",
        *(f"{band['from']}-{band['to']} ({band['lines']}) |" for band in bands),
    )
    for name in results["chosen"]:
        scores = [own["systems"][name] for own in (results["dev"], results)]
        scores += [{metric: band[metric][name] for metric in ("bleu", "ribes")} for band in bands]
        cells = [f"{own['bleu']:.2f}, {own['ribes']:.3f}" for own in scores]
        cost = f"{steps[f'Train {name}']['rules']:,}", steps[f"Translate {name} test"]["seconds"]
        print(f"| {name}", *cells[:2], *cost, *cells[2:], sep=" | ", end=" |\n")
    print(f"Parsing test takes {steps['Parse test']['seconds']} s")


if __name__ == "__main__":
    main()
