"""The rule-based translator Apertium.

We write its stream format ourselves, with a NUL after each line. That flushes every stage, whereas its own text
format lets rules move words from one line to the next.
"""

import re
import shlex
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from wrappers.process import Command, ToolError, failure, run
from wrappers.tool import UNKNOWN_VERSION, Tool, find_program

FindSpans = Callable[[str], Iterable[tuple[int, int]]]

_NAME = "Apertium"
_RESERVED = re.compile(r"[][\\^$@/<>{}]")
# Apertium ends its input at NUL and U+FFFF, drops soft hyphens, and reads ~ as a mark for its post-generator.
_UNSAFE = re.compile(r"(?:[\x00-\x1f~\xad\uffff]|[^\S ])+")
_SENTENCE_END = ".[]"  # as apertium-destxt writes it: the tagger needs the stop, and the empty blank marks it as ours
_MARKUP = re.compile(r"\\(?P<escaped>.)|\[(?P<kept>\d+)\]|\[\]")


def find(mode: str, data: Path | None = None) -> Tool:
    """Apertium with a mode such as `eng-spa`. `data` is a folder that holds `modes/`, if not the installed one."""
    how_to_get = f"On Debian: apt-get install apertium-{mode}, or its reverse pair. See https://apertium.org"
    program = find_program("apertium", None, how_to_get)
    script = program.read_text(encoding="utf-8", errors="replace")
    mode_file = (data or program.resolve().parents[1] / "share" / "apertium") / "modes" / f"{mode}.mode"
    if not mode_file.is_file():
        raise ToolError(f"Apertium has no mode {mode} in {mode_file.parent}. {how_to_get}")
    named = map(Path, shlex.split(mode_file.read_text(encoding="utf-8")))
    models = [path for path in named if path.is_absolute() and path.is_file()]
    version = re.search(r'apertium_version="Apertium (\S+)"', script)
    return Tool(_NAME, version[1] if version else UNKNOWN_VERSION, (program, mode_file.absolute(), *models))


def translate(
    mode: str, lines: Sequence[str], log: Path, *, data: Path | None = None, find_spans: FindSpans | None = None
) -> list[str]:
    """One raw line for each raw line, without marks on unknown words.

    `find_spans` gives the start and stop of each part of a line that must come through as typed.
    """
    program, mode_file = find(mode, data).files[:2]
    encoded = [_encode(line, find_spans) for line in lines]
    with tempfile.TemporaryDirectory(prefix="hybridmt-") as folder:
        given, answered = Path(folder, "in"), Path(folder, "out")
        given.write_bytes("".join(f"{stream}{_SENTENCE_END}\n\0" for stream, _ in encoded).encode())
        command: Command = [program, "-d", mode_file.parents[1], "-f", "none", "-z", "-u", mode]
        run(_NAME, command, log, stdin=given, stdout=answered)
        *answers, rest = answered.read_bytes().decode().rstrip("\0").split("\n")  # each stage adds a NUL at the end
    if rest or len(answers) != len(lines):
        raise failure(_NAME, f"wrote {len(answers)} lines for the {len(lines)} that it was given", log)
    return [_decode(answer.lstrip("\0"), kept) for answer, (_, kept) in zip(answers, encoded, strict=True)]


def _encode(line: str, find_spans: FindSpans | None) -> tuple[str, list[str]]:
    """A line in the stream format, and the parts of it that Apertium sees only as the blanks `[0]`, `[1]` and so on."""
    spans = [*(match.span() for match in _UNSAFE.finditer(line)), *(find_spans(line) if find_spans else ())]
    stream: list[str] = []
    kept: list[str] = []
    position = 0
    for start, stop in sorted(spans):
        if kept and start <= position:
            kept[-1] += line[position:stop]
        else:
            stream += [_escape(line[position:start]), f"[{len(kept)}]"]
            kept.append(line[start:stop])
        position = max(position, stop)
    return "".join([*stream, _escape(line[position:])]), kept


def _escape(text: str) -> str:
    return _RESERVED.sub(r"\\\g<0>", text)


def _decode(stream: str, kept: list[str]) -> str:
    text = " ".join(stream.replace(_SENTENCE_END, "").split())  # a word that Apertium deletes leaves its space behind
    return _MARKUP.sub(lambda match: kept[int(match["kept"])] if match["kept"] else match["escaped"] or "", text)
