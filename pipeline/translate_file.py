"""Plain text through a translator, between files or the standard streams."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

from pipeline.text.lines import read_lines, stream_lines

_BATCH = 2000


@contextmanager
def _opened(path: Path | None) -> Iterator[IO[bytes]]:
    """A file is replaced only once all of it is written, so a failure loses nothing and it may be the input too."""
    if path is None:
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as stream:
            yield stream
    else:
        path = path.resolve()
        aside = path.with_name(f".{path.name}.{os.getpid()}")
        try:
            with aside.open("wb") as stream:
                if path.exists():
                    aside.chmod(path.stat().st_mode)
                yield stream
            aside.replace(path)
        finally:
            aside.unlink(missing_ok=True)


def translate_file(translate: Callable[[list[str]], list[str]], source: Path | None, target: Path | None) -> None:
    """At a terminal, each line is answered as it is typed."""
    lines = read_lines(source) if source else stream_lines(sys.stdin.buffer, "standard input")
    size = 1 if source is None and sys.stdin.isatty() else _BATCH
    with _opened(target) as stream:
        while batch := list(islice(lines, size)):
            stream.write("".join(f"{line}\n" for line in translate(batch)).encode())
            stream.flush()
