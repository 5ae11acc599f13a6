"""`smt` or `hiero` from raw text to a scored test set: our engines beside fast_align, KenLM and Moses with MERT.

Both get the same tokens and distortion limit. The outside programs must be on PATH.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import fmean
from typing import Any

from timing import Cost, bleu, run_all, stage_seconds

TASKS = {
    "en-ja": ("pydocs/en-ja", "en-ja"),
    "zh-ja": ("pydocs/zh-ja", "zh-ja"),
    "ko-ja": ("pydocs/ko-ja", "ko-ja"),
    "tanaka": ("tanaka", "en-ja"),
    "ja-en": ("pydocs/en-ja", "ja-en"),
    "kyoto": ("kyoto", "en-ja"),
}
STAGES = ["Segment", "Align", "TrainLM", "Train", "Tune", "Translate"]


def seconds(cost: Cost, results: dict[str, Any]) -> dict[str, float]:
    stages = stage_seconds(results)
    return {stage: stages[stage] for stage in STAGES} | {"RunAll": cost.seconds}


def compare(task: str, folder: Path, arguments: argparse.Namespace) -> None:
    data, settings = (arguments.data / TASKS[task][0], TASKS[task][1]), {"pretokenized": task == "tanaka"}
    systems = ([{"name": arguments.system, "seed": seed}] for seed in range(1, arguments.seeds + 1))
    runs = [run_all(folder / "hybridmt", *data, systems=system, **settings) for system in systems]
    dev, test = zip(*(bleu(results) for _, results in runs), strict=True)
    by_seed = ", ".join(f"{score:.2f}" for score in test)
    print(f"\n{task}, hybridmt: dev {fmean(dev):.2f}, test {fmean(test):.2f} ({by_seed}); {runs[0][0]}", flush=True)
    ours = seconds(*runs[0])
    if arguments.decoder == "none":
        print(", ".join(f"{stage} {value:.1f} s" for stage, value in ours.items()))
        return
    settings["backends"] = {"aligner": "fast_align", "lm": "kenlm", "decoder": arguments.decoder}
    cost, results = run_all(
        folder / "moses", *data, systems=[{"name": arguments.system, "tuning_rounds": 7}], **settings
    )
    print("{}, Moses: dev {:.2f}, test {:.2f}; {}".format(task, *bleu(results), cost))
    print(f"hybridmt gains {fmean(test) - bleu(results)[1]:.2f} BLEU on test")
    print("| Seconds | hybridmt | Moses | Ratio |\n|---|---|---|---|")
    for stage, theirs in seconds(cost, results).items():
        print(f"| {stage} | {ours[stage]:.1f} | {theirs:.1f} | {theirs / ours[stage]:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="+", choices=TASKS)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--system", choices=["smt", "hiero"], default="smt")
    parser.add_argument("--decoder", choices=["moses2", "moses", "none"], default="moses2", help="none runs no peer")
    parser.add_argument("--seeds", type=int, default=3, help="of our tuning; only the first run is timed")
    parser.add_argument("--keep", type=Path, help="a new folder for the workdirs, which are TASK/ENGINE")
    arguments = parser.parse_args()
    if arguments.keep:
        arguments.keep.mkdir(parents=True)
    for task in arguments.tasks:
        with tempfile.TemporaryDirectory() as folder:
            compare(task, (arguments.keep or Path(folder)) / task, arguments)


if __name__ == "__main__":
    main()
