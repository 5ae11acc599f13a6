"""What selection gains over the best single system on pydocs, and what it adds to the time of translating test."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

from timing import run_all

ALL = ["rbmt", "spe", "preorder-smt", "smt", "hiero", "tree-to-string"]
UNPARSED = ["rbmt", "spe", "smt", "hiero"]


def row(pair: str, results: dict[str, Any]) -> str:
    systems, steps = list(results["chosen"]), {step["step"]: step for step in results["steps"]}
    best = max(systems, key=lambda name: results["systems"][name]["bleu"])
    selected, rest = steps["Select selection test"]["seconds"], 0
    for title, step in steps.items():
        rest += step["seconds"] * (title.split()[0] in ("Parse", "Preorder", "Translate") and title.endswith(" test"))
    scores = [results["systems"][name]["bleu"] for name in (best, "selection")]
    cells = [
        f"{pair}, {len(systems)}",
        f"{steps['Tune selection']['cross_validated_gain']:.2f}",
        f"`{best}`, {scores[0]:.2f}",
        f"{scores[1] - scores[0]:.2f}",
        f"{results['analysis']['p_values']['selection'][best]:.3f}",
        f"{results['spliced']}",
        f"{selected / rest:.0%}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data/pydocs"))
    data = parser.parse_args().data
    print("| Systems | Gain on dev, cross-validated | Best on test | Gain on test | p | Lines spliced | Time added |")
    for pair, systems in ("en-ja", ALL), ("zh-ja", ALL), ("ko-ja", UNPARSED):
        with tempfile.TemporaryDirectory() as folder:
            for settings in {}, {"systems": systems}:
                print(row(pair, run_all(Path(folder), data / pair, pair, **settings)[1]), flush=True)


if __name__ == "__main__":
    main()
