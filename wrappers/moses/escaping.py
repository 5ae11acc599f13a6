"""Moses' usual escapes, for the signs that it reads as factors, non-terminals or XML."""

import re
from collections.abc import Iterable

_ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
_ESCAPE_TABLE = str.maketrans(_ESCAPES)
_SIGNS = {escaped: sign for sign, escaped in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(_SIGNS))


def escape(token: str) -> str:
    return token.translate(_ESCAPE_TABLE)


def unescape(token: str) -> str:
    return _ESCAPED.sub(lambda match: _SIGNS[match[0]], token)


def escaped_line(tokens: Iterable[str]) -> str:
    return escape(" ".join(tokens))


def unescaped_tokens(line: str) -> list[str]:
    """Only U+0020 separates tokens: `str.split` would also cut at U+00A0."""
    return [token for token in unescape(line).split(" ") if token]
