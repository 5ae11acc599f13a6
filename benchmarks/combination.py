"""`neural-combination` beside its inputs, an ensemble of `nmt` of about its cost, and the rows of Zhou et al. (2017).

The rows share a stage cache, so a row's time is what it adds to those above it.
"""

import argparse
import tempfile
from pathlib import Path
from typing import Any

from timing import run_all

PAPER = {
    "Outputs only, with the halves of `nmt`": {"with_source": False},
    "Plus the source": {},
    "Plus an ensemble of 3": {"ensemble": 3},
}


def row(title: str, folder: Path, corpus: Path, kind: str, **settings: Any) -> float:
    """Prints it, and returns its seconds."""
    tokenised = {"pretokenized": True} if corpus.name == "tanaka" else {}
    cost, results = run_all(folder, corpus, "en-ja", systems=[{"name": kind, **settings}], **tokenised)
    dev, test = (scores["systems"][kind]["bleu"] for scores in (results["dev"], results))
    print(f"| {title} | {dev:.2f} | {test:.2f} | {cost.seconds / 60:.0f} |", flush=True)
    return cost.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="English to Japanese")
    corpus = parser.parse_args().corpus
    print("| System | Dev BLEU | Test BLEU | Minutes added |")
    with tempfile.TemporaryDirectory() as name:
        given = Path(name), corpus
        inputs = {kind: row(f"`{kind}`", *given, kind) for kind in ("smt", "hiero", "nmt")}
        default = row("The default, with the halves of `smt` and `hiero`", *given, "neural-combination")
        rivals = max(round((sum(inputs.values()) + default) / inputs["nmt"]), 2)
        row(f"`nmt`, an ensemble of {rivals}", *given, "nmt", ensemble=rivals)
        row("The default, an ensemble of 2", *given, "neural-combination", ensemble=2)
        row("The GRU network, guided", *given, "neural-combination", revises=False)
        for title, settings in PAPER.items():
            row(title, *given, "neural-combination", guided=False, **settings)


if __name__ == "__main__":
    main()
