"""Outside word splitters as parts."""

from functools import partial
from pathlib import Path

from pipeline.text.segment import Splitter
from wrappers import command as outside_command
from wrappers import stanza_nlp


def command(command: str | list[str], folder: Path, log: Path) -> Splitter:
    return lambda lines: [line.split() for line in outside_command.apply(command, folder, lines, log)]


def stanza(language: str, folder: Path | None, package: str) -> Splitter:
    return partial(stanza_nlp.segment, stanza_nlp.Models(language, folder, package))
