"""The LSH language model beside the exact one of a finished run: bytes, false positives, and BLEU at the same weights.

KenLM's `build_binary` must be on PATH. The rival for false positives is a table of the same size that knows each
n-gram by a random fingerprint, and has the same 13 bits for its values.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from pipeline.evaluate.metrics import score
from pipeline.kernel import kernel
from pipeline.lm import kneser_ney, lsh
from pipeline.lm.arpa import write_arpa
from pipeline.lm.probing import KEY_FACTOR, WORD_FACTOR
from pipeline.lm.query import LanguageModel, _find, _values
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.lm.write_lsh import write_lsh
from pipeline.parts import realise
from pipeline.systems.phrase import PhraseBased
from pipeline.text.lines import read_json, read_lines
from pipeline.text.pieces import load_text, stream_sentences


@kernel
def absent_ngrams(exact, lossy, words, lengths, errors):
    """For each word, the shortest n-gram ending with it that the model lacks: its length, and if it is a false
    positive, the value that it gives. Such a query is the only kind that can be one."""
    for end in range(len(exact.starts), len(words)):
        key, cell = np.uint64(words[end]), lossy.starts[0] + words[end]
        for length in range(2, len(exact.starts) + 1):
            key = key * KEY_FACTOR ^ np.uint64(words[end - length + 1] + 1) * WORD_FACTOR
            cell = lsh.find(lossy, length - 1, cell, words[end - length + 1])
            if not _find(exact, length, key):
                lengths[end] = length
                errors[end] = _values(lossy, length, cell)[0] if cell else np.nan
                break


def false_positives(exact: LanguageModel, lossy: LanguageModel, sentences, model, size: int) -> None:
    words = exact.word_ids(token for sentence in sentences for token in sentence)
    lengths, values = np.zeros(len(words), np.int64), np.full(len(words), np.nan)
    absent_ngrams(exact.tables, lossy.tables, words, lengths, values)
    ends, chance = np.flatnonzero(~np.isnan(values)), np.random.default_rng(1)

    def total(stop: int) -> np.ndarray:
        rows = [words[end - lengths[end] + 1 : end + stop] for end in ends]
        offsets = np.cumsum([0, *map(len, rows)])
        return exact.score_rows(
            encode_for_lm([])[0]._replace(values=np.concatenate(rows), offsets=offsets), whole=False
        )

    right, drawn = total(1) - total(0), np.empty(len(ends))
    for length in set(lengths[ends].tolist()):
        stored = -abs(np.concatenate([block["value"] for block in model.probabilities(length)]))
        drawn[lengths[ends] == length] = chance.choice(stored, (lengths[ends] == length).sum())
    spare_bits = 8 * size / sum(model.sizes) - lsh.PROBABILITY_BITS - lsh.BACKOFF_BITS - 2  # 2 go to finding the place
    print(f"LSH: {len(ends)} false of {(lengths > 0).sum()} queries; error {abs(values[ends] - right).mean():.2f}")
    print(f"A random hash: an expected rate of {2**-spare_bits:.1e}; error {abs(drawn - right).mean():.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workdir", type=Path, help="of a run of one phrase-based system")
    parser.add_argument("corpus", type=Path, help="the folder of its dev and test")
    arguments = parser.parse_args()
    stored = read_json(arguments.workdir / "model.json")
    entry, ((system, links),) = (arguments.workdir / stored["cache"]).joinpath, stored["parts"]["systems"].items()
    steps = {step["step"]: entry(step["entry"]) for step in read_json(arguments.workdir / "results.json")["steps"]}
    link, target = realise([links[-1]["link"]["arguments"], stored["parts"]["target"]], entry, Path())
    with tempfile.TemporaryDirectory() as name:
        folder, exact = Path(name), link["lms"]["lm"] / "lm.bin"
        model = kneser_ney.estimate(*encode_for_lm(stream_sentences(steps["Segment train"], "target")), 6, [0], folder)
        write_lsh(folder / "lm.bin", model)
        write_arpa(folder / "lm.arpa", model)
        command = ["build_binary", "-q", "8", "-b", "8", "trie", folder / "lm.arpa", folder / "trie"]
        subprocess.run(command, check=True, capture_output=True)
        sizes = {"probing": exact, "8-bit trie": folder / "trie", "LSH": folder / "lm.bin"}
        print(
            f"{sum(model.sizes):,} n-grams.",
            *(f"{kind}: {path.stat().st_size:,} bytes." for kind, path in sizes.items()),
        )
        references = stream_sentences(steps[f"Segment dev {stored['settings']['target']}"])
        false_positives(
            LanguageModel(exact), LanguageModel(sizes["LSH"]), references, model, sizes["LSH"].stat().st_size
        )
        for split in "dev", "test":
            source = steps[f"Segment {split} {stored['settings']['source']}"]
            given, wanted = (
                load_text(steps.get(f"Preorder {system} {split}", source)),
                arguments.corpus / f"{split}.{target.code}",
            )
            for kind, lm in ("probing", exact.parent), ("LSH", folder):
                started = time.process_time()
                output = PhraseBased(**link | {"lms": link["lms"] | {"lm": lm}}).translate(given, None)
                seconds, lines = time.process_time() - started, target.write(output, load_text(source)).lines
                bleu = score(lines, list(read_lines(wanted)), target.code, False)["bleu"]
                print(f"{split}, {kind}: BLEU {bleu:.2f}, {seconds:.1f} CPU-seconds", flush=True)


if __name__ == "__main__":
    main()
