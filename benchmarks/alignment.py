"""Alignment error on the gold links of `alignments`, and the time to align `pydocs/en-ja`."""

import argparse
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from pipeline.arrays import Rows
from pipeline.smt.align.aligner import align
from pipeline.smt.align.links import read_links
from pipeline.smt.align.symmetrise import grow_diag_final_and
from pipeline.text.lines import Tokens, read_lines
from pipeline.text.segment import segment

LANGUAGES = ("en", "ja")
TUNING_PAIRS = 200  # the settings were chosen on these

Aligner = Callable[[list[Tokens], list[Tokens]], Rows]


def segmented(path: Path, language: str, every: int = 1, pretokenized: bool = False) -> list[Tokens]:
    return [segment(line, language, pretokenized) for line in islice(read_lines(path), 0, None, every)]


def eflomal_links(source: list[Tokens], target: list[Tokens]) -> Rows:
    """eflomal with its default settings, symmetrised as ours is."""
    import eflomal

    texts = ([" ".join("_".join(token.split()) for token in tokens) for tokens in side] for side in (source, target))
    with tempfile.TemporaryDirectory() as folder:
        forward, backward = Path(folder, "forward"), Path(folder, "backward")
        eflomal.Aligner().align(*texts, links_filename_fwd=str(forward), links_filename_rev=str(backward))
        return grow_diag_final_and(read_links(forward), read_links(backward))


def report_error(data: Path, every: int, aligners: dict[str, Aligner]) -> None:
    source, target = (
        segmented(data / f"alignments/gold.{language}", language, pretokenized=True)
        + segmented(data / f"kyoto/train.{language}.gz", language, every)
        for language in LANGUAGES
    )
    gold_links = read_links(data / "alignments/gold.align")
    held_out = range(TUNING_PAIRS, gold_links.size())
    gold = {(pair, en, ja) for pair in held_out for ja, en in gold_links.row(pair).tolist()}
    print(f"Trained on {len(source):,} pairs, scored on {len(held_out)}")
    for name, aligner in aligners.items():
        links = aligner(source, target)
        found = {(pair, en, ja) for pair in held_out for en, ja in links.row(pair).tolist()}
        right = len(found & gold)
        error = 1 - 2 * right / (len(found) + len(gold))
        print(f"{name:10} AER {error:.1%}  precision {right / len(found):.1%}  recall {right / len(gold):.1%}")


def report_time(data: Path) -> None:
    source, target = (segmented(data / f"pydocs/en-ja/train.{language}.gz", language) for language in LANGUAGES)
    align(source[:10], target[:10])  # compiles or loads the kernels
    start = time.process_time()
    align(source, target)
    print(f"pydocs/en-ja: {len(source):,} pairs in {time.process_time() - start:.1f} CPU-seconds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", default=Path("../shared/data"))
    parser.add_argument("--every", type=int, default=20, metavar="N", help="also train on every Nth pair of kyoto")
    parser.add_argument("--eflomal", action="store_true", help="score eflomal too (pip install eflomal)")
    arguments = parser.parse_args()
    peers: dict[str, Aligner] = {"eflomal": eflomal_links} if arguments.eflomal else {}
    report_error(arguments.data, arguments.every, {"hybridmt": align, **peers})
    report_time(arguments.data)


if __name__ == "__main__":
    main()
