"""Our chart decoder beside Moses' two on one Hiero model that Moses trained and tuned: speed at an equal model score.

Each is a process of its own, so start-up counts. The input is the source of dev and test.
"""

import argparse
import math
import subprocess
import sys
import tempfile
from array import array
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from decoding import BEAMS, source_pieces, timed

from pipeline.arrays import Rows, encode, gather
from pipeline.cores import thread_count
from pipeline.lm.query import LanguageModel
from pipeline.smt.chart import features
from pipeline.smt.chart.grammar import write_grammar
from pipeline.smt.chart.spans import X
from pipeline.smt.moses.read import our_spelling
from pipeline.smt.moses.weights import from_moses, score_names
from pipeline.smt.table import Entries, Vocabulary, best_by_source, phrase_keys
from pipeline.stages import import_moses
from pipeline.text.classes import CLASSES
from pipeline.text.lines import read_json, read_lines, write_json, write_lines, write_tokens
from wrappers.moses.escaping import escaped_line
from wrappers.moses.model import INI, PHRASES, TEXT_TABLE, Model, Tables, write_ini
from wrappers.moses.programs import program

GAP, PLACES = "[X][X]", [f"[{place}]" for place in range(5)]


def import_rules(folder: Path, table: Path, weights: dict[str, float]) -> None:
    """Keeps each source's best 20, by the weights and the language model, as Moses does."""
    numbers = array("f")

    def sides():
        for line in read_lines(table):
            source, target, scores, links = line.split(" ||| ")[:4]
            numbers.extend(map(float, scores.split()))
            yield source.replace(GAP, PLACES[0]).split(" ")[:-1]
            places = dict(link.split("-")[::-1] for link in links.split()) if GAP in target else {}
            yield [f"[{places[str(at)]}]" if word == GAP else word for at, word in enumerate(target.split(" ")[:-1])]

    text, words = encode(sides(), [*CLASSES, *PLACES])
    words, scores = list(map(our_spelling, words)), np.log(np.frombuffer(numbers, np.float32)).reshape(-1, 4)
    is_gap = (text.values >= len(CLASSES)) & (text.values < len(CLASSES) + len(PLACES))
    text = text._replace(values=np.where(is_gap, ~(text.values - len(CLASSES)), text.values))
    targets, lm = gather(text, np.arange(1, text.size(), 2)), LanguageModel(folder / "lm.bin")
    before = np.append(0, np.cumsum(targets.values >= 0))
    cuts = np.unique(np.concatenate([before[targets.offsets], before[:-1][targets.values < 0]]))
    runs = lm.score_rows(Rows(lm.word_ids(words)[targets.values[targets.values >= 0]], cuts), whole=False)
    so_far = np.append(0, np.cumsum(runs))[np.searchsorted(cuts, before[targets.offsets])]
    merit = scores @ [weights[name] for name in score_names(4)] + weights["lm"] * np.diff(so_far)
    merit += weights["words"] * np.diff(before[targets.offsets])
    keys = phrase_keys(text)[::2]
    kept, firsts = best_by_source(np.unique(keys, return_inverse=True)[1], merit, 20)
    sources, targets = gather(text, 2 * kept[firsts]), gather(targets, kept)
    by_key = keys[kept[firsts]], np.diff(firsts, append=len(kept)), sources.values, np.diff(sources.offsets)
    entries = Entries(*by_key, scores[kept], np.empty((0, 6), np.float32), targets.values, np.diff(targets.offsets))
    write_grammar(folder, [entries], Vocabulary.of(words, sources.values, targets.values), score_names(4), [X])


def prepare(workdir: Path, folder: Path, lines: int, decoders: list[str]) -> float:
    """Fill `folder` with the model in each form, and the input. Returns what Moses' sentence marks add to a score."""
    stored = read_json(workdir / "model.json")
    cache, link = workdir.absolute() / stored["cache"], stored["parts"]["systems"]["hiero"][0]["link"]["arguments"]
    table, lm, tuning = (cache / link[name]["$entry"] for name in ("table", "lm", "tuning"))
    theirs, tables = read_json(tuning / "report.json")["weights"], {"moses2": table, "moses": folder / "on-disk"}
    if "moses" in decoders:
        tables["moses"].mkdir()
        Tables("moses", True, 10).save(tables["moses"])
        write_lines(folder / "rules", (line for line in read_lines(table / TEXT_TABLE) if "&padding;" not in line))
        command = [program(None, "CreateOnDiskPt"), *"1 1 4 100 2".split(), folder / "rules", tables["moses"] / PHRASES]
        subprocess.run(command, check=True, capture_output=True)
    for name in "ours", *decoders:
        (folder / name).mkdir()
    for name in decoders:
        write_ini(Model(tables[name], lm / "lm.bin", theirs), folder / name)
    weights = from_moses({name.removesuffix("0"): values for name, values in theirs.items()})
    weights |= {"rules": weights["phrases"], "unknown": -100}
    weights["glue"] = weights["phrases"] + math.log(2.718) * theirs["TranslationModel1"][0]
    import_moses.language_model(folder / "ours", lm / "lm.bin")
    import_rules(folder / "ours", table / TEXT_TABLE, weights)
    write_json(folder / "ours" / "report.json", {"weights": dict.fromkeys(features.COUNTED, 0) | weights})
    pieces = list(islice(cycle(source_pieces(workdir)), lines))
    write_tokens(folder / "input", pieces)
    write_lines(folder / "escaped", map(escaped_line, pieces))
    return 2 * (weights["phrases"] + weights["words"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workdir", type=Path, help="of a run of `hiero` on moses2, as against_moses.py leaves")
    parser.add_argument("--lines", type=int, default=2000, help="of the input, repeated if need be")
    parser.add_argument("--decoders", nargs="+", choices=["moses2", "moses"], default=["moses2", "moses"])
    parser.add_argument("--pop-limits", type=int, nargs="+", default=[100, 1000])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        marks = prepare(arguments.workdir, folder, arguments.lines, arguments.decoders)
        ours = [sys.executable, Path(__file__).absolute().with_name("scored_decoding.py"), "ours", "chart"]
        timed([*ours, 1], folder, "input")  # compiles
        print("| Moses | Words a second | Score | Our beam | Words a second | Score | Ratio |\n" + "|---" * 7 + "|")
        runs: dict[int, tuple[float, float]] = {}
        for pop_limit in arguments.pop_limits:
            for decoder in arguments.decoders:
                options = "-verbose", 0, "-threads", thread_count(), "-cube-pruning-pop-limit", pop_limit
                command = [program(None, decoder), "-f", INI, *options, "-output-hypo-score"]
                theirs, wanted = timed(command, folder / decoder, "../escaped")
                for beam in BEAMS[6::2]:
                    speed, score = runs[beam] = runs.get(beam) or timed([*ours, beam], folder, "input")
                    if score + marks >= wanted:
                        break
                figures = f"{theirs:,.0f} | {wanted:.3f} | {beam} | {speed:,.0f} | {score + marks:.3f}"
                print(f"| `{decoder}`, pop limit {pop_limit} | {figures} | {speed / theirs:.1f} |", flush=True)


if __name__ == "__main__":
    main()
