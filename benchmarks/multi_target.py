"""`multi-target` beside `hiero` on pydocs/multi, English to Japanese, by the size of the first language model.

The rules come from every eighth line, and the second language model from all lines. As in Neubig et al. (2015), each
target has one language model.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import fmean

from timing import run_all

from pipeline.lm.estimate import train_lm
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.text.lines import read_lines, write_lines
from pipeline.text.segment import segment_all

RULES_EVERY = 8
MAIN = {"hiero": ("", ""), "with-ko": ("ko", "joint")}
OTHERS = {"with-es": ("es", "joint"), "with-ko-sequential": ("ko", "sequential")}


def systems(folder: Path, seeds: list[int], rows: dict[str, tuple[str, str]]) -> list[dict[str, object]]:
    listed: list[dict[str, object]] = []
    for name, (second, search) in rows.items():
        settings = {"second": {"target": second, "monolingual": str(folder / f"rest.{second}")}, "search": search}
        kind = {"type": "multi-target", **settings} if second else {"type": "hiero"}
        plain = {"class_lm": False, "joint_lm": False, "beam": 60, "tuning_rounds": 5}
        listed += [{"name": f"{name}-{seed}", "seed": seed, **kind, **plain} for seed in seeds]
    return listed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", default=Path("../shared/data/pydocs/multi"))
    parser.add_argument(
        "--every", type=int, nargs="+", default=[40, 8, 1], help="the first LM has every so-manieth line"
    )
    arguments = parser.parse_args()
    print("| First LM's lines | System | Seeds | Dev BLEU | Test BLEU | Seconds for test |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for language in "en", "ko", "es", "ja":
            lines = list(read_lines(arguments.data / f"train.{language}.gz"))
            write_lines(folder / f"train.{language}", lines[::RULES_EVERY])
            write_lines(folder / f"rest.{language}", (line for at, line in enumerate(lines) if at % RULES_EVERY))
            for split in "dev", "test":
                write_lines(folder / f"{split}.{language}", read_lines(arguments.data / f"{split}.{language}"))
        for every in arguments.every:
            train_lm(*encode_for_lm(segment_all(lines[::every], "ja", False)), folder / "first.bin", 6)
            is_main, lm = every == arguments.every[0], {"lm": {"name": "file", "path": str(folder / "first.bin")}}
            listed = systems(folder, [1, 2, 3] if is_main else [1], MAIN) + systems(folder, [1] * is_main, OTHERS)
            results = run_all(folder / "work", folder, "en-ja", systems=listed, selection="lm", backends=lm)[1]
            seconds = {step["step"]: step["seconds"] for step in results["steps"]}
            for row in MAIN | OTHERS if is_main else MAIN:
                names = [name for name in results["chosen"] if name.rpartition("-")[0] == row]
                scores = (fmean(own["systems"][name]["bleu"] for name in names) for own in (results["dev"], results))
                figures = *(f"{score:.2f}" for score in scores), seconds[f"Translate {names[-1]} test"]
                print(f"| {len(lines[::every]):,}", row, len(names), *figures, sep=" | ", end=" |\n", flush=True)


if __name__ == "__main__":
    main()
