"""The five-key experiment on all of a corpus, beside an update to it from a run that lacked every fiftieth pair."""

import argparse
import json
import tempfile
from pathlib import Path

from timing import Cost, bleu, measure, run_all, stage_seconds

from pipeline.text.lines import read_lines, write_lines


def report(name: str, cost: Cost, results: dict) -> None:
    stages = ", ".join(f"{stage} {seconds:.0f}" for stage, seconds in stage_seconds(results).items())
    print("{}: {}; BLEU dev {:.2f}, test {:.2f}; seconds: {}".format(name, cost, *bleu(results), stages), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("../shared/data/kyoto"))
    parser.add_argument("--pair", default="en-ja")
    parser.add_argument("--keep", type=Path, help="a new folder for the workdirs")
    arguments = parser.parse_args()
    data = arguments.corpus, arguments.pair
    with tempfile.TemporaryDirectory() as name:
        folder = (arguments.keep or Path(name)).resolve()
        folder.mkdir(exist_ok=True)
        for code in arguments.pair.split("-"):
            lines = read_lines(next(arguments.corpus.glob(f"train.{code}*")))
            write_lines(folder / f"earlier.{code}", (line for number, line in enumerate(lines) if number % 50))
        report("Earlier run", *run_all(folder / "earlier", *data, train=str(folder / "earlier")))
        cost = measure(
            "hybridmt", "update", folder / "earlier", arguments.corpus / "train", "--workdir", folder / "new"
        )
        report("Update", cost, json.loads((folder / "new" / "results.json").read_bytes()))
        report("Full run", *run_all(folder / "full", *data))


if __name__ == "__main__":
    main()
