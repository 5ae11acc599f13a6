"""Tokens that preordering inserts. They are spelt in full width, as no token of a user's text is."""

from pipeline.text.width import WIDE

_SIGN = "＠"


def marker(name: str) -> str:
    return _SIGN + name.translate(WIDE)


def is_marker(token: str) -> bool:
    return token.startswith(_SIGN)
