"""Words that a model trained on prose parses well, one for each of our tokens.

A forest holds positions and no words, so nothing has to be put back afterwards.
"""

import re
from collections.abc import Sequence

from pipeline.syntax.names import PLAIN_NAME, with_plain_names
from pipeline.text.lines import Tokens
from pipeline.text.spans import span_kind

_NUMBER = "3"
_BRACKETS = {"[": "(", "]": ")"}
_CHINESE_MARKS = dict(zip(",:;?!()", "，：；？！（）", strict=True))


def stand_ins(tokens: Sequence[str], language: str) -> Tokens:
    words = list(map(_for_span, with_plain_names(tokens) if language == "en" else tokens))
    if language == "zh":
        return [_CHINESE_MARKS.get(word, word) for word in words]
    return _as_english_treebank(words) if language == "en" else words


def _for_span(token: str) -> str:
    kind = span_kind(token)
    if kind == "number":
        return token if token.isdecimal() else _NUMBER
    return PLAIN_NAME if kind else token


def _as_english_treebank(tokens: Tokens) -> Tokens:
    """did n't for didn 't, and round brackets. The first word gets no capital: spaCy then orders manuals worse."""
    words = ["can" if token == "cannot" else _BRACKETS.get(token, token) for token in tokens]
    for position in range(1, len(words)):
        if words[position] == "'t" and re.fullmatch(r"\w+n", words[position - 1]):
            words[position - 1 : position + 1] = words[position - 1][:-1], "n't"
    return words


def with_penn_quotes(tokens: Sequence[str]) -> Tokens:
    """`` and '' for double quotes, which the Penn Treebank never has."""
    words, is_open = [], False
    for token in tokens:
        if token in ('"', "“", "”"):
            is_open = token == "“" or token == '"' and not is_open
            token = "``" if is_open else "''"
        words.append(token)
    return words
