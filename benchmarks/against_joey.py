"""`nmt` on tanaka from raw text to scores, beside a Transformer of its size that Joey NMT 2.3 trains for an hour."""

import argparse
import re
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import yaml
from timing import bleu, run_all

from pipeline.evaluate.metrics import score
from pipeline.text.lines import read_lines, write_lines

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
        lines, references = (list(read_lines(folder / name)) for name in (f"best.{split}", f"{split}.ja"))
        print(f"Joey NMT, {split}: {score(lines, references, 'ja', True)['bleu']:.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="of an environment that has joeynmt")
    parser.add_argument("--corpus", type=Path, default=Path("../shared/data/tanaka"))
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--keep", type=Path, help="a new folder for our workdir")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        joey(arguments.python, arguments.corpus, Path(name), arguments.minutes)
        workdir = arguments.keep or Path(name, "ours")
        cost, results = run_all(workdir, arguments.corpus, "en-ja", systems="nmt", pretokenized=True)
    print("hybridmt: {}; BLEU dev {:.2f}, test {:.2f}".format(cost, *bleu(results)))


if __name__ == "__main__":
    main()
