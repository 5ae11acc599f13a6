"""The table of scores that ends a run."""

from pathlib import Path
from typing import Any


def _rows(name: str, results: dict[str, Any]) -> list[str]:
    width = max(map(len, [name, "selection", *results["chosen"]]))
    rows = [f"{name:{width}}    BLEU    chrF   RIBES  chosen"] if results["systems"] else [f"{name}: no references"]
    for system, scores in results["systems"].items():
        figures = f"{scores['bleu']:8.2f}{scores['chrf']:8.2f}{scores['ribes']:8.3f}"
        rows.append(f"{system:{width}}{figures}{results['chosen'].get(system, ''):8}".rstrip())
    if shares := [f"{name} {one['term_accuracy']:.1f}%" for name, one in results["systems"].items() if "terms" in one]:
        rows.append(f"Glossary terms used, of {results['systems']['selection']['terms']}: {', '.join(shares)}")
    if results["also_in_train"]:
        rows.append(f"{results['also_in_train']} of its {results['lines']} lines are also in train")
    return rows


def print_results(results: dict[str, Any], workdir: Path) -> None:
    for name, set_results in [("dev", results["dev"]), *results["sets"].items(), (results["set"], results)]:
        print("", *_rows(name, set_results), sep="\n")
    print()
    for system, reason in results["left_out"].items():
        print(f"{system} was left out: {reason}")
    for step in (step for step in results["steps"] if "new_pairs" in step):
        print(f"Of {step['pairs']:,} pairs, {step['new_pairs']:,} are new; {step['gone_pairs']:,} old ones are gone")
    print(f"Translations are in {workdir / 'output'}, and the report is {workdir / 'report.html'}")
