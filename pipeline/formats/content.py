"""A segment as text, codes that stand alone, and pairs of codes around more of the same."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple


@dataclass(frozen=True, eq=False)
class Code:
    """A placeholder or tag. `value` is its text as typed, or an XML element."""

    value: Any
    name: str = ""  # the same in a source and its translation
    parts: bool = False  # what stands on its two sides is translated apart
    is_positional: bool = False  # it takes its meaning from its place among its like, as %s does


@dataclass(frozen=True, eq=False)
class Pair:
    opening: Code
    content: Content
    closing: Code | None  # an XML element needs none

    def around(self, content: Content) -> Pair:
        return replace(self, content=content)


Content = list[str | Code | Pair]


class Edge(NamedTuple):
    """A code that may open or close a pair."""

    code: Code
    group: str
    opens: bool


class Unit(NamedTuple):
    """A translation in a user's file."""

    sides: list[Content]  # by language; one that it lacks is empty
    date: str = ""  # the later sorts higher
    fault: str = ""  # why it must not be used: fuzzy or machine_filled


_MARKUP = re.compile(
    r"""(?P<comment><!--(?s:.)*?-->|<(?P<raw>script|style)\b(?s:.)*?</(?P=raw)>|<[!?][A-Za-z][^<>]*>)
      | (?P<code><code\b[^<>]*>[^<>]*</code>)
      | <(?P<closes>/?)(?P<tag>[A-Za-z\d][\w:.-]*+)(?:\s(?:[^<>"]|"[^"]*+")*+)?/?>
      | (?P<printf>%(?:\(\w+\)|(?P<number>\d+\$))?[-+\#0']*+(?:\d++|\*)?(?:\.(?:\d++|\*))?
            (?:hh|ll|[hlLqjzt])?(?:[diouxXeEfFgGaAcsSpmr@]|<\w+>))
      | %% | %L?\d++ | \{\{[^{}]*+\}\} | [$%]?\{[\w.\[\]]*+(?:[!:,][^{}]*+)?\} | \$[A-Za-z_]\w*+ | &\#?\w++;
    """,
    re.VERBOSE | re.ASCII,
)
# Where a text is known to be a format string, "% d" is a directive too, and not the middle of "5% done".
_IN_FORMAT = re.compile(_MARKUP.pattern.replace("[-+", "[- +"), _MARKUP.flags)
_BLOCKS = frozenset(
    "html head title body p div br hr li ul ol dl dt dd table thead tbody tr td th h1 h2 h3 h4 h5 h6 blockquote pre "
    "section article header footer nav option caption".split()
)
MAX_DEPTH = 30


def markup_in(text: str, is_format: bool = False) -> Iterator[str | Code | Edge]:
    """Plain text with its placeholders and HTML tags picked out."""
    position = 0
    for match in (_IN_FORMAT if is_format else _MARKUP).finditer(text):
        yield text[position : match.start()]
        position, tag = match.end(), (match["tag"] or "").lower()
        is_positional = match[0] == "{}" or bool(match["printf"]) and not match["number"] and match[0][1] != "("
        code = Code(match[0], match[0], tag in _BLOCKS or bool(match["comment"]), is_positional)
        yield Edge(code, tag, not match["closes"]) if tag and not code.parts and match[0][-2] != "/" else code
    yield text[position:]


def paired(items: Iterable[str | Code | Pair | Edge]) -> Content:
    """An edge that has no partner, or that would cross another pair, stands alone."""
    content: Content = []
    opened: list[tuple[int, Edge]] = []
    for item in items:
        if not isinstance(item, Edge):
            content += [item] if item else []
        elif not item.opens and (found := [at for at, (_, edge) in enumerate(opened) if edge.group == item.group]):
            start, edge = opened[found[-1]]
            content[start:], opened[found[-1] :] = [Pair(edge.code, content[start + 1 :], item.code)], []
        else:
            opened += [(len(content), item)] if item.opens and len(opened) < MAX_DEPTH else []
            content.append(item.code)
    return content


def parse_text(text: str, is_format: bool = False) -> Content:
    return paired(markup_in(text, is_format))


def as_typed(content: Content) -> str:
    """Of content that parse_text made."""
    return "".join(item if isinstance(item, str) else item.value for item in flattened(content))


def flattened(content: Content) -> Iterator[str | Code]:
    for item in content:
        if isinstance(item, Pair):
            yield from (item.opening, *flattened(item.content), *filter(None, [item.closing]))
        else:
            yield item


def with_text(content: Content, change: Callable[[str], str]) -> Content:
    return [
        item.around(with_text(item.content, change))
        if isinstance(item, Pair)
        else change(item)
        if isinstance(item, str)
        else item
        for item in content
    ]


def codes_in(content: Content) -> list[Code]:
    return [item for item in flattened(content) if isinstance(item, Code)]


def words_in(content: Content) -> str:
    return "".join(item for item in flattened(content) if isinstance(item, str))


def is_blank(content: Content) -> bool:
    return all(
        is_blank(item.content) if isinstance(item, Pair) else isinstance(item, str) and not item.strip()
        for item in content
    )


def as_lines(sides: list[Content]) -> list[str]:
    """For training: pairs leave their text, and an element that stands alone becomes {1} on every side."""
    numbers: dict[str, int] = {}

    def spelt(item: str | Code | Pair) -> str:
        if isinstance(item, Pair):
            return "".join(map(spelt, item.content))
        if isinstance(item, str):
            return item
        if item.parts:
            return " "
        return item.value if isinstance(item.value, str) else f"{{{numbers.setdefault(item.name, len(numbers) + 1)}}}"

    return [" ".join("".join(map(spelt, side)).split()) for side in sides]
