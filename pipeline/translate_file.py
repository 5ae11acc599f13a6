"""Plain text through a translator, between files or the standard streams."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from pipeline.batches import as_they_come
from pipeline.text.lines import read_lines, stream_lines

BATCH = 2000


@contextmanager
def replacing(path: Path | None) -> Iterator[IO[bytes]]:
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
    """In a pipe or at a prompt, a line is answered without waiting for the next."""
    # A stream of its own, as Python cannot end while a thread is reading sys.stdin.
    lines = read_lines(source) if source else stream_lines(os.fdopen(os.dup(0), "rb"), "standard input")
    with replacing(target) as stream:
        for batch in as_they_come(lines, BATCH):
            stream.write("".join(f"{line}\n" for line in translate(batch)).encode())
            stream.flush()
