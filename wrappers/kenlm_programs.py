"""KenLM's `lmplz` and `build_binary`, which the Python module lacks."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from wrappers.process import Command, run, write_lines
from wrappers.tool import UNKNOWN_VERSION, Tool, find_program

_HOW_TO_GET = "Build KenLM as https://github.com/kpu/kenlm describes. A Moses build has it too, in bin/."


def find(folder: Path | None = None) -> Tool:
    """Neither program reports a version."""
    return Tool("KenLM", UNKNOWN_VERSION, (_program("lmplz", folder), _program("build_binary", folder)))


def estimate(
    folder: Path | None,
    sentences: Iterable[Sequence[str]],
    arpa: Path,
    log: Path,
    *,
    order: int,
    prune: Sequence[int] = (),
    memory: str = "1G",
) -> None:
    """Write a modified Kneser-Ney model. An order whose discounts the text leaves undefined gets 0.5, 1 and 1.5.

    lmplz fails on the tokens `<s>`, `</s>` and `<unk>`: escape them in the way that the model will be queried.
    """
    with tempfile.TemporaryDirectory(prefix="lmplz-", dir=arpa.parent) as scratch:
        text = Path(scratch, "text")
        write_lines(text, map(" ".join, sentences))
        options = ["--order", str(order), "--discount_fallback", "--memory", memory, "--temp_prefix", "./"]
        options += ["--prune", *map(str, prune[:order])] if any(prune) else []
        run("lmplz", [_program("lmplz", folder), *options], log, stdin=text, stdout=arpa, cwd=text.parent)


def build_binary(folder: Path | None, arpa: Path, binary: Path, log: Path) -> None:
    """Convert ARPA text to the probing format."""
    # By default it writes through a memory map, which dies without a message on a full disk.
    command: Command = [_program("build_binary", folder), "-w", "after", "probing", arpa.absolute(), binary.absolute()]
    run("build_binary", command, log)


def _program(name: str, folder: Path | None) -> Path:
    return find_program(name, folder, _HOW_TO_GET)
