"""The cores and the memory setting, shared evenly by the steps that run at a time on one host and cache."""

import fcntl
import os
import re
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import IO

from pipeline.digests import digest_of
from pipeline.errors import InputError

_seats: list[Path] = []  # the folder in which this process holds one
_COUNTS_A_SECOND = 4


def _cores() -> list[int]:
    return sorted(os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(os.cpu_count() or 1))


def _lock(file: IO[bytes], kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def seat(parent: Path) -> Iterator[None]:
    """A seat is a locked file, so a worker that is killed gives up its share."""
    folder = parent / f"seats-{digest_of([socket.gethostname(), _cores()])[:16]}"
    folder.mkdir(parents=True, exist_ok=True)
    for number in count():
        with (folder / str(number)).open("ab") as file:
            if _lock(file, fcntl.LOCK_EX):
                _seats.append(folder)
                _taken.cache_clear()
                try:
                    yield
                finally:
                    _seats.pop()
                return


@lru_cache(maxsize=1)
def _taken(folder: Path, moment: int) -> int:
    taken = 0
    for path in folder.iterdir():
        with path.open("rb") as file:
            taken += not _lock(file, fcntl.LOCK_SH)
    return taken


def _sharers() -> int:
    return max(_taken(_seats[-1], int(time.monotonic() * _COUNTS_A_SECOND)), 1) if _seats else 1


def all_threads() -> int:
    """HYBRIDMT_THREADS, or else the cores that this process may use."""
    setting = os.environ.get("HYBRIDMT_THREADS") or str(len(_cores()))
    if not setting.isdecimal() or int(setting) < 1:
        raise InputError(f"HYBRIDMT_THREADS must be a whole number from 1 up, not '{setting}'")
    return int(setting)


def thread_count() -> int:
    """This step's share, as of now."""
    return max(all_threads() // _sharers(), 1)


def memory_limit() -> int:
    """This step's share of HYBRIDMT_MEMORY, in bytes."""
    setting = os.environ.get("HYBRIDMT_MEMORY") or "1G"
    if not (match := re.fullmatch(r"([0-9]+)([KMG])", setting.upper())):
        raise InputError(f"HYBRIDMT_MEMORY must be a size such as 500M or 4G, not '{setting}'")
    return (int(match[1]) << {"K": 10, "M": 20, "G": 30}[match[2]]) // _sharers()
