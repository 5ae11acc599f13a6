"""Finding an outside tool, and saying what identifies it."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from wrappers.process import ToolError

UNKNOWN_VERSION = "unknown"


@dataclass(frozen=True)
class Tool:
    name: str
    version: str
    files: tuple[Path, ...]
    """The programs and model files whose contents belong in a cache key."""


def find_program(name: str, folder: Path | None, how_to_get: str) -> Path:
    """The absolute path of a program in `folder`, or on PATH if no folder is given."""
    found = shutil.which(name if folder is None else folder.absolute() / name)
    if found is None:
        place = "on PATH" if folder is None else f"in {folder}"
        raise ToolError(f"The program {name} was not found {place}. {how_to_get}")
    return Path(found).absolute()
