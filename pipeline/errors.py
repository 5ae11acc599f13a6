"""The errors that are shown to users without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches

from wrappers.process import ToolError


class InputError(Exception):
    """A fault that the user can mend. The message names the file, the line and the cause."""


EXPECTED = (InputError, ToolError, OSError)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The message for a misspelt name, with the nearest known one."""
    nearest = get_close_matches(name, list(known), n=1, cutoff=0.0)
    return f"unknown {kind} '{name}'" + (f"; did you mean '{nearest[0]}'?" if nearest else "")
