"""Protected spans: identifiers, numbers, placeholders and URLs, which stay one token and are never translated."""

import re
from collections.abc import Iterator
from functools import lru_cache

INNER_SPACE = "\u00a0"  # stands for a space inside a token

_UNITS = (
    "[nµμmck]?m[²³]?|[µμmk]?g|[µμm]?[lL]|[nµμm]s|[kMG]?Hz|[mkM]?[VW]|mA|[kMG]?Pa|[kMGT]i?B|KB|[kMG]bps|dB|rpm|°[CF]"
)
_DIGITS = r"[-+]?\d+(?:[.,:]\d+)*"
_NUMBER = re.compile(rf"{_DIGITS}(?:%|[ {INNER_SPACE}]?(?:{_UNITS}))?|\d+(?:[-/]\d+)+", re.ASCII)
_OPERAND = r"(?:[A-Za-z]|\d+(?:\.\d+)?)(?![\w-])"
_CHUNK = re.compile(
    rf"""(?<![\w.])(?P<whole>
            {_DIGITS}\ ?(?:{_UNITS})(?![\w/-])                                 # 3.5 mm
          | {_OPERAND}(?:\ (?:[<>=!]=|\*\*|[|&<>=+*^])\ {_OPERAND})+           # 1 < 2
        )
        | (?:\w\((?:[ !-'*-~]|\([ !-'*-~]{{0,40}}\)){{0,60}}\)|[!-~])+         # ASCII up to a space; f(a, b) is one
    """,
    re.VERBOSE | re.ASCII,
)
_CODE = re.compile(
    r"""[_\\|@^$%{}<>=*~\#+`] | &. | .& | \[. | .\]   # signs that prose does not use
      | \w\( | \(\) | \(\( | \)\) | ::                # calls, runs of brackets
      | [A-Za-z\d][.:][A-Za-z\d] | ^\.+[A-Za-z/]      # os.path, .txt
      | ^--?[A-Za-z] | ^/\w | \w/$ | ://              # --force, /usr/bin, URLs
      | [a-z][A-Z] | [A-Z]{2}[a-z]{2}                 # ValueError, IOError
      | [A-Za-z]\d | \d[A-Za-z] | [A-Z]-\d            # H2O, UTF-8
    """,
    re.VERBOSE,
)
_PROSE = re.compile(r"(?:[A-Za-z]\.)+|\d+(?:st|nd|rd|th|s)(?:-[a-z]+)*|[a-z]+\(e?s\)")  # e.g., 3rd, file(s)
_CLOSER = {"(": ")", "[": "]"}
_OPENER = {")": "(", "]": "["}
_MAX_EDGE = 8  # marks taken off each end of a chunk; bounds the cost of a line of brackets


@lru_cache(maxsize=1 << 18)
def span_kind(token: str) -> str | None:
    """'number' or 'code' for a protected token, None for an ordinary one."""
    if _NUMBER.fullmatch(token):
        return "number"
    return "code" if _CODE.search(token) and not _PROSE.fullmatch(token) else None


def _core(chunk: str) -> tuple[int, int]:
    """The part of a chunk that is left without the sentence's own quotes, brackets and stops."""
    start, stop = 0, len(chunk)
    if not any(map(str.isalnum, chunk)) and span_kind(chunk.rstrip(".,")):
        return 0, len(chunk.rstrip(".,"))
    for _ in range(2 * _MAX_EDGE):
        core = chunk[start:stop]
        if len(core) < 2:
            break
        first, last = core[0], core[-1]
        if last in ".,:!?\"'" or (last == ";" and not re.search(r"&#?\w+;$", core[-12:])):
            stop -= 1
        elif core.endswith("'s"):
            stop -= 2
        elif last in _OPENER and core.count(last) > core.count(_OPENER[last]) or last in _CLOSER:
            stop -= 1
        elif first in "\"',;:)]" or first in _CLOSER and core.count(first) > core.count(_CLOSER[first]):
            start += 1
        elif first == "(" and last == ")" and len(core) > 2 and core.find(")") >= core.rfind("("):
            start, stop = start + 1, stop - 1
        else:
            break
    return start, stop


def find_spans(line: str) -> Iterator[tuple[int, int]]:
    """The start and end of each protected span of a normalised line."""
    for match in _CHUNK.finditer(line):
        chunk = match[0]
        if match["whole"]:
            yield match.span()
        elif not chunk.isalpha() or span_kind(chunk):
            start, stop = _core(chunk)
            start, stop = match.start() + start, match.start() + stop
            if span_kind(line[start:stop]) and not _PROSE.fullmatch(line[start : stop + 1]):
                yield _with_accents(line, start, stop)


def _with_accents(line: str, start: int, stop: int) -> tuple[int, int]:
    """Widen a span over the accented Latin letters that touch it, and their words: café_menu, 2ème."""
    while start and _is_latin(line[start - 1]) and _is_latin_or_code(line[start]):
        start -= 1
    while stop < len(line) and _is_latin(line[stop]) and _is_latin_or_code(line[stop - 1]):
        stop += 1
    return start, stop


def _is_latin(character: str) -> bool:
    return character.isalpha() and character < "\u0250"


def _is_latin_or_code(character: str) -> bool:
    return character.isalnum() or character in "_/"
