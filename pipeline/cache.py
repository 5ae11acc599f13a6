"""The stage cache: a folder for each entry, which counts only while its files are those of its manifest."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from pipeline.digests import digest_of, file_digest
from pipeline.sealed import read_sealed, sealed
from pipeline.text.lines import write_json

MANIFEST, PROGRESS = "manifest.json", "progress"


class Entry(NamedTuple):
    digest: str  # of its files
    made_from: dict[str, Any]  # what was given to Cache.writing


def _stamp(path: Path) -> list[int]:
    """Any write changes this, even one that sets the modification time back."""
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._unfinished = folder / "unfinished"

    def read(self, name: str) -> Entry | None:
        """None if the entry is missing or was changed. A file is hashed only if its stamp is new."""
        folder, restamped = self.folder / name, False
        try:
            if not (manifest := read_sealed(folder / MANIFEST)):
                return None
            for file, record in manifest["files"].items():
                stamp = _stamp(folder / file)
                if stamp != record["stamp"]:
                    if stamp[0] != record["stamp"][0] or file_digest(folder / file) != record["sha256"]:
                        return None
                    record["stamp"], restamped = stamp, True
            if restamped:
                self._restamp(name, manifest)
            digests = {file: record["sha256"] for file, record in manifest["files"].items()}
            return Entry(digest_of(digests), manifest["made_from"])
        except FileNotFoundError, NotADirectoryError:
            return None

    def _restamp(self, name: str, manifest: dict[str, Any]) -> None:
        """Spares a cache that was copied from being hashed at every start. It may be read-only, or in use."""
        with suppress(OSError), self.lock(name, wait=False):
            write_json(self.folder / name / "manifest.new", sealed(manifest))
            (self.folder / name / "manifest.new").replace(self.folder / name / MANIFEST)

    def lock(self, name: str, wait: bool = True) -> FileLock:
        return FileLock(self.folder / "locks" / name, timeout=-1 if wait else 0)

    @contextmanager
    def writing(self, name: str, made_from: dict[str, Any]) -> Iterator[Path]:
        """An empty folder that becomes the entry if the block ends well. The caller holds the lock."""
        aside = self._unfinished / name
        shutil.rmtree(aside, ignore_errors=True)
        fresh = aside / "new"
        fresh.mkdir(parents=True)
        try:
            yield fresh
            paths = sorted(path for path in fresh.rglob("*") if path.is_file())
            files = {
                str(path.relative_to(fresh)): {"sha256": file_digest(path), "stamp": _stamp(path)} for path in paths
            }
            write_json(fresh / MANIFEST, sealed({"made_from": made_from, "files": files}))
            if (self.folder / name).exists():
                (self.folder / name).rename(aside / "old")
            fresh.rename(self.folder / name)
            shutil.rmtree(self.folder / PROGRESS / name, ignore_errors=True)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise OSError(f"no room in {self.folder}: {error.strerror}. Make some, and run again") from None
            raise
        finally:
            shutil.rmtree(aside, ignore_errors=True)

    def progress(self, name: str, inputs: dict[str, str]) -> Path:
        """A folder that lasts until the entry is written."""
        folder = self.folder / PROGRESS / name / digest_of(inputs)[:16]
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def sweep(self) -> None:
        """Remove what dead runs left unfinished."""
        for aside in self._unfinished.glob("*"):
            with suppress(Timeout), self.lock(aside.name, wait=False):
                shutil.rmtree(aside, ignore_errors=True)
