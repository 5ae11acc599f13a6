"""Puts a copy of a model file into the cache, so that a trained model outlives the original."""

import shutil
from pathlib import Path


def keep(out: Path, path: Path, name: str) -> None:
    shutil.copyfile(path, out / name)
