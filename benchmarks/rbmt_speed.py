"""A dictionary of the size of Ehara's (2015) compiled and opened, and the speed of RBMT beside Apertium's eng-spa."""

import argparse
import os
import random
import subprocess
import tempfile
import time
from itertools import islice
from pathlib import Path

from timing import measure

from pipeline.dictionary.compiled import compile_once, open_compiled
from pipeline.dictionary.files import DictionaryFile
from pipeline.text.lines import read_lines, write_lines
from pipeline.text.pieces import Text
from pipeline.text.segment import segment
from pipeline.untrained import UntrainedTranslator
from pipeline.workbench.reading import Reader

ENTRIES, LINES = 1_463_265, 5000


def large_dictionary(folder: Path, data: Path) -> None:
    """Compounds of two and three real words."""
    words = [line.split("\t") for line in read_lines(data / "dictionaries" / "zh-ja.cognates.tsv.gz")]
    chance, path = random.Random(1), folder / "large.tsv"
    compounds = (zip(*chance.choices(words, k=2 + number % 2), strict=True) for number in range(ENTRIES))
    write_lines(path, ("\t".join(map("".join, sides)) for sides in compounds))
    word = next(read_lines(path)).partition("\t")[0]
    os.environ["XDG_CACHE_HOME"] = str(folder)
    print(
        f"Compiling {ENTRIES:,} entries:",
        measure("hybridmt", "dict", "lookup", word, "--pair", "zh-ja", "--dictionary", path),
    )
    compiled, started = compile_once(DictionaryFile(path), ("zh", "ja")), time.perf_counter()
    assert open_compiled([(compiled, 0)])[0].find(word)
    print(f"Opening it and finding a word: {time.perf_counter() - started:.4f} s")


def against_apertium(data: Path) -> None:
    lines = list(islice(read_lines(data / "pydocs" / "en-ja" / "train.en.gz"), 0, 8 * LINES, 8))
    words, reader = sum(len(line.split()) for line in lines), Reader("en", None)
    translator = UntrainedTranslator(("en", "ja"))
    translator.translate(["It loads the kernels."])

    def timed(name: str, work: object) -> None:
        wall, cpu = time.perf_counter(), sum(os.times()[:4])
        work()
        wall, cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu
        print(f"{name}: {words / wall:,.0f} words a second, {words / cpu:,.0f} a CPU-second")

    def tokens() -> list[list[str]]:
        return [reader.truecase(segment(line, "en")) for line in lines]

    given = Text(tokens(), [1] * len(lines))
    forest = reader.parse(given.pieces)
    timed("hybridmt, from parsed text", lambda: translator.link.translate(given, forest))
    timed("Segmenting, which comes before parsing", tokens)
    text = "".join(f"{line}\n" for line in lines).encode()
    timed(
        "Apertium", lambda: subprocess.run(["apertium", "eng-spa"], input=text, check=True, stdout=subprocess.DEVNULL)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", default=Path("../shared/data"))
    data = parser.parse_args().data
    against_apertium(data)
    with tempfile.TemporaryDirectory() as folder:
        large_dictionary(Path(folder), data)


if __name__ == "__main__":
    main()
