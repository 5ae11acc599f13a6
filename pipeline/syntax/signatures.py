"""What the spelling of a word says about its tag, for words that the treebank lacks or seldom has."""

import re

from pipeline.text.spans import span_kind

SHAPES = ("lower", "hyphenated", "capitalised", "capitals", "caseless", "digits", "mark", "number", "name", "code")
_NAME = re.compile(r"[^\W_]+(?:[-/][^\W_]+)*")  # H2O and ValueError, but not os.path or f()
_HAN = re.compile("[\u4e00-\u9fff]+")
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


def _dictionary_class(word: str) -> str:
    """What jieba's dictionary calls a word of Han characters, or its last part."""
    import rjieba

    return str(rjieba.tag(word, False)[-1][1])


def signatures(word: str) -> list[str]:
    """Ever narrower classes of the word: its shape, then that with more of its ending. Protected spans have one."""
    shape = shape_of(word)
    if _HAN.fullmatch(word):
        kind = f"{shape} {_dictionary_class(word)}"
        return [shape, kind, f"{kind} {word[-1]}"]
    longest = 0 if shape in ("number", "name", "code") else min(_LONGEST_SUFFIX, max(len(word) - 2, 1))
    return [shape] + [f"{shape} {word[-size:]}" for size in range(1, longest + 1)]
