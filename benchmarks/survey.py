"""Every command and API call, start-up included, on one line and on many of a text that the model was not made for."""

import argparse
import os
import shlex
import subprocess
import tempfile
from itertools import islice
from pathlib import Path

from timing import measure

from pipeline.text.lines import read_lines, write_lines

ROOT = Path(__file__).parent.parent.resolve()
API = "import pipeline; pipeline.Translator('{work}').translate(open('{size}.en').read().splitlines())"
BY_SIZE = [
    "translate {work} --input {size}.en --output {size}.out",
    "translate {work} --system rbmt --input {size}.en --output {size}.rbmt",
    "translate {work} --system spe --input {size}.en --output {size}.spe",
    "translate {work} --system preorder-smt --input {size}.en",
    "translate {work} --glossary terms.tsv --input {size}.en",
    "translate {work} --memory {size}.tsv --input {size}.en",
    "translate {work} --input {size}.po --output {size}.ja.po",
    "translate --pair en-ja --input {size}.en",
    "parse --input {size}.en",
    "reorder --input {size}.en",
    "combine {size}.out {size}.rbmt {size}.spe --language ja",
    "compare {size}.rbmt {size}.spe --reference {size}.ja --language ja",
    "init {size}.tsv --source en --target ja --output {size}.yaml",
    "dict check {size}.tsv",
    API,
]
ONCE = [
    "--help",
    "doctor",
    "run {work}/experiment.yaml --workdir {work}",
    "status {work}/experiment.yaml --workdir {work}",
    "clean {work} --dry-run",
    "explain {work} 'The temple was founded in 1397.'",
    "export {work} exported",
    "export-moses {work} moses --system spe",
    "rules check",
    "rules stats {work}/experiment.yaml --workdir {work}",
    "rules learn {work}/experiment.yaml --workdir {work} --output learnt.yaml",
    "dict lookup temple",
    "dict extract {work}/experiment.yaml --workdir {work} --output extracted.tsv",
    f"train-grammar {ROOT}/pipeline/syntax/grammars/en-technical.ptb --output grammar.npz",
]


def write_inputs(folder: Path, corpus: Path, size: int) -> None:
    sources, targets = (list(islice(read_lines(next(corpus.glob(f"train.{code}*"))), size)) for code in ("en", "ja"))
    write_lines(folder / f"{size}.en", sources)
    write_lines(folder / f"{size}.ja", targets)
    plain = [line.replace('"', "").replace("\\", "") for line in sources]
    pairs = dict(zip(plain, (line.replace('"', "") for line in targets), strict=True))  # `dict check` refuses rivals
    write_lines(folder / f"{size}.tsv", map("\t".join, pairs.items()))
    write_lines(folder / f"{size}.po", (f'msgid "{line}"\nmsgstr ""\n' for line in dict.fromkeys(plain)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workdir", type=Path, help="of `whole_pipeline.py --keep`, or another run with its experiment")
    parser.add_argument("--corpus", type=Path, default=Path("../shared/data/kyoto"))
    parser.add_argument("--lines", type=int, default=3000)
    parser.add_argument("--only", default="", help="text that a command must hold")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, sizes = Path(name), (1, arguments.lines)

        def seconds(command: str, size: int = 0, **options: object) -> str:
            filled = command.format(work=arguments.workdir.resolve(), size=size)
            words = ["python", "-c", filled] if command == API else ["hybridmt", *shlex.split(filled)]
            return f"{measure(*words, cwd=folder, stderr=subprocess.DEVNULL, **options).seconds:.1f}"

        for size in sizes:
            write_inputs(folder, arguments.corpus, size)
        write_lines(folder / "terms.tsv", ["temple\t寺院", "shrine\t神社", "period\t時代"])
        for command in [*BY_SIZE, *ONCE]:
            if arguments.only in command:
                times = (seconds(command, size) for size in (sizes if command in BY_SIZE else [0]))
                print(f"| {command} |", " | ".join(times), "|", flush=True)
        if not arguments.only:
            fresh = {"env": os.environ | {"NUMBA_CACHE_DIR": str(folder / "kernels")}}
            print(f"The bundled example takes {seconds('run --workdir first', **fresh)} s while the kernels compile,")
            print(f"and {seconds('run --workdir second', **fresh)} s afterwards")


if __name__ == "__main__":
    main()
