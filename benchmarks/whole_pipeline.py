"""The five-key experiment on one corpus, from an empty stage cache: scores, time and memory."""

import argparse
import json
import tempfile
from pathlib import Path

from timing import measure, run_all


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("../shared/data/pydocs/en-ja"))
    parser.add_argument("--pair", default="en-ja")
    arguments = parser.parse_args()
    source, target = arguments.pair.split("-")
    splits = {split: str(arguments.corpus.resolve() / split) for split in ("train", "dev", "test")}
    with tempfile.TemporaryDirectory() as folder:
        config, workdir, again = Path(folder, "experiment.yaml"), Path(folder, "work"), Path(folder, "again")
        config.write_text(json.dumps({"source": source, "target": target, **splits}))
        costs = {"RunAll": run_all(config, workdir), "RunAll again": run_all(config, workdir)}
        results = json.loads((workdir / "results.json").read_bytes())
        for system in results["systems"]:
            files = "--input", f"{splits['test']}.{source}", "--output", again
            costs[f"translate --system {system}"] = measure(
                "hybridmt", "translate", workdir, "--system", system, *files
            )
            if again.read_bytes() != (workdir / "output" / f"{system}.{target}").read_bytes():
                raise SystemExit(f"translate and the run disagree on {system}")
        config.write_text(json.dumps({"source": source, "target": target, **splits, "systems": "smt"}))
        costs["RunAll for smt, after that"] = run_all(config, workdir)
        plain = json.loads((workdir / "results.json").read_bytes())

    print("| System | Dev BLEU | Test BLEU | chrF | RIBES | Lines chosen |\n|---|---|---|---|---|---|")
    for system in dict.fromkeys([*results["systems"], "smt"]):
        run = results if system in results["systems"] else plain
        dev, test = run["dev"]["systems"][system], run["systems"][system]
        figures = f"{dev['bleu']:.2f} | {test['bleu']:.2f} | {test['chrf']:.2f} | {test['ribes']:.3f}"
        print(f"| `{system}` | {figures} | {results['chosen'].get(system, '')} |")
    for name, cost in costs.items():
        print(f"{name}: {cost}")
    print(f"Test lines that are also in train: {results['also_in_train']}")
    for step in results["steps"]:
        if "cross_validated_gain" in step:
            print(f"Selection gains {step['cross_validated_gain']:.2f} BLEU in cross-validation on dev")
        if "failed" in step:
            print(f"{step['step']}: {step['failed']} of {step['sentences']} sentences failed")


if __name__ == "__main__":
    main()
