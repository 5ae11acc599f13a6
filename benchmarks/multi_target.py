"""`multi-target` beside `hiero` in the setting of Neubig et al. (2015): a weak first LM and a strong second one.

The rules come from a part of the corpus, and the second LM from all of it. As in the paper, each target has one
language model.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import fmean

from timing import run_all

from pipeline.text.lines import read_lines, write_lines


def systems(data: Path, seeds: list[int], rows: dict[str, tuple[str, str]]) -> list[dict[str, object]]:
    listed: list[dict[str, object]] = []
    for name, (second, search) in rows.items():
        settings = {"second": {"target": second, "monolingual": str(data / f"rest.{second}")}, "search": search}
        kind = {"type": "multi-target", **settings} if second else {"type": "hiero"}
        plain = {"class_lm": False, "joint_lm": False, "beam": 100, "tuning_rounds": 5}
        listed += [{"name": f"{name}-{seed}", "seed": seed, **kind, **plain} for seed in seeds]
    return listed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data/multi30k"))
    parser.add_argument("--languages", nargs=4, default=["de", "fr", "en", "cs"], help="source, first, near, distant")
    parser.add_argument("--shares", type=int, nargs="+", default=[1, 4, 32], help="parts for the first LM")
    parser.add_argument("--parts", type=int, default=32, help="that the corpus is dealt into")
    arguments = parser.parse_args()
    (source, first, near, distant), parts = arguments.languages, arguments.parts
    print("| First LM's lines | System | Seeds | Dev BLEU | Test BLEU | Seconds for test |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for language in arguments.languages:
            lines = list(read_lines(arguments.data / f"train.{language}.gz"))
            write_lines(folder / f"train.{language}", lines[::parts])
            write_lines(folder / f"rest.{language}", (line for part in range(1, parts) for line in lines[part::parts]))
            for split in "dev", "test":
                write_lines(folder / f"{split}.{language}", read_lines(arguments.data / f"{split}.{language}"))
        for share in arguments.shares:
            rows, more = {"hiero": ("", ""), f"with-{near}": (near, "joint")}, (share - 1) * (len(lines) // parts)
            others = {f"with-{distant}": (distant, "joint"), f"with-{near}-sequential": (near, "sequential")}
            listed = (
                systems(folder, [1], rows) if more else systems(folder, [1, 2, 3], rows) + systems(folder, [1], others)
            )
            text = {"monolingual": {"path": str(folder / f"rest.{first}"), "first": more}} if more else {}
            results = run_all(folder / "work", folder, f"{source}-{first}", systems=listed, selection="lm", **text)[1]
            seconds = {step["step"]: step["seconds"] for step in results["steps"]}
            for row in rows if more else rows | others:
                names = [name for name in results["chosen"] if name.rpartition("-")[0] == row]
                scores = (fmean(own["systems"][name]["bleu"] for name in names) for own in (results["dev"], results))
                figures = *(f"{score:.2f}" for score in scores), seconds[f"Translate {names[-1]} test"]
                print(f"| {len(lines[::parts]) + more:,}", row, len(names), *figures, sep=" | ", end=" |\n", flush=True)


if __name__ == "__main__":
    main()
