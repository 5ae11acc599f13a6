"""Translates segments with their tags and placeholders, through any function from lines to lines.

Codes go through as protected tokens. A pair of tags is first left out, so that its words keep their context, and set
around their translation afterwards. Where that cannot be found just once, the whole pair goes through as one token.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count, groupby
from typing import TYPE_CHECKING, NamedTuple

from pipeline.formats.content import Code, Content, Pair, codes_in, words_in
from pipeline.text.spans import span_kind

if TYPE_CHECKING:
    from pipeline.formats.memory import Memory

Translate = Callable[[list[str]], list[str]]
_LAYOUT = re.compile(r"(\s*[\n\r\t]\s*| {3,}|(?<![.!?:]) {2})")


class Job(NamedTuple):
    content: Content
    keeps_lines: bool  # line breaks and columns are layout, not just white space
    numbers_placeholders: bool = False  # those that change places may be written as %2$s


class Result(NamedTuple):
    content: Content
    from_memory: bool


def translate_jobs(translate: Translate, memory: Memory | None, jobs: Sequence[Job]) -> list[Result]:
    known = [memory.find(job.content) if memory else None for job in jobs]
    fresh = [job for job, found in zip(jobs, known, strict=True) if not found]
    sources = [_with_layout(job.content) if job.keeps_lines else job.content for job in fresh]
    results = _translate_contents(translate, sources)
    for index, (job, source) in enumerate(zip(fresh, sources, strict=True)):
        if _positional(results[index]) != _positional(source):
            numbered = job.numbers_placeholders and _numbered(results[index], _positional(source))
            results[index] = numbered or _translate_contents(translate, [_in_order(source)])[0]
    translated = iter(results)
    return [Result(found or next(translated), bool(found)) for found in known]


def _with_layout(content: Content) -> Content:
    laid_out: Content = []
    for item in content:
        if isinstance(item, str):
            laid_out += [Code(part, parts=True) if at % 2 else part for at, part in enumerate(_LAYOUT.split(item))]
        else:
            laid_out.append(item.around(_with_layout(item.content)) if isinstance(item, Pair) else item)
    return laid_out


def _positional(content: Content) -> list[Code]:
    return [code for code in codes_in(content) if code.is_positional]


def _numbered(content: Content, order: list[Code]) -> Content:
    def numbered(item: str | Code | Pair) -> str | Code | Pair:
        if isinstance(item, Pair):
            return item.around(_numbered(item.content, order))
        return Code(f"%{order.index(item) + 1}${item.value[1:]}") if isinstance(item, Code) and item in order else item

    return list(map(numbered, content))


def _in_order(content: Content) -> Content:
    """Cut after each placeholder but the last, so that none can pass another."""
    cut: Content = []
    for index, item in enumerate(content):
        cut.append(item.around(_in_order(item.content)) if isinstance(item, Pair) else item)
        if _positional([item]) and _positional(content[index + 1 :]):
            cut.append(Code("", parts=True))
    return cut


def _parts(item: str | Code | Pair) -> bool:
    return item.opening.parts if isinstance(item, Pair) else isinstance(item, Code) and item.parts


def _translate_contents(translate: Translate, contents: list[Content]) -> list[Content]:
    pairs = [item for content in contents for item in content if isinstance(item, Pair)]
    inner = _translate_contents(translate, [pair.content for pair in pairs]) if pairs else []
    done = {pair: pair.around(content) for pair, content in zip(pairs, inner, strict=True)}
    runs = [[_Run(list(run), done, apart) for apart, run in groupby(content, _parts)] for content in contents]
    while waiting := [run for own in runs for run in own if run.result is None]:
        for run, output in zip(waiting, translate([run.line() for run in waiting]), strict=True):
            run.read(output)
    return [[item for run in own for item in run.result or []] for own in runs]


class _Run:
    """What is translated as one line."""

    def __init__(self, items: Content, done: dict[Pair, Pair], apart: bool) -> None:
        self._items, self._done = items, done
        text = "".join(item if isinstance(item, str) else "\0" for item in items)
        self._edges = text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]
        self._inline = [item for item in items if isinstance(item, Pair) and _is_plain(done[item])]
        self._marks: dict[str, Code | Pair] = {}
        self.result: Content | None = None
        if apart or not any(map(str.isalpha, text)):
            self.result = [done[item] if isinstance(item, Pair) else item for item in items]

    def _holders(self) -> Iterator[str]:
        typed = words_in(self._items) + " ".join(code.name for code in codes_in(self._items))
        return (holder for number in count(1) if (holder := f"{{{number}}}") not in typed)

    def line(self) -> str:
        holders, parts, self._marks = self._holders(), [], {}
        for item in self._items:
            if isinstance(item, str) or item in self._inline:
                parts.append(words_in([item]))
                continue
            as_typed = isinstance(item, Code) and isinstance(item.value, str) and _is_one_token(item.value)
            mark = (
                item.value if isinstance(item, Code) and as_typed and item.value not in self._marks else next(holders)
            )
            self._marks[mark] = self._done[item] if isinstance(item, Pair) else item
            parts.append(mark if as_typed else f"\0{mark}\0")
        return re.sub("(?<=[A-Za-z0-9])\0|\0(?=[A-Za-z0-9\0])", " ", "".join(parts)).replace("\0", "").strip()

    def read(self, output: str) -> None:
        """Sets the result, unless a pair must now go through as a token."""
        marks = dict(self._marks)
        for pair in list(self._inline):
            words = words_in(self._done[pair].content).strip()
            others = [mark for mark in marks if mark in words or words in mark]
            if others or len(re.findall(_whole(words), output)) != 1 or output.count(words) != 1:
                self._inline.remove(pair)
            marks[words] = self._done[pair].around([words])
        if len(marks) != len(self._marks) + len(self._inline) or any(
            isinstance(item, Pair) and item not in self._inline and self._done[item] not in self._marks.values()
            for item in self._items
        ):
            return
        pattern = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
        parts = re.split(f"({pattern})", output) if marks else [output]
        found = [marks.pop(part, "") if at % 2 else part for at, part in enumerate(parts)]
        # An outside engine may have lost a token.
        self.result = list(filter(None, [self._edges[0], *found, *marks.values(), self._edges[1]]))


def _is_plain(pair: Pair) -> bool:
    return not codes_in(pair.content) and bool(words_in(pair.content).strip())


def _is_one_token(text: str) -> bool:
    return text.isascii() and " " not in text and span_kind(text) == "code" and text[0] != "<"


def _whole(words: str) -> str:
    """Not part of a longer word in Latin letters."""
    return rf"(?<![A-Za-zÀ-ɏ]){re.escape(words)}(?![A-Za-zÀ-ɏ])"
