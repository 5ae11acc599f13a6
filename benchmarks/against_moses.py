"""`smt` from raw text to a scored test set, with the embedded engines and with fast_align, KenLM and moses2."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from timing import run_all, translate

STAGES = ["Align", "TrainLM", "Train", "Tune"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="The outside programs must be on PATH.")
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("../shared/data/pydocs/en-ja"))
    parser.add_argument("--pair", default="en-ja")
    parser.add_argument("--distortion-limit", type=int, default=10)
    arguments = parser.parse_args()
    data, system = (arguments.corpus, arguments.pair), {"name": "smt", "distortion_limit": arguments.distortion_limit}
    moses = {"tuning_rounds": 7, "backends": {"aligner": "fast_align", "lm": "kenlm", "decoder": "moses2"}}
    print("| Engine | Dev BLEU | Test BLEU | RIBES |", *(f"{stage} |" for stage in STAGES), "RunAll | translate |")
    print("|---" * (len(STAGES) + 6) + "|")
    seconds = []
    for name, settings in ("hybridmt", system), ("Moses", system | moses):
        with tempfile.TemporaryDirectory() as folder:
            whole, results = run_all(Path(folder), *data, systems=[settings])
            decoding = translate(Path(folder), "smt", *data)
        stages: Counter[str] = Counter()
        for step in results["steps"]:
            stage = step["step"].split()[0]
            stages[stage] = max(stages[stage], step["seconds"])  # beside Moses' own LM there is one for selection
        dev, test = results["dev"]["systems"]["smt"], results["systems"]["smt"]
        times = " | ".join(f"{stages[stage]:.1f} s" for stage in STAGES)
        scores = f"{dev['bleu']:.2f} | {test['bleu']:.2f} | {test['ribes']:.3f}"
        print(f"| {name} | {scores} | {times} | {whole} | {decoding} |")
        seconds.append((whole.seconds, decoding.seconds))
    print(
        "Moses takes {:.1f} times as long for RunAll, and {:.1f} for translate".format(
            *(b / a for a, b in zip(*seconds, strict=True))
        )
    )


if __name__ == "__main__":
    main()
