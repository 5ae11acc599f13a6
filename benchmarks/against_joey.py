"""A Transformer of our size that Joey NMT 2.3 trains on tanaka for an hour, and `nmt` stopped after half an hour."""

import argparse
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import yaml
from timing import write_experiment

from pipeline.evaluate.metrics import score
from pipeline.experiment.neural_chain import BEAMS
from pipeline.neural.stored import WEIGHTS_FILE
from pipeline.neural.training import load_tensors, save_tensors
from pipeline.systems.neural import Neural
from pipeline.tasks.build import make_steps
from pipeline.tasks.run import Run
from pipeline.text.lines import read_lines, write_lines
from pipeline.text.pieces import load_text

LAYERS = {
    "type": "transformer",
    "num_heads": 4,
    "hidden_size": 256,
    "ff_size": 768,
    "dropout": 0.1,
    "layer_norm": "pre",
}
LAYERS |= {"embeddings": {"embedding_dim": 256, "scale": True, "dropout": 0.1}, "activation": "relu"}
CONFIG = {
    "name": "tanaka",
    "model_dir": "model",
    "use_cuda": False,
    "data": {
        "train": "train",
        "dev": "dev",
        "test": "test",
        **{side: {"lang": code, "level": "word", "voc_min_freq": 2} for side, code in (("src", "en"), ("trg", "ja"))},
    },
    "testing": {"beam_size": 5, "beam_alpha": 1.0, "batch_size": 100, "max_output_length": 30}
    | {"eval_metrics": ["bleu"], "sacrebleu_cfg": {"tokenize": "none"}, "generate_unk": False},
    "training": {"batch_type": "token", "batch_size": 2000, "normalization": "tokens", "epochs": 1000}
    | {"adam_betas": [0.9, 0.98], "scheduling": "warmupinversesquareroot", "learning_rate": 0.002}
    | {"learning_rate_warmup": 400, "learning_rate_min": 1e-8, "label_smoothing": 0.1, "clip_grad_norm": 1.0}
    | {"validation_freq": 300, "early_stopping_metric": "bleu", "keep_best_ckpts": 1, "overwrite": True},
    "model": {"initializer": "xavier_uniform", "embed_initializer": "xavier_uniform", "tied_softmax": True}
    | {"encoder": LAYERS | {"num_layers": 3}, "decoder": LAYERS | {"num_layers": 2}},
}


def report(name: str, lines: list[str], corpus: Path, split: str) -> None:
    references = list(read_lines(next(corpus.glob(f"{split}.ja*"))))
    print(f"{name}, {split}: {score(lines, references, 'ja', True)['bleu']:.2f}", flush=True)


def joey(python: Path, corpus: Path, folder: Path, minutes: float) -> None:
    """Its best checkpoint is then searched with our beam, which is not timed."""
    for path in corpus.iterdir():
        write_lines(folder / path.name.removesuffix(".gz"), read_lines(path))
    (folder / "joey.yaml").write_text(yaml.safe_dump(CONFIG))
    command = [python.absolute(), "-m", "joeynmt"]
    with suppress(subprocess.TimeoutExpired):
        subprocess.run([*command, "train", "joey.yaml"], cwd=folder, timeout=60 * minutes, check=True)
    print(
        "Joey NMT's greedy dev BLEU:", *re.findall(r"bleu: (\d+\.\d\d)", (folder / "model/validations.txt").read_text())
    )
    subprocess.run([*command, "test", "joey.yaml", "--output-path", "best"], cwd=folder, check=True)
    for split in "dev", "test":
        report("Joey NMT", list(read_lines(folder / f"best.{split}")), corpus, split)


def ours(corpus: Path, folder: Path, minutes: float) -> None:
    """The time starts with raw text. A run that ends sooner has its last weights scored."""
    config = write_experiment(folder, corpus, "en-ja", systems="nmt", pretokenized=True)
    with suppress(subprocess.TimeoutExpired):
        command = [Path(sys.executable).with_name("hybridmt"), "run", config, "--workdir", folder]
        subprocess.run(command, timeout=60 * minutes, check=True)
    run = Run(config, folder)
    units, member = run.plan.steps_of("Train", "nmt")
    for checkpoint in folder.glob("cache/progress/*/*/checkpoint.npz"):
        tensors, notes = load_tensors(checkpoint)
        best = {name.removeprefix("best:"): values for name, values in tensors.items() if name.startswith("best:")}
        save_tensors(folder / WEIGHTS_FILE, best, **member.arguments["shape"], units=len(best["embedding.weight"]))
        print(f"hybridmt's last checkpoint is of step {notes['step']}")
    link = Neural(run.folder(units), [run.folder(member) if run.folder(member).exists() else folder], BEAMS["nmt"])
    for split in "dev", "test":
        make_steps(run, [source := run.plan.corpora.source[split]])
        report(
            "hybridmt", list(map(" ".join, link.translate(load_text(run.folder(source)), None).joined())), corpus, split
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="of an environment that has joeynmt")
    parser.add_argument("--corpus", type=Path, default=Path("../shared/data/tanaka"))
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--keep", type=Path, help="a new folder for our workdir")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        joey(arguments.python, arguments.corpus, Path(name), arguments.minutes)
        ours(arguments.corpus, (arguments.keep or Path(name, "ours")).resolve(), arguments.minutes / 2)


if __name__ == "__main__":
    main()
