"""What the spelling of a word says about its tag, for words that the treebank lacks or seldom has."""

import re

from pipeline.text.spans import span_kind

SHAPES = ("lower", "hyphenated", "capitalised", "capitals", "caseless", "digits", "mark", "number", "name", "code")
_NAME = re.compile(r"[^\W_]+(?:[-/][^\W_]+)*")  # H2O and ValueError, but not os.path or f()
_LONGEST_SUFFIX = 4


def shape_of(word: str) -> str:
    if kind := span_kind(word):
        return "name" if kind == "code" and _NAME.fullmatch(word) else kind
    if not any(map(str.isalnum, word)):
        return "mark"
    if word[0].isdigit():
        return "digits"
    if word.isupper():
        return "capitals"
    if "-" in word:
        return "hyphenated"
    return "capitalised" if word[0].isupper() else "lower" if word[0].islower() else "caseless"


def signatures(word: str) -> list[str]:
    """Ever narrower classes of the word: its shape, then that with more of its ending. Protected spans have one."""
    shape = shape_of(word)
    longest = 0 if shape in ("number", "name", "code") else min(_LONGEST_SUFFIX, max(len(word) - 2, 1))
    return [shape] + [f"{shape} {word[-size:]}" for size in range(1, longest + 1)]
