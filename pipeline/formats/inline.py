"""The inline elements of TMX and XLIFF, to content and back."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import IO, Any

from lxml import etree

from pipeline.errors import InputError
from pipeline.formats.content import Code, Content, Edge, Pair, markup_in, paired
from pipeline.text.lines import opened

XML = "{http://www.w3.org/XML/1998/namespace}"
_AROUND_TEXT = {"g", "pc", "mrk", "hi"}
_OPENING, _CLOSING = {"bpt", "bx", "sc", "sm"}, {"ept", "ex", "ec", "em"}


@contextmanager
def reading_xml(path: Path) -> Iterator[IO[bytes]]:
    """libxml2 reads the declared encoding, and refuses entities that expand without bound."""
    with opened(path) as stream:
        try:
            yield stream
        except etree.XMLSyntaxError as error:
            raise InputError(f"{path}:{error.lineno}: not valid XML: {' '.join(error.msg.split())}") from None


def name_of(element: Any) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def read_inline(element: Any, seen: Counter[str] | None = None) -> Content:
    """An element with no id is named by its kind and its place among those."""
    seen = Counter() if seen is None else seen

    def items() -> Iterator[str | Code | Pair | Edge]:
        yield from markup_in(element.text or "")
        for child in element:
            kind = name_of(child)
            seen[kind] += 1
            identity = child.get("x") or child.get("id") or child.get("mid") if kind else None
            code = Code(child, f"{kind} {identity or seen[kind]}", parts=kind == "mrk" and child.get("mtype") == "seg")
            if kind in _AROUND_TEXT and child.get("mtype") != "protected" and child.get("translate") != "no":
                yield Pair(code, read_inline(child, seen), None)
            elif kind in _OPENING | _CLOSING:
                group = child.get("i") or child.get("rid") or child.get("startRef") or child.get("id")
                yield Edge(code, f" {group}", kind in _OPENING)
            else:
                yield code
            yield from markup_in(child.tail or "")

    return paired(items())


def write_inline(element: Any, content: Content) -> None:
    """Adds to the end of the element."""
    for item in content:
        if isinstance(item, Pair) and not item.closing:
            original = item.opening.value
            write_inline(etree.SubElement(element, original.tag, original.attrib), item.content)
        elif isinstance(item, Pair):
            write_inline(element, [item.opening, *item.content, *filter(None, [item.closing])])
        elif isinstance(value := item if isinstance(item, str) else item.value, str):
            if len(element):
                element[-1].tail = (element[-1].tail or "") + value
            else:
                element.text = (element.text or "") + value
        else:
            element.append(deepcopy(value))
            element[-1].tail = None
