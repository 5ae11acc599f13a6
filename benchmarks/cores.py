"""The five-key experiment on one core and on all, and each stage's serial share by Amdahl's law."""

import argparse
import os
import tempfile
from pathlib import Path

from timing import bleu, run_all, stage_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("../shared/data/pydocs/en-ja"))
    parser.add_argument("--pair", default="en-ja")
    parser.add_argument("--keep", type=Path, help="a new folder for the workdirs")
    arguments, cores, times = parser.parse_args(), sorted(os.sched_getaffinity(0)), []
    with tempfile.TemporaryDirectory() as name:
        for own in cores[:1], cores:
            os.sched_setaffinity(0, own)
            cost, results = run_all((arguments.keep or Path(name)) / str(len(own)), arguments.corpus, arguments.pair)
            print("{} cores: {}; BLEU dev {:.2f}, test {:.2f}".format(len(own), cost, *bleu(results)), flush=True)
            times.append(dict(stage_seconds(results)) | {"RunAll": cost.seconds})
    print(f"| Stage | 1 core | {len(cores)} cores | Serial share | 32 cores, by that share |\n|---|---|---|---|---|")
    for stage, one in times[0].items():
        serial = min(max((len(cores) * times[1][stage] / one - 1) / (len(cores) - 1), 0), 1)
        print(
            f"| {stage} | {one:.0f} | {times[1][stage]:.0f} | {serial:.0%} | {one * (serial + (1 - serial) / 32):.0f} |"
        )


if __name__ == "__main__":
    main()
