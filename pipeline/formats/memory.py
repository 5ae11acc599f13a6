"""Exact matches in a translation memory."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pipeline.formats.content import Code, Content, Pair, Unit, as_typed, codes_in, flattened, is_blank, parse_text
from pipeline.formats.units import read_units
from pipeline.text.width import normalise


def _key(content: Content) -> str:
    """Elements count by their places, since their ids differ from file to file."""
    parts = (item if isinstance(item, str) else item.value for item in flattened(content))
    return normalise("".join(part if isinstance(part, str) else "\ufffc" for part in parts))


def _typed(content: Content) -> list[str]:
    return sorted(code.value for code in codes_in(content) if isinstance(code.value, str) and code.value[0] != "&")


class Memory:
    """Of several translations of one source, the latest wins, and then the last."""

    def __init__(self, units: Iterable[Unit]) -> None:
        self._units: dict[str, tuple[str, list[str], Content]] = {}
        for (source, target), date, fault in units:
            key = _key(source)
            if not (fault or is_blank(source) or is_blank(target)) and date >= self._units.get(key, ("",))[0]:
                self._units[key] = date, [code.name for code in codes_in(source)], _detached(target)

    @classmethod
    def read(cls, paths: Sequence[Path], languages: Sequence[str]) -> Memory:
        return cls(unit for path in paths for unit in read_units(path, languages, usable_only=True))

    def find(self, source: Content) -> Content | None:
        """With the source's own elements and outer white space. A match whose tags do not agree is none."""
        if not (found := self._units.get(_key(source))):
            return None
        _, names, target = found
        elements = {
            name: code for name, code in zip(names, codes_in(source), strict=False) if not isinstance(code.value, str)
        }
        wanted = [code.name for code in codes_in(target) if not isinstance(code.value, str)]
        if len(names) != len(codes_in(source)) or sorted(wanted) != sorted(elements) or not _agree(source, target):
            return None
        target = _with_elements(target, elements, {pair.opening: pair.closing for pair in _pairs(source)})
        return [*_edge(source[0], 0), *target, *_edge(source[-1], -1)]

    def line(self, line: str) -> str | None:
        found = self.find(parse_text(line))
        return " ".join(as_typed(found).splitlines()).strip() if found else None


def _agree(source: Content, target: Content) -> bool:
    """Placeholders may have been numbered, to change places."""

    def unnumbered(content: Content) -> list[str]:
        return sorted(
            "%" + code.partition("$")[2] if code[0] == "%" and "$" in code else code for code in _typed(content)
        )

    return [code for code in unnumbered(source) if code[0] != "<"] == [
        code for code in unnumbered(target) if code[0] != "<"
    ]


def _edge(item: str | Code | Pair, end: int) -> list[str]:
    if not isinstance(item, str):
        return []
    return [item[len(item.rstrip()) :] if end else item[: len(item) - len(item.lstrip())]]


def _pairs(content: Content) -> list[Pair]:
    return [pair for item in content if isinstance(item, Pair) for pair in (item, *_pairs(item.content))]


def _detached(content: Content, is_whole: bool = True) -> Content:
    """Without its elements, which would keep their file in memory, and without outer white space."""

    def code(old: Code) -> Code:
        return old if isinstance(old.value, str) else Code(None, old.name)

    items: Content = []
    for item in content:
        if isinstance(item, Pair):
            items.append(Pair(code(item.opening), _detached(item.content, False), item.closing and code(item.closing)))
        else:
            items.append(code(item) if isinstance(item, Code) else item)
    if is_whole and isinstance(items[0], str):
        items[0] = items[0].lstrip()
    if is_whole and isinstance(items[-1], str):
        items[-1] = items[-1].rstrip()
    return items


def _with_elements(content: Content, elements: dict[str, Code], closings: dict[Code, Code | None]) -> Content:
    def placed(item: str | Code | Pair) -> str | Code | Pair:
        if isinstance(item, Pair):
            opening = elements.get(item.opening.name, item.opening)
            closing = closings.get(opening, item.closing and elements.get(item.closing.name, item.closing))
            return Pair(opening, _with_elements(item.content, elements, closings), closing)
        return elements.get(item.name, item) if isinstance(item, Code) else item

    return list(map(placed, content))
