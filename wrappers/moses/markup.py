"""A sentence to translate, and the line that tells Moses of its forced translations."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wrappers.moses.escaping import escape, escaped_line

Forced = tuple[int, int, Sequence[str]]
"""The start and stop of a span of the source, and the tokens that it must become."""


class Sentence(NamedTuple):
    tokens: Sequence[str]
    forced: Sequence[Forced] = ()


class MarkedInput(NamedTuple):
    lines: list[str]
    stand_ins: dict[str, str]
    """Words that take the place of forced spans, with their escaped translations."""
    options: list[str]
    """What the decoder must be told to read these lines."""


def mark_up(sentences: Sequence[Sentence], is_chart: bool, max_phrase_length: int = 20) -> MarkedInput:
    """Forced spans become XML, except for a chart decoder: there `moses` crashes on it and `moses2` ignores it."""
    if is_chart:
        words: dict[str, str] = {}
        lines = [_line(each, lambda _, target: words.setdefault(target, f"&forced{len(words)};")) for each in sentences]
        return MarkedInput(lines, {word: target for target, word in words.items()}, [])
    # A forced span counts as a phrase, so the limit on those must admit the longest.
    limit = max([max_phrase_length, *(stop - start for each in sentences for start, stop, _ in each.forced)])
    options = ["-xml-input", "exclusive", "-max-phrase-length", str(limit)]
    return MarkedInput([_line(each, _xml) for each in sentences], {}, options)


def _xml(source: str, target: str) -> str:
    # The space before the closing quote keeps `moses` from reading a final backslash as an escape.
    return f'<forced translation="{target} "> {source} </forced>'


def _line(sentence: Sentence, mark: Callable[[str, str], str]) -> str:
    parts: list[str] = []
    position = 0
    for start, stop, target in sorted(sentence.forced, key=lambda span: span[0]):
        if not position <= start < stop <= len(sentence.tokens) or not target:
            raise ValueError(f"the forced span {start}:{stop} is empty, overlaps another or lies outside its sentence")
        parts += map(escape, sentence.tokens[position:start])
        parts.append(mark(escaped_line(sentence.tokens[start:stop]), escaped_line(target)))
        position = stop
    return " ".join([*parts, *map(escape, sentence.tokens[position:])])
