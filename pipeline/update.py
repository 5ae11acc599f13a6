"""The experiment file of an update."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from pipeline.errors import InputError
from pipeline.workdir import read_updatable

FILE = "update.yaml"
_INHERITED = ("format", "encoding", "first", "weight")


def write_update(earlier: Path, corpora: Sequence[Path], workdir: Path) -> Path:
    """With as many corpora as before, each has the settings of the one in its place."""
    before, path = read_updatable(earlier)["origin"]["document"]["train"], workdir / FILE
    if workdir.resolve() == earlier.resolve() or (workdir / "model.json").exists() and not path.exists():
        raise InputError(f"{workdir} holds another run, which an update would replace; name a new --workdir")
    before = before if isinstance(before, list) else [before]
    train: list[dict[str, Any]] = [{"path": str(corpus.absolute())} for corpus in corpora]
    for new, old in zip(train, before, strict=True) if len(train) == len(before) else ():
        new |= {key: old[key] for key in _INHERITED if isinstance(old, dict) and key in old}
    workdir.mkdir(parents=True, exist_ok=True)
    document = {"updates": str(earlier.resolve()), "train": train}
    path.write_text(yaml.safe_dump(document, allow_unicode=True, sort_keys=False), encoding="utf-8")
    return path
