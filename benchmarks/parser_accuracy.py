"""Bracket F1 of a grammar on the English treebanks, and its speed and failures on technical prose."""

import argparse
import time
from pathlib import Path

import numpy as np

from pipeline.syntax.accuracy import bracket_accuracy
from pipeline.syntax.forest import to_tree
from pipeline.syntax.parser import SHIPPED, Grammar, load_grammar, parse
from pipeline.syntax.treebank import prepare_treebanks
from pipeline.text.lines import read_lines
from pipeline.text.segment import segment
from pipeline.text.truecase import learn_lowered, truecase


def report_accuracy(grammar: Grammar, path: Path) -> None:
    gold = prepare_treebanks([path], "en")
    sentences = [tree.leaves() for tree in gold]
    forest = parse(grammar, sentences, 1)
    parsed = np.diff(forest.root_offsets) > 0
    parses = (to_tree(forest, index, 0, tokens) if parsed[index] else None for index, tokens in enumerate(sentences))
    scores = bracket_accuracy(zip(gold, parses, strict=True))
    figures = ", ".join(f"{name} {value:.2f}" for name, value in scores._asdict().items())
    print(f"{path.parent.name}/{path.name}: {len(gold):,} trees, {np.sum(~parsed)} unparsed, {figures}", flush=True)


def report_speed(grammar: Grammar, path: Path, kbest: int) -> None:
    sentences = [segment(line, "en") for line in read_lines(path)]
    lowered = frozenset(learn_lowered(sentences))
    sentences = [truecase(tokens, lowered) for tokens in sentences]
    parse(grammar, sentences[:1], kbest)  # compiles
    started = time.process_time()
    failed = np.sum(np.diff(parse(grammar, sentences, kbest).root_offsets) == 0)
    speed = len(sentences) / (time.process_time() - started)
    print(f"pydocs dev: {len(sentences):,} lines, {failed} unparsed, {speed:.0f} per CPU-second at {kbest}-best")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    options.add_argument("--grammar", type=Path, default=SHIPPED / "en.npz")
    options.add_argument("--split", choices=["dev", "test"], default="dev", help="of the treebanks")
    arguments = options.parse_args()
    grammar = load_grammar(arguments.grammar)
    for name in ("en-craft/{}.ptb.gz", "en-ewt/{}.conllu.gz"):
        report_accuracy(grammar, arguments.data / "treebanks" / name.format(arguments.split))
    report_speed(grammar, arguments.data / "pydocs/en-ja/dev.en", 100)


if __name__ == "__main__":
    main()
