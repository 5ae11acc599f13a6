"""The programs of a Moses build."""

import re
import tempfile
from pathlib import Path
from typing import Literal

from wrappers.process import Command, run
from wrappers.tool import UNKNOWN_VERSION, Tool, find_program

Decoder = Literal["moses", "moses2"]

_HOW_TO_GET = "Build Moses as https://github.com/moses-smt/mosesdecoder describes; moses2 needs --with-xmlrpc-c."
_EXTRACTION = ("extract-lex", "extract", "extract-rules", "score", "consolidate", "lexical-reordering-score")
_TUNING = ("extractor", "mert", "evaluator")
_BINARISING = {"moses": ("CreateOnDiskPt", "processLexicalTable"), "moses2": ("CreateProbingPT",)}


def find(home: Path | None, decoder: Decoder = "moses2", *, training: bool = True) -> Tool:
    """Moses in `home`/bin, or on PATH without a home. Without `training`, only the decoder must be there."""
    names = [decoder, *(_EXTRACTION + _TUNING + _BINARISING[decoder] if training else ())]
    files = tuple(program(home, name) for name in names)
    return Tool("Moses", _version(home) if training or decoder == "moses" else UNKNOWN_VERSION, files)


def program(home: Path | None, name: str) -> Path:
    return find_program(name, home / "bin" if home else None, _HOW_TO_GET)


class Workshop:
    """Runs Moses' programs in one folder. They are given plain relative names, so its own path may hold any sign."""

    def __init__(self, home: Path | None, folder: Path, log: Path) -> None:
        self.home = home
        self.folder = folder
        self.log = log

    def run(self, name: str, arguments: Command, stdin: str | None = None, stdout: str | None = None) -> None:
        run(
            f"Moses' {name}",
            [program(self.home, name), *arguments],
            self.log,
            stdin=self.folder / stdin if stdin else None,
            stdout=self.folder / stdout if stdout else None,
            cwd=self.folder,
        )

    def sort(self, name: str, threads: int) -> None:
        """Sort a file in place, by bytes, as the scorers expect."""
        command = ["sort", f"--parallel={threads}", "-S", "512M", "-T", ".", "-o", name, name]
        run("sort", command, self.log, cwd=self.folder, env={"LC_ALL": "C"})


def _version(home: Path | None) -> str:
    """Only `moses` knows the version; `moses2` has no such option."""
    with tempfile.TemporaryDirectory(prefix="hybridmt-") as name:
        log = Path(name, "log")
        Workshop(home, log.parent, log).run("moses", ["--version"])
        match = re.search(r"commit hash\):\s+(\S+)", log.read_text(errors="replace"))
    return match[1] if match else UNKNOWN_VERSION
