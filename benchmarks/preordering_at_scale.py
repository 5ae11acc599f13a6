"""`preorder-smt` on kyoto: the cost of parsing and reranking, and failures, time and RIBES by length of sentence.

Sentences over the parser's limit are rare in dev and test, so they come from the pairs that cleaning keeps out of
training. They are translated as the system does it, and again cut into parts that fit the parser.
"""

import argparse
import tempfile
import time
from itertools import islice
from pathlib import Path

import numpy as np
from timing import measure, run_all, write_experiment

from pipeline.evaluate.metrics import score
from pipeline.syntax.parser import MAX_LENGTH
from pipeline.text.lines import read_lines
from pipeline.text.pieces import clauses, cut
from pipeline.text.segment import segment
from pipeline.translator import Translator
from pipeline.workbench.reading import Reader

BANDS = [(1, 10), (11, 20), (21, 40), (41, MAX_LENGTH), (MAX_LENGTH + 1, 500)]
LONG = 200


def by_length(workdir: Path, corpus: Path) -> None:
    def sentences(split: str, ending: str, least: int) -> list[tuple[str, str, list[str]]]:
        pairs = zip(*(read_lines(corpus / f"{split}.{code}{ending}") for code in ("en", "ja")), strict=True)
        cuts = ((source, target, cut(segment(source, "en"))) for source, target in pairs if len(source) > 3 * least)
        return [(source, target, one[0]) for source, target, one in cuts if len(one) == 1 and len(one[0]) > least]

    found = sentences("dev", "", 0) + sentences("train", ".gz", MAX_LENGTH)[:LONG]
    reader, translator = Reader("en", None), Translator(workdir, "preorder-smt")
    reader.parse([["warm"]])
    print("| Tokens | Sentences | Unparsed | CPU-milliseconds a parse | RIBES |")
    for least, most in BANDS:
        sources, targets, tokens = zip(*(row for row in found if least <= len(row[2]) <= most), strict=True)
        started = time.process_time()
        failed = np.sum(np.diff(reader.parse(list(map(reader.truecase, tokens)), 20).root_offsets) == 0)
        cost = 1000 * (time.process_time() - started) / len(tokens)
        ribes = score(translator.translate(sources), list(targets), "ja", False)["ribes"]
        print(f"| {least} to {most} | {len(tokens)} | {failed} | {cost:.1f} | {ribes:.3f} |")
    parts = [[" ".join(part) for part in clauses(sentence, MAX_LENGTH)] for sentence in tokens]
    done = iter(translator.translate([part for own in parts for part in own]))
    joined = ["".join(islice(done, len(own))) for own in parts]
    print(f"The longest, translated in parts: RIBES {score(joined, list(targets), 'ja', False)['ribes']:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kyoto", type=Path, nargs="?", default=Path("../shared/data/kyoto"))
    parser.add_argument("--workdir", type=Path, help="a new folder, to keep the run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = arguments.workdir or Path(name)
        config = write_experiment(folder, arguments.kyoto, "en-ja", systems="preorder-smt")
        cost = measure("luigi", "--module", "pipeline", "Preorder", "--config", config, "--workdir", folder)
        print(f"From raw text to reordered text: {cost}", flush=True)
        cost, results = run_all(folder, arguments.kyoto, "en-ja", systems="preorder-smt")
        print(f"The rest: {cost}")
        for step in results["steps"]:
            print(
                f"  {step['seconds']:7.1f} s  {step['step']}",
                f"({step['failed']} unparsed)" if "failed" in step else "",
            )
        for split, scores in ("dev", results["dev"]["systems"]), ("test", results["systems"]):
            print(
                f"{split}: BLEU {scores['preorder-smt']['bleu']:.2f}, RIBES {scores['preorder-smt']['ribes']:.3f}",
                flush=True,
            )
        by_length(folder, arguments.kyoto)


if __name__ == "__main__":
    main()
