"""Which entries each workdir of a cache needs, and freeing the others."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from filelock import Timeout

from pipeline.cache import PROGRESS, Cache
from pipeline.digests import digest_of
from pipeline.text.lines import read_json, write_json

_USERS = "users"
_ENTRY = re.compile(r"[a-z]+-[0-9a-f]{24}")


def register(cache: Cache, workdir: Path, state: str, entries: Iterable[str]) -> None:
    """`state` is `planned` or `finished`: a model is in use until the next run has replaced it."""
    place = os.path.relpath(workdir, cache.folder) if cache.folder.is_relative_to(workdir) else str(workdir)
    path, record = (
        cache.folder / _USERS / f"{digest_of(place)[:16]}-{state}.json",
        {"workdir": place, "entries": sorted(entries)},
    )
    with suppress(OSError, ValueError):
        if read_json(path) == record:
            return
    with cache.lock(_USERS):
        path.parent.mkdir(exist_ok=True)
        write_json(path.with_suffix(".new"), record)
        path.with_suffix(".new").replace(path)


def _of_last_run(workdir: Path) -> set[str]:
    """A workdir that was copied has registered no finished run under its new name."""
    path = workdir / "results.json"
    return {step["entry"] for step in read_json(path)["steps"]} if path.exists() else set()


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def clean(cache: Cache, workdir: Path, forget_missing: bool, dry_run: bool) -> Iterator[str]:
    """Says what it does. A workdir that is not found may only have moved, so by default its entries stay."""
    freed, missing, in_use = [], set(), _of_last_run(workdir)
    with cache.lock(_USERS):
        for path in sorted((cache.folder / _USERS).glob("*.json")):
            record = read_json(path)
            is_there = (cache.folder / record["workdir"]).is_dir()
            if is_there or not forget_missing:
                in_use |= set(record["entries"]) | _of_last_run(cache.folder / record["workdir"])
                missing |= set() if is_there else {record["workdir"]}
            elif not dry_run:
                path.unlink()
        for folder in sorted([*cache.folder.iterdir(), *cache.folder.glob(f"{PROGRESS}/*")]):
            if _ENTRY.fullmatch(folder.name) and folder.name not in in_use:
                with suppress(Timeout), cache.lock(folder.name, wait=False):
                    freed.append(_size(folder))
                    if not dry_run:
                        shutil.rmtree(folder)
    if not dry_run:
        cache.sweep()
    yield from (
        f"Kept the entries of {place}, which is gone or has moved; --forget-missing frees them"
        for place in sorted(missing)
    )
    yield f"{'Would free' if dry_run else 'Freed'} {len(freed)} entries, {sum(freed) / 1e6:,.1f} MB, in {cache.folder}"
