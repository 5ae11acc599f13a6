"""What each part of the phrase-based engine adds on dev, from Moses' stock model to our default."""

import argparse
import tempfile
from pathlib import Path

from timing import run_all

STOCK = {"backends": {"aligner": "fast_align"}, "phrase_scores": "moses", "class_lm": False, "joint_lm": False}
CHANGES = {
    "stock": {},
    "aligner": {"backends": {}},
    "phrase-scores": {"phrase_scores": "own"},
    "class-lm": {"class_lm": True},
    "joint-lm": {"joint_lm": True},
    "for-both": {"tune_for": "both"},
    "for-ribes": {"tune_for": "ribes"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="fast_align must be on PATH.")
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("../shared/data/pydocs/en-ja"))
    parser.add_argument("--pair", default="en-ja")
    arguments = parser.parse_args()
    settings, systems = STOCK, []
    for name, change in CHANGES.items():
        settings = settings | change
        systems.append({"name": name, "type": "smt", **settings})
    with tempfile.TemporaryDirectory() as folder:
        only_dev = {"test": str(arguments.corpus.resolve() / "dev"), "selection": "lm"}
        _, results = run_all(Path(folder), arguments.corpus, arguments.pair, systems=systems, **only_dev)
    for name in CHANGES:
        scores = results["systems"][name]
        print(f"| {name} | {scores['bleu']:.2f} | {scores['ribes']:.3f} | {scores['length_ratio']:.2f} |")


if __name__ == "__main__":
    main()
