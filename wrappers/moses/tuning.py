"""MERT with Moses' own `extractor` and `mert`."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from wrappers.moses.decoding import Translation, decode
from wrappers.moses.escaping import escaped_line
from wrappers.moses.markup import Sentence
from wrappers.moses.model import Model, Weights, labelled, weights_of
from wrappers.moses.programs import Workshop
from wrappers.process import Command, ToolError, write_lines

_N_BEST = 100


@dataclass(frozen=True)
class Tuned:
    weights: Weights
    """The best of those that were decoded."""
    bleu_by_round: list[float]
    """From 0 to 100, on the tokens given. The first is that of the starting weights."""


def tune(
    home: Path | None,
    model: Model,
    sentences: Sequence[Sentence],
    references: Sequence[Sequence[str]],
    log: Path,
    *,
    rounds: int = 7,
    pop_limit: int = 400,
    random_starts: int = 20,
    seed: int = 1,
    threads: int = 1,
) -> Tuned:
    """Optimise up to `rounds` times, starting from the model's weights, and decode with every result."""
    if len(sentences) != len(references):
        raise ToolError(f"Moses was given {len(sentences)} sentences to tune on and {len(references)} references")
    pairs = [pair for pair in zip(sentences, references, strict=True) if pair[0].tokens and pair[1]]
    if not pairs:
        raise ToolError("Moses cannot be tuned: no sentence of the tuning set has text on both sides")
    sources = [sentence for sentence, _ in pairs]
    weights = weights_of(model)
    decoded: list[tuple[float, Weights]] = []
    with tempfile.TemporaryDirectory(prefix="hybridmt-") as folder:
        shop = Workshop(home, Path(folder), log)
        write_lines(shop.folder / "reference", (escaped_line(reference) for _, reference in pairs))
        for number in range(rounds + 1):
            current = replace(model, weights=weights)
            n_best = _N_BEST if number < rounds else 1
            lists = decode(home, current, sources, log, n_best=n_best, pop_limit=pop_limit, threads=threads)
            decoded.append((_bleu(shop, lists), weights))
            if number == rounds or not _add_to_pool(shop, lists, list(weights), number):
                break
            weights = _optimise(shop, weights, number, ["-n", random_starts, "-r", seed + number, "--threads", threads])
    return Tuned(max(decoded, key=lambda result: result[0])[1], [bleu for bleu, _ in decoded])


def _bleu(shop: Workshop, lists: list[list[Translation]]) -> float:
    write_lines(shop.folder / "best", (escaped_line(translations[0].tokens) for translations in lists))
    shop.run("evaluator", ["--sctype", "BLEU", "--reference", "reference", "--candidate", "best"], stdout="bleu")
    return 100 * float((shop.folder / "bleu").read_text())


def _add_to_pool(shop: Workshop, lists: list[list[Translation]], names: list[str], number: int) -> bool:
    """Merge a round's lists with those of all earlier rounds, and say whether any candidate was new."""
    write_lines(
        shop.folder / "n-best",
        (
            f"{index} ||| {escaped_line(each.tokens)} ||| {' '.join(labelled(each.features, names))} ||| {each.score}"
            for index, translations in enumerate(lists)
            for each in translations
        ),
    )
    earlier = ["--prev-ffile", f"features{number - 1}", "--prev-scfile", f"scores{number - 1}"] if number else []
    shop.run("extractor", ["--reference", "reference", "--nbest", "n-best", *_pool(number), *earlier])
    return not number or _pool_size(shop, number) > _pool_size(shop, number - 1)


def _pool(number: int) -> list[str]:
    return ["--ffile", f"features{number}", "--scfile", f"scores{number}"]


def _pool_size(shop: Workshop, number: int) -> int:
    return (shop.folder / f"scores{number}").stat().st_size


def _optimise(shop: Workshop, weights: Weights, number: int, search: Command) -> Weights:
    start = [value for values in weights.values() for value in values]
    lowest, highest = [0] * len(start), [1] * len(start)  # of the random starts, as in mert-moses.pl
    write_lines(shop.folder / "start", (" ".join(map(str, row)) for row in (start, lowest, highest)))
    shop.run("mert", ["-d", len(start), *search, "--ifile", "start", *_pool(number)])
    found = map(float, (shop.folder / "weights.txt").read_text().split())
    return {name: list(islice(found, len(values))) for name, values in weights.items()}
