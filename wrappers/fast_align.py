"""The word aligner fast_align."""

import tempfile
from pathlib import Path

from wrappers.bitext import Sentences, copy_links, write_bitext
from wrappers.process import Command, run
from wrappers.tool import UNKNOWN_VERSION, Tool, find_program

_NAME = "fast_align"


def find(folder: Path | None = None) -> Tool:
    program = find_program(_NAME, folder, "Build it as https://github.com/clab/fast_align describes.")
    return Tool(_NAME, UNKNOWN_VERSION, (program,))


def align(
    folder: Path | None,
    source: Sentences,
    target: Sentences,
    forward: Path,
    reverse: Path,
    log: Path,
    *,
    threads: int = 1,
) -> None:
    """Write source-target Pharaoh links: at most one for each target word in `forward`, source word in `reverse`.

    With more than one thread, counts are summed in no fixed order, so a near tie may fall either way.
    """
    (program,) = find(folder).files
    with tempfile.TemporaryDirectory(prefix="hybridmt-") as scratch:
        bitext, found = Path(scratch, "bitext"), Path(scratch, "links")
        written = write_bitext(bitext, source, target)
        for links, direction in ((forward, []), (reverse, ["-r"])):
            if any(written):
                command: Command = [program, "-i", bitext, "-d", "-o", "-v", *direction]
                run(_NAME, command, log, stdout=found, env={"OMP_NUM_THREADS": str(threads)})
            copy_links(_NAME, found, links, written, log)
