"""Time and memory of `smt` on a tenth of kyoto and on all of it, and then on a corpus of the paper's size."""

import argparse
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path
from statistics import median
from typing import Any

from timing import run_all

from pipeline.text.lines import Tokens, write_lines
from pipeline.text.pieces import load_sentences

PAIRS, LM_SENTENCES = 2_350_000, 5_000_000
COMMON = 100
ENDINGS = {"en": "abcdefghijklmnop", "ja": "アイウエオカキクケコサシスセソタ"}


def report(name: str, cost: object, results: dict[str, Any]) -> None:
    dev, test = results["dev"]["systems"]["smt"]["bleu"], results["systems"]["smt"]["bleu"]
    print(f"{name}: {cost}; BLEU dev {dev:.2f}, test {test:.2f}")
    for step in results["steps"]:
        sizes = {key: step[key] for key in ("pairs", "sentences", "ngrams", "phrase_pairs") if key in step}
        print(f"  {step['seconds']:7.1f} s  {step['step']}", sizes or "", flush=True)


def first_line_seconds(workdir: Path) -> float:
    command = [Path(sys.executable).with_name("hybridmt"), "translate", workdir, "--system", "smt"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"The temple was founded in 1397 by the third shogun.\n")
        process.stdin.close()
        assert process.stdout.readline().strip()
        return time.perf_counter() - started


def grown(sentences: list[Tokens], language: str) -> Iterator[str]:
    """The text again and again. Each later copy gives new spellings to half of the words beyond the commonest."""
    rare = [word for word, _ in Counter(chain(*sentences)).most_common()[COMMON:] if word.isalpha()]
    for copy in count():
        ending = 2 * ENDINGS[language][copy]
        renamed = {word: word + ending for word in rare if copy and zlib.crc32(word.encode()) >> copy & 1}
        yield from (" ".join([renamed.get(word, word) for word in sentence]) for sentence in sentences)


def grow(workdir: Path, results: dict[str, Any], corpus: Path) -> None:
    """From the tokens of a run on kyoto."""
    entries = {step["step"]: workdir / "cache" / step["entry"] for step in results["steps"]}
    corpus.mkdir()
    for language, side in ("en", "text"), ("ja", "target"):
        lines = grown(load_sentences(entries["Segment train"], side), language)
        write_lines(corpus / f"train.{language}", islice(lines, PAIRS))
        for split in "dev", "test":  # both are dev
            write_lines(
                corpus / f"{split}.{language}", map(" ".join, load_sentences(entries[f"Segment dev {language}"]))
            )
    write_lines(corpus / "more.ja", islice(lines, LM_SENTENCES - PAIRS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kyoto", type=Path, nargs="?", default=Path("../shared/data/kyoto"))
    parser.add_argument("--paper", action="store_true", help="go on to 2.35 million pairs; needs 60 GB of disk")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, tenth = Path(name), {"path": str(arguments.kyoto.resolve() / "train"), "first": 42_858}
        report("A tenth", *run_all(folder / "tenth", arguments.kyoto, "en-ja", systems="smt", train=tenth))
        cost, results = run_all(folder / "whole", arguments.kyoto, "en-ja", systems="smt")
        report("kyoto", cost, results)
        waits = [first_line_seconds(folder / "whole") for _ in range(5)]
        print(f"First line of `translate`: {median(waits):.2f} s at the median, {max(waits):.2f} s at most", flush=True)
        if arguments.paper:
            grow(folder / "whole", results, folder / "grown")
            settings = {"systems": "smt", "pretokenized": True, "monolingual": str(folder / "grown" / "more.ja")}
            report("Grown", *run_all(folder / "paper", folder / "grown", "en-ja", **settings))


if __name__ == "__main__":
    main()
