"""Our decoder beside moses2 on one model that Moses trained and tuned: words a second at an equal model score.

Each is a process of its own, so start-up counts. The input is the source of dev and test, several times over.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

from pipeline.cores import thread_count
from pipeline.stages import import_moses
from pipeline.text.lines import read_json, read_tokens, stored_lines, write_lines, write_tokens
from wrappers.moses.escaping import escaped_line
from wrappers.moses.model import INI, TEXT_TABLE, Model, write_ini
from wrappers.moses.programs import program

POP_LIMITS = 100, 1000
BEAMS = [round(10 * 1.25**step) for step in range(31)]


def source_pieces(workdir: Path) -> list[list[str]]:
    stored = read_json(workdir / "model.json")
    names = {f"Segment {split} {stored['settings']['source']}" for split in ("dev", "test")}
    entries = [step["entry"] for step in read_json(workdir / "results.json")["steps"] if step["step"] in names]
    return [piece for at in entries for piece in read_tokens(workdir / stored["cache"] / at / "text.tokens") if piece]


def prepare(workdir: Path, folder: Path, copies: int) -> tuple[Path | None, int]:
    """Fill `folder` with the model in both forms, and the input. Returns Moses' home and the distortion limit."""
    stored = read_json(workdir / "model.json")
    cache, link = workdir.absolute() / stored["cache"], stored["parts"]["systems"]["smt"][0]["link"]["arguments"]
    table, lm, tuning = (cache / link[name]["$entry"] for name in ("table", "lm", "tuning"))
    weights = read_json(tuning / "report.json")["weights"]
    write_ini(Model(table, lm / "lm.bin", weights, link["distortion_limit"]), folder)
    by_kind = {name.removesuffix("0"): values for name, values in weights.items()} | {"UnknownWordPenalty": [1.0]}
    (folder / "ours").mkdir()
    import_moses.language_model(folder / "ours", lm / "lm.bin")
    import_moses.tables(folder / "ours", table / TEXT_TABLE, table / TEXT_TABLE, {"lm": folder / "ours"}, by_kind, 20)
    pieces = source_pieces(workdir)
    write_tokens(folder / "once", pieces)
    write_tokens(folder / "input", pieces * copies)
    write_lines(folder / "escaped", map(escaped_line, pieces * copies))
    return link["home"] and Path(link["home"]["$file"]), link["distortion_limit"]


def timed(command: list[object], folder: Path, given: str) -> tuple[float, float]:
    """Words a second and the mean model score, of a decoder that starts each line with its score."""
    started = time.perf_counter()
    with (folder / given).open("rb") as lines:
        done = subprocess.run(list(map(str, command)), stdin=lines, cwd=folder, capture_output=True, check=True)
    seconds, output = time.perf_counter() - started, done.stdout.splitlines()
    assert len(output) == len(stored_lines(folder / given))
    return sum(map(len, read_tokens(folder / given))) / seconds, fmean(float(line.split()[0]) for line in output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workdir", type=Path, help="of a finished run of `smt` on moses2, as against_moses.py leaves")
    parser.add_argument("--copies", type=int, default=4)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        home, limit = prepare(arguments.workdir, folder, arguments.copies)
        moses = [program(home, "moses2"), "-f", INI, "-verbose", 0, "-threads", thread_count(), "-output-hypo-score"]
        ours = [sys.executable, Path(__file__).absolute().with_name("scored_decoding.py"), "ours", limit]
        scores: dict[int, float] = {}

        def least_beam(wanted: float) -> int:
            for beam in BEAMS:
                scores[beam] = scores.get(beam) or timed([*ours, beam], folder, "once")[1]
                if scores[beam] >= wanted:
                    return beam
            raise SystemExit(f"no beam reaches the score {wanted:.3f}")

        print("| moses2 | Words a second | Score | Our beam | Words a second | Score | Ratio |\n" + "|---" * 7 + "|")
        for pop_limit in POP_LIMITS:
            for lazy in [], ["-cube-pruning-lazy-scoring"]:
                theirs, wanted = timed([*moses, "-cube-pruning-pop-limit", pop_limit, *lazy], folder, "escaped")
                beam = least_beam(wanted)
                speed, score = timed([*ours, beam], folder, "input")
                setting = f"Pop limit {pop_limit}{', lazy' if lazy else ''}"
                figures = f"{theirs:,.0f} | {wanted:.3f} | {beam} | {speed:,.0f} | {score:.3f} | {speed / theirs:.1f}"
                print(f"| {setting} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
