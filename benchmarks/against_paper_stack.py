"""The five-key experiment on pydocs en-ja beside the paper's tools through the wrappers, and the Moses recipe."""

import argparse
import tempfile
from pathlib import Path

import yaml
from timing import bleu, run_all, stage_seconds

STACK = Path(__file__).parent.parent / "examples" / "backends" / "paper-stack.yaml"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path, help="the folder that docs/backends.md describes for paper-stack.yaml")
    parser.add_argument("--corpus", type=Path, default=Path("../shared/data/pydocs/en-ja"))
    arguments = parser.parse_args()
    stack = yaml.safe_load(STACK.read_text().replace(": tools/", f": {arguments.tools.resolve()}/"))
    moses = {job: backend for job, backend in stack["backends"].items() if job != "parser"}
    for name, settings in {
        "hybridmt": {},
        "The paper's stack": {key: stack[key] for key in ("selection", "systems", "backends")},
        "The Moses recipe": {"systems": [{"name": "smt", "tuning_rounds": 7}], "backends": moses},
    }.items():
        with tempfile.TemporaryDirectory() as folder:
            cost, results = run_all(Path(folder), arguments.corpus, "en-ja", **settings)
        print("{}: {}; BLEU dev {:.2f}, test {:.2f}".format(name, cost, *bleu(results)))
        print(" ", *(f"{stage} {seconds:.0f} s;" for stage, seconds in stage_seconds(results).items()), flush=True)


if __name__ == "__main__":
    main()
