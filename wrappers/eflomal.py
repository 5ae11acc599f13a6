"""The word aligner eflomal. It is under the GPL, so it runs as a program of its own and is never imported."""

import sys
import tempfile
from importlib import metadata
from pathlib import Path

from wrappers.bitext import Sentences, copy_links, write_bitext
from wrappers.process import Command, ToolError, run
from wrappers.tool import Tool

_NAME = "eflomal"
_SCRIPT, _SAMPLER = "eflomal-align", "eflomal"
_HOW_TO_GET = "Install it with: pip install eflomal"


def find() -> Tool:
    """The package that is installed for this interpreter, whether or not its scripts are on PATH."""
    try:
        package = metadata.distribution(_NAME)
    except metadata.PackageNotFoundError as error:
        raise ToolError(f"eflomal is not installed. {_HOW_TO_GET}") from error
    files = {file.name: Path(file.locate()).resolve() for file in package.files or ()}
    if not {_SCRIPT, _SAMPLER} <= files.keys():
        raise ToolError(f"eflomal is installed without its programs. {_HOW_TO_GET}")
    return Tool(_NAME, package.version, (files[_SCRIPT], files[_SAMPLER]))


def align(source: Sentences, target: Sentences, forward: Path, reverse: Path, log: Path, *, threads: int = 1) -> None:
    """Write source-target Pharaoh links: at most one for each target word in `forward`, source word in `reverse`.

    eflomal takes no seed, so two runs differ. A pair with 1,024 tokens or more on a side gets no links.
    """
    script = find().files[0]
    with tempfile.TemporaryDirectory(prefix="hybridmt-") as scratch:
        bitext, found_forward, found_reverse = (Path(scratch, name) for name in ("bitext", "forward", "reverse"))
        written = write_bitext(bitext, source, target)
        if any(written):
            command: Command = [sys.executable, script, "-i", bitext, "-f", found_forward, "-r", found_reverse]
            run(_NAME, command, log, env={"OMP_NUM_THREADS": str(threads), "TMPDIR": scratch})
        copy_links(_NAME, found_forward, forward, written, log)
        copy_links(_NAME, found_reverse, reverse, written, log)
