"""The peer of our preordering: google/topdown-btg-preordering, with its default settings."""

import subprocess
from pathlib import Path

import numpy as np

from pipeline.arrays import Rows, offsets_of
from pipeline.lm.clusters import cluster
from pipeline.lm.vocabulary import END, encode_for_lm
from pipeline.preorder.apply import Orders
from pipeline.syntax.forest import Forest, best_tags, take_sentences
from pipeline.text.lines import Tokens, stored_lines, write_lines

CLASSES = 256  # as in Nakagawa (2015)


def _annotate(path: Path, sentences: list[Tokens], forest: Forest, class_of: dict[str, int]) -> None:
    """Words, our parser's tags, and word classes."""
    offsets = offsets_of(list(map(len, sentences)))
    tags = Rows(best_tags(forest, offsets), offsets)
    rows = ((tokens, tags.row(at), [class_of.get(word, -1) for word in tokens]) for at, tokens in enumerate(sentences))
    write_lines(path, ("\t".join(" ".join(map(str, column)) for column in row) for row in rows))


def btg_orders(
    programs: Path,
    folder: Path,
    train: tuple[list[Tokens], Forest],
    targets: list[Tokens],
    links: Rows,
    new: tuple[list[Tokens], Forest],
) -> Orders:
    """An order for each new sentence. Training takes long, so a model in `folder` is used again."""
    folder.mkdir(exist_ok=True)
    text, words = encode_for_lm(train[0], classes=False)
    class_of = dict(zip(words, cluster(text, len(words), CLASSES, END, 2).tolist(), strict=True))
    annotated, aligned, model, result = (folder / name for name in ("annot", "align", "model", "order"))
    if not model.exists():
        linked = np.flatnonzero(np.diff(links.offsets))  # it refuses a pair with no links
        _annotate(annotated, [train[0][at] for at in linked], take_sentences(train[1], linked), class_of)
        pairs = {at: " ".join(f"{left}-{right}" for left, right in links.row(at)) for at in linked}
        write_lines(aligned, (f"{len(train[0][at])}-{len(targets[at])} ||| {pairs[at]}" for at in linked))
        files = "-input_annot", annotated, "-input_align", aligned, "-output_model", model
        subprocess.run([programs / "tdbtg_preorderer_train", *files], check=True)
    _annotate(annotated, *new, class_of)
    files = "-input_model", model, "-input_annot", annotated, "-output_result", result
    subprocess.run([programs / "tdbtg_preorderer_parse", *files], check=True)
    orders = [np.array(line.split(), np.int32) for line in stored_lines(result)]
    positions, zeros = Rows(np.concatenate(orders), offsets_of(list(map(len, orders)))), np.zeros(len(orders))
    return Orders(positions, zeros, zeros, np.arange(len(orders) + 1))
