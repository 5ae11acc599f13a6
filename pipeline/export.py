"""A trained model as one folder that needs neither the corpus nor the cache."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.cache import MANIFEST, Cache
from pipeline.errors import InputError
from pipeline.sealed import sealed
from pipeline.text.lines import write_json
from pipeline.workdir import model_entry, outside_tools, read_model

# The training text stands beside the models that were learnt from it, and must not travel with them.
_LEFT_BEHIND = shutil.ignore_patterns("*.tokens", "*.raw", "*.pieces", "kept.txt", "*.arpa", MANIFEST)


def export_model(workdir: Path, folder: Path) -> list[str]:
    """Returns the outside tools that it still needs."""
    model = read_model(workdir)
    model.pop("origin", None)
    if folder.exists():
        raise InputError(f"{folder} exists; name a new folder")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        cache, digests = Cache(Path(scratch, "model", "models")), {}
        for name in model["entries"]:
            with cache.writing(name, {}) as out:
                shutil.copytree(model_entry(workdir, model, name), out, ignore=_LEFT_BEHIND, dirs_exist_ok=True)
            entry = cache.read(name)
            assert entry is not None
            digests[name] = entry.digest
        (cache.folder / "unfinished").rmdir()
        settings = {key: model["settings"][key] for key in ("source", "target", "pretokenized")}
        write_json(
            cache.folder.parent / "model.json",
            sealed(model | {"cache": "models", "entries": digests, "settings": settings}),
        )
        cache.folder.parent.rename(folder)
    return sorted(set(outside_tools(model["parts"])))
