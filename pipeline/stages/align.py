"""Align: word links between a system's input and the target text."""

from pathlib import Path

import numpy as np

from pipeline.arrays import Rows, gather
from pipeline.cores import thread_count
from pipeline.errors import InputError
from pipeline.smt.align.aligner import align
from pipeline.smt.align.links import read_links, write_links
from pipeline.smt.align.symmetrise import grow_diag_final_and
from pipeline.text.lines import read_json, stored_lines, write_json
from pipeline.text.pieces import load_sentences, stream_sentences
from wrappers import eflomal, fast_align


def embedded(out: Path, source: Path, train: Path) -> None:
    save_links(out, align(stream_sentences(source), stream_sentences(train, "target")))


def outside(out: Path, source: Path, train: Path, name: str, folder: Path | None, log: Path) -> None:
    forward, backward = out / "forward.txt", out / "backward.txt"
    sides = load_sentences(source), load_sentences(train, "target")
    if name == "eflomal":
        eflomal.align(*sides, forward, backward, log, threads=thread_count())
    else:
        fast_align.align(folder, *sides, forward, backward, log, threads=thread_count())
    save_links(out, grow_diag_final_and(read_links(forward), read_links(backward)))


def from_file(out: Path, train: Path, path: Path) -> None:
    """The file has a line for each line of the corpus, or for each pair that cleaning kept."""
    links, numbers = read_links(path), np.array(stored_lines(train / "kept.txt"), int)
    corpus_lines = read_json(train / "report.json")["lines"]
    if links.size() == corpus_lines:
        links = gather(links, numbers - 1)
    elif links.size() == len(numbers):
        numbers = np.arange(1, len(numbers) + 1)
    else:
        raise InputError(f"{path} has {links.size()} lines, but the training corpus has {corpus_lines}")
    pair = np.repeat(np.arange(links.size()), np.diff(links.offsets))
    lengths = np.array([list(map(len, stream_sentences(train, side))) for side in ("text", "target")]).T
    if len(outside_pair := pair[(links.values >= lengths[pair]).any(axis=1)]):
        source_length, target_length = lengths[outside_pair[0]]
        raise InputError(
            f"{path}:{numbers[outside_pair[0]]}: a link lies outside the pair, which has {source_length} and "
            f"{target_length} tokens in {train}"
        )
    save_links(out, links)


def save_links(out: Path, links: Rows) -> None:
    write_links(out / "links.txt", links)
    write_json(out / "report.json", {"pairs_without_links": int((np.diff(links.offsets) == 0).sum())})
