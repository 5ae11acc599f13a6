"""What a finished run leaves for later commands to start from."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pipeline.cache import Cache
from pipeline.errors import InputError
from pipeline.text.lines import read_json

FORMAT_VERSION = 1
SETS = "scored-sets"  # the folder of each test set's source and reference
_OUTSIDE = ("command", "stanza", "berkeley", "spacy", "apertium", "moses")


def read_model(workdir: Path) -> dict[str, Any]:
    path = workdir / "model.json"
    if not path.is_file():
        raise InputError(f"{workdir} holds no finished run, as it has no model.json; train with `hybridmt run`")
    try:
        model: dict[str, Any] = read_json(path)
        stored_version = model["format_version"]
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged; run the experiment again to write it anew") from None
    if stored_version != FORMAT_VERSION:
        raise InputError(f"{path} has format version {stored_version}, which needs a later hybridmt")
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
