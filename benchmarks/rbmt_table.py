"""The table of Ehara (2015) for a pair of pydocs: RBMT, with dictionaries, with SPE; SMT; preordering; selection."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

from timing import run_all

from pipeline.evaluate.metrics import score
from pipeline.text.lines import read_lines

DICTIONARIES = {
    "en-ja": ["en-ja.ejdict.tsv.gz", "ja-en.edict.txt.gz", "ja-en.compdic.txt.gz"],
    "zh-ja": ["zh-ja.cognates.tsv.gz", "zh-ja.wiktionary.tsv.gz"],
    "ko-ja": ["ko-ja.sino.tsv.gz", "ko-ja.wiktionary.tsv.gz"],
}


def row(name: str, results: dict[str, Any], system: str, chosen: object = "") -> None:
    dev, test = results["dev"]["systems"][system], results["systems"][system]
    print(f"| {name} | {dev['bleu']:.2f} | {test['bleu']:.2f} | {test['ribes']:.3f} | {chosen} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pair", choices=DICTIONARIES)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--workdir", type=Path, help="to keep the runs, or to go on from them")
    arguments = parser.parse_args()
    corpus, source = arguments.data / "pydocs" / arguments.pair, arguments.pair[:2]
    public = [str(arguments.data.resolve() / "dictionaries" / name) for name in DICTIONARIES[arguments.pair]]
    print("| System | Dev BLEU | Test BLEU | RIBES | Test lines chosen |")
    sides = ([list(read_lines(corpus / f"{split}.{code}")) for code in (source, "ja")] for split in ("dev", "test"))
    dev, test = (score(*lines, "ja", False) for lines in sides)
    print(f"| The source, copied | {dev['bleu']:.2f} | {test['bleu']:.2f} | {test['ribes']:.3f} | |")
    with tempfile.TemporaryDirectory() as name:

        def run(**settings: Any) -> dict[str, Any]:
            return run_all(arguments.workdir or Path(name), corpus, arguments.pair, **settings)[1]

        no_terms = {"systems": "rbmt", "backends": {"rbmt": {"terms": False}}}
        row("RBMT", run(**no_terms), "rbmt")
        row("with public dictionaries", run(**no_terms, dictionaries=public), "rbmt")
        row("with those and extracted terms", run(systems="rbmt", dictionaries=public), "rbmt")
        default = run()
        for system in default["systems"]:
            row(f"`{system}` by default", default, system, default["chosen"].get(system, ""))


if __name__ == "__main__":
    main()
