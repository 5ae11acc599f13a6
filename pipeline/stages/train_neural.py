"""Train, for the neural systems: the vocabulary, and one member of an ensemble."""

from itertools import chain
from pathlib import Path
from typing import Any

from pipeline.neural.stored import WEIGHTS_FILE, new_network
from pipeline.neural.training import Example, fit, load_tensors, save_tensors
from pipeline.neural.units import Units, train_units
from pipeline.text.lines import write_json
from pipeline.text.pieces import stream_sentences

Texts = list[tuple[Path, str]]  # the source, each input, and the target: a folder and its side
MOST_EPOCHS = 30
LONGEST = 300  # units


def vocabulary(out: Path, train: Path) -> None:
    train_units(out, chain(stream_sentences(train), stream_sentences(train, "target")))


def _examples(units: Units, texts: Texts) -> list[Example]:
    rows = zip(*(stream_sentences(*text) for text in texts), strict=True)
    return [
        [units.encode(tokens, held)[-LONGEST:] for tokens in sides]
        for source, *sides in rows
        for held in [units.protected(source)]
    ]


def member(
    out: Path,
    progress: Path,
    units: Path,
    train: Texts,
    dev: Texts,
    shape: dict[str, Any],
    epochs: int | None,
    units_seen: int,
    seed: int,
    nmt: Path | None = None,
) -> None:
    """`nmt` is the member that a reviser starts from."""
    pieces = Units(units)
    examples, shape = _examples(pieces, train), shape | {"units": pieces.size}
    epochs = epochs or min(-(-units_seen // sum(len(example[-1]) for example in examples)), MOST_EPOCHS)
    network = new_network(shape, seed)
    if nmt:
        network.get_submodule("nmt").load_state_dict(load_tensors(nmt / WEIGHTS_FILE)[0])
    losses = fit(network, examples, _examples(pieces, dev), epochs, seed, progress / "checkpoint.npz")
    save_tensors(out / WEIGHTS_FILE, network.state_dict(), **shape)
    size = sum(values.numel() for values in network.parameters())
    write_json(out / "report.json", {"parameters": size, "epochs": epochs, "dev_loss_by_checkpoint": losses})
