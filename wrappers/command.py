"""Any command that writes one UTF-8 line for each line that it reads, such as a segmenter or a translator."""

import shlex
from collections.abc import Sequence
from os.path import isfile
from pathlib import Path

from wrappers.process import ToolError, run_lines
from wrappers.tool import UNKNOWN_VERSION, Tool, find_program

_HOW_TO_GET = "Install it, or give the path of an executable file."

# Python's and Java's line readers end a line at a lone CR, others at the rest of these, and C strings end at NUL.
_BREAKS_AS_SPACES = str.maketrans(dict.fromkeys("\0\r\v\f\x1c\x1d\x1e\x85\u2028\u2029", " "))


def find(command: str | Sequence[str], folder: Path) -> Tool:
    """The program, and those arguments (or values of `--option=value`) that name files, as seen from `folder`."""
    program, arguments = _resolve(command, folder)
    named = (folder.absolute() / name for argument in arguments for name in (argument, argument.partition("=")[2]))
    # Unlike Path.is_file, isfile accepts an argument that is too long for a file name.
    return Tool(program.name, UNKNOWN_VERSION, (program, *filter(isfile, named)))


def apply(command: str | Sequence[str], folder: Path, lines: Sequence[str], log: Path) -> list[str]:
    """Run the command in `folder`. A string is split as a shell would split it, but no shell runs: `|` is no pipe.

    A character that the command might take for the end of a line reaches it as a space. It may write CRLF and a BOM.
    """
    program, arguments = _resolve(command, folder)
    safe_lines = [line.translate(_BREAKS_AS_SPACES) for line in lines]
    answers = run_lines(program.name, [program, *arguments], safe_lines, log, cwd=folder)
    if answers:
        answers[0] = answers[0].removeprefix("\ufeff")
    return [answer.removesuffix("\r") for answer in answers]


def _resolve(command: str | Sequence[str], folder: Path) -> tuple[Path, list[str]]:
    try:
        words = shlex.split(command) if isinstance(command, str) else list(command)
    except ValueError as error:
        raise ToolError(f"The command {command!r} cannot be split into words: {error}") from error
    if not words:
        raise ToolError("The command is empty")
    name, *arguments = words
    if "/" not in name:
        return find_program(name, None, _HOW_TO_GET), arguments
    path = folder / name
    return find_program(path.name, path.parent, _HOW_TO_GET), arguments
