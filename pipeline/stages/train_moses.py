"""Train and Tune, with Moses."""

from pathlib import Path

from pipeline.cores import thread_count
from pipeline.systems.moses import is_protected
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_sentences
from wrappers.moses import training, tuning
from wrappers.moses.markup import Sentence
from wrappers.moses.model import Model
from wrappers.moses.programs import Decoder

MAX_POP_LIMIT = 400


def train(
    out: Path,
    home: Path | None,
    source: Path,
    train: Path,
    links: Path,
    hierarchical: bool,
    max_phrase_length: int | None,
    decoder: Decoder,
    log: Path,
) -> None:
    training.train(
        home,
        out,
        load_sentences(source),
        load_sentences(train, "target"),
        links / "links.txt",
        log,
        hierarchical=hierarchical,
        max_phrase_length=max_phrase_length,
        decoder=decoder,
        is_protected=is_protected,
        threads=thread_count(),
    )


def tune(
    out: Path,
    home: Path | None,
    table: Path,
    lm: Path,
    distortion_limit: int,
    dev: Path,
    references: Path,
    beam: int,
    rounds: int,
    seed: int,
    log: Path,
) -> None:
    model, sentences = Model(table, lm / "lm.bin", None, distortion_limit), list(map(Sentence, load_sentences(dev)))
    settings = {"rounds": rounds, "seed": seed, "pop_limit": min(beam, MAX_POP_LIMIT), "threads": thread_count()}
    tuned = tuning.tune(home, model, sentences, load_sentences(references), log, **settings)
    write_json(out / "report.json", {"weights": tuned.weights, "bleu_by_round": tuned.bleu_by_round})
