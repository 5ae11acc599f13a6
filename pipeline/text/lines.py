"""Text files as users save them, and the token files that stages hand on."""

import json
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BufferedIOBase, TextIOWrapper
from pathlib import Path
from typing import IO, Any

from xopen import xopen

from pipeline.errors import InputError

MAX_LINE_LENGTH = 100_000

Tokens = list[str]


def stream_lines(stream: IO[bytes] | BufferedIOBase, name: str, encoding: str = "utf-8") -> Iterator[str]:
    """NFC lines without their ends. Only LF or CRLF ends a line; byte-order marks are dropped."""
    # Bad bytes become lone surrogates, which tells us the line that they are on.
    text = TextIOWrapper(stream, encoding, errors="surrogateescape", newline="\n")  # type: ignore[type-var]
    number = 1
    try:
        while line := text.readline(MAX_LINE_LENGTH + 3):
            line = line.removesuffix("\n").removesuffix("\r").removeprefix("\ufeff")
            if len(line) > MAX_LINE_LENGTH:
                raise InputError(f"{name}:{number}: the line is over {MAX_LINE_LENGTH:,} characters long")
            line.encode()
            yield unicodedata.normalize("NFC", line)
            number += 1
    except UnicodeError:
        raise InputError(
            f"{name}:{number}: not {encoding.upper()} text. Save it as UTF-8; for a corpus or dictionary you can "
            "instead name its encoding in the experiment file, as in {path: FILE, encoding: cp932}"
        ) from None


def check_line(line: str) -> str:
    """For text that did not come from a file."""
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"a line is over {MAX_LINE_LENGTH:,} characters long")
    try:
        line.encode()
    except UnicodeError:
        raise InputError("a line is not valid Unicode text") from None
    return line


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """A user's file, plain or compressed."""
    try:
        with xopen(path, "rb", threads=0) as stream:
            yield stream
    except InputError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from None


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a user's file, plain or compressed."""
    with opened(path) as stream:
        yield from stream_lines(stream, str(path), encoding)


def read_bytes(path: Path) -> bytes:
    with opened(path) as stream:
        return stream.read()


def read_text(path: Path, encoding: str = "utf-8") -> str:
    return "".join(f"{line}\n" for line in read_lines(path, encoding))


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)


def stored_lines(path: Path) -> list[str]:
    """Exactly the lines that write_lines wrote."""
    return path.read_bytes().decode().split("\n")[:-1]


def write_tokens(path: Path, sentences: Iterable[Sequence[str]]) -> None:
    write_lines(path, map(" ".join, sentences))


def stream_tokens(path: Path) -> Iterator[Tokens]:
    """Splits at U+0020 only: a protected span holds its own spaces as U+00A0."""
    with path.open(encoding="utf-8", newline="\n") as file:
        for line in file:
            yield line[:-1].split(" ") if len(line) > 1 else []


def read_tokens(path: Path) -> list[Tokens]:
    """Equal tokens are one object, which takes an eighth of the memory."""
    return [list(map(sys.intern, tokens)) for tokens in stream_tokens(path)]


def write_json(path: Path, value: Any) -> None:
    write_lines(path, [json.dumps(value, ensure_ascii=False, indent=1)])


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
