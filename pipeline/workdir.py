"""What a finished run leaves for later commands to start from."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pipeline.cache import Cache
from pipeline.errors import InputError
from pipeline.sealed import read_sealed

FORMAT_VERSION = 1
SELECTION = "selection"  # the name of the chosen output
SETS = "scored-sets"  # the folder of each test set's source and reference
_OUTSIDE = ("command", "stanza", "berkeley", "spacy", "apertium", "moses")


def read_model(workdir: Path) -> dict[str, Any]:
    path = workdir / "model.json"
    if not path.is_file():
        raise InputError(f"{workdir} holds no finished run, as it has no model.json; train with `hybridmt run`")
    if not (model := read_sealed(path)):
        raise InputError(f"{path} is damaged or was edited; run the experiment again to write it anew")
    if (stored_version := model["format_version"]) != FORMAT_VERSION:
        raise InputError(f"{path} has format version {stored_version}, which needs a later hybridmt")
    return model


def read_updatable(workdir: Path) -> dict[str, Any]:
    if "origin" not in (model := read_model(workdir)):
        raise InputError(f"{workdir} is an exported model; an update needs the workdir that it was trained in")
    return model


def model_entry(workdir: Path, model: dict[str, Any], name: str) -> Path:
    """The folder of one of the model's cache entries, once it is found to be intact."""
    cache = Cache(workdir.absolute() / model["cache"])
    entry = cache.read(name)
    if not entry or entry.digest != model["entries"][name]:
        raise InputError(f"{cache.folder / name} is missing or was changed; run the experiment again")
    return cache.folder / name


def outside_tools(description: Any) -> Iterator[str]:
    if isinstance(description, dict):
        yield from (tool for tool in _OUTSIDE if description.get("$part", "").startswith(tool))
    for item in description.values() if isinstance(description, dict) else description:
        yield from outside_tools(item) if isinstance(item, dict | list) else ()
