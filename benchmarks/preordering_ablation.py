"""The ablation of Ehara (2015): SMT, preordering, an improved grammar, and reranking, over three tuning seeds."""

import argparse
import tempfile
from pathlib import Path
from statistics import fmean

from timing import run_all


def systems(rounds: int, limits: list[int]) -> dict[str, dict[str, object]]:
    def preordering(rerank: str, improve: int) -> dict[str, object]:
        return {"type": "preorder-smt", "rerank": rerank, "backends": {"parser": {"improve": improve}}}

    return {
        **{f"smt-{limit}": {"type": "smt", "distortion_limit": limit} for limit in limits},
        "preordering": preordering("first", 0),
        "improved": preordering("first", rounds),
        "improved-reranked": preordering("trained", rounds),
        "reranked": preordering("trained", 0),
        "reranked-as-in-the-paper": preordering("combined", 0),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pair", choices=["en-ja", "zh-ja"])
    parser.add_argument("--data", type=Path, default=Path("../shared/data/pydocs"))
    parser.add_argument("--rounds", type=int, default=2, help="of grammar improvement")
    parser.add_argument("--limits", type=int, nargs="+", default=[10], help="distortion limits for smt")
    parser.add_argument("--cache", type=Path, help="a stage cache to use and keep")
    arguments = parser.parse_args()
    rows, seeds = systems(arguments.rounds, arguments.limits), (1, 2, 3)
    listed = [{"name": f"{name}-{seed}", "seed": seed, **settings} for name, settings in rows.items() for seed in seeds]
    cache = {"cache": str(arguments.cache.resolve())} if arguments.cache else {}
    with tempfile.TemporaryDirectory() as folder:
        corpus = arguments.data / arguments.pair
        _, results = run_all(Path(folder), corpus, arguments.pair, systems=listed, selection="lm", **cache)
    print("| System | Dev BLEU | Test BLEU | Range | Test RIBES |")
    for name in rows:
        dev, test = ([split["systems"][f"{name}-{seed}"] for seed in seeds] for split in (results["dev"], results))
        scores = [one["bleu"] for one in test]
        figures = fmean(one["bleu"] for one in dev), fmean(scores), max(scores) - min(scores)
        print(f"| {name} |", *(f"{one:.2f} |" for one in figures), f"{fmean(one['ribes'] for one in test):.3f} |")
    for step in results["steps"]:
        if "held_out_by_round" in step:
            print(
                f"Improvement took {step['seconds']:.0f} s, kept round {step['kept_round']}:", step["held_out_by_round"]
            )


if __name__ == "__main__":
    main()
