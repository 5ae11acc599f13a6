"""Line-aligned corpora: reading them, and dropping the pairs that training cannot use."""

from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NotRequired, TypedDict

from pipeline.errors import InputError
from pipeline.text.lines import Tokens, read_lines


class CorpusFile(TypedDict):
    path: Path
    name: NotRequired[str]  # inside `path`, where that is a folder
    encoding: str
    first: int | None


def read_side(files: Sequence[CorpusFile]) -> list[str]:
    lines = (islice(read_lines(file["path"] / file.get("name", ""), file["encoding"]), file["first"]) for file in files)
    return list(chain.from_iterable(lines))


def check_corpus(*sides: Sequence[CorpusFile]) -> None:
    """Refuse files that cannot be read or are empty, and sides of different lengths."""
    for files in zip(*sides, strict=True):
        counts = [sum(1 for _ in read_lines(file["path"], file["encoding"])) for file in files]
        if other := next((at for at, count in enumerate(counts) if count != counts[0]), 0):
            raise InputError(
                f"{files[0]['path']} has {counts[0]} lines but {files[other]['path']} has {counts[other]}; "
                "the two sides need a line for each pair"
            )
        if not counts[0]:
            raise InputError(f"{files[0]['path']} is empty")


def fault(source: Tokens, target: Tokens, max_length: int, max_ratio: float) -> str | None:
    """Why a pair is left out of training, if it is."""
    shorter, longer = sorted([len(source), len(target)])
    if not shorter:
        return "empty"
    return "too_long" if longer > max_length else "length_ratio" if longer > max_ratio * shorter else None
