"""The formats of files that hold both sides, by their endings."""

from pathlib import Path
from typing import Literal

Kind = Literal["tmx", "xliff", "po", "tsv", "csv", "xlsx", "aspec"]
MEMORIES = ("tmx", "xliff", "po")  # in these, a later translation replaces an earlier one
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
ENDINGS = {
    ".tmx": "tmx",
    **dict.fromkeys([".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"], "xliff"),
    **dict.fromkeys([".po", ".pot"], "po"),
    ".tsv": "tsv",
    ".csv": "csv",
    ".xlsx": "xlsx",
}


def format_of(path: Path) -> str:
    """Its ending, before that of any compression."""
    return (path.with_suffix("") if path.suffix.lower() in COMPRESSED else path).suffix.lower()


def kind_of(path: Path) -> str:
    return ENDINGS.get(format_of(path), "")
