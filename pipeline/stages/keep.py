"""Puts a copy of a model into the cache, so that a trained model outlives the original."""

import shutil
from pathlib import Path

from pipeline.cache import MANIFEST


def keep(out: Path, path: Path, name: str) -> None:
    shutil.copyfile(path, out / name)


def keep_entry(out: Path, entry: Path) -> None:
    shutil.copytree(entry, out, ignore=shutil.ignore_patterns(MANIFEST), dirs_exist_ok=True)
