"""The mark of a label's shortcut key, as in `_Open` and `E&xit`, which would make its word an identifier."""

import re

from pipeline.text.segment import UNSPACED

_MARK = re.compile(r"(?<!\S)_(?=[A-Z][a-z]*\b)|(?<![&\w])[A-Za-z]*&(?=[a-z]+\b(?!;))|(?<!\S)&(?=[A-Z][a-z]*\b(?!;))")
_APPENDED = re.compile(r" ?\([_&][A-Z0-9]\)")
_LONGEST = 60


def without_accelerator(text: str) -> tuple[str, str]:
    """The text, and the mark with its letter if it had one."""
    marks = list(_MARK.finditer(text))
    if len(text) > _LONGEST or text.count("_") + text.count("&") != 1:
        return text, ""
    if appended := _APPENDED.search(text):
        return text.replace(appended[0], ""), appended[0][-3:-1]
    at = marks[0].end() - 1 if marks else None
    return (text, "") if at is None else (text[:at] + text[at + 1 :], text[at : at + 2])


def with_accelerator(text: str, mark: str, language: str) -> str:
    """On the same letter where the translation has it, and else in brackets before any closing dots or colon."""
    if not mark:
        return text
    if language not in (*UNSPACED, "ko") and (letter := re.search(rf"(?i)(?<!\S)[^\W\d_]*?(?={mark[1]})", text)):
        return text[: letter.end()] + mark[0] + text[letter.end() :]
    end = len(text.rstrip(".…:： \n"))
    return f"{text[:end]}({mark.upper()}){text[end:]}"
