"""XLIFF 1.2 and 2: their translations, and filling in those that they lack."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from lxml import etree

from pipeline.errors import InputError
from pipeline.formats.content import Content, Unit, as_lines, is_blank
from pipeline.formats.inline import XML, name_of, read_inline, reading_xml, write_inline
from pipeline.formats.languages import fits, require_language
from pipeline.formats.segments import Job, Result
from pipeline.text.lines import read_bytes

REVIEW_STATE, REVIEW_SUBSTATE = "needs-review-translation", "hybridmt:needs-review"
_DONE = ("translated", "reviewed", "final", "signed-off")
_UNTRANSLATED = ("new", "needs-translation", "initial")


class Xliff:
    def __init__(self, path: Path) -> None:
        with reading_xml(path) as stream:
            self._tree = etree.parse(stream, etree.XMLParser(resolve_entities="internal", strip_cdata=False))
        self._path, root = path, self._tree.getroot()
        if name_of(root) != "xliff":
            raise InputError(f"{path}: not XLIFF, as its top element is <{name_of(root)}>")
        self._is_new = root.get("version", "1").startswith("2")
        self._prefix = root.tag.removesuffix("xliff")
        self._files = [root] if self._is_new else root.findall(f"{self._prefix}file")
        self._attributes = ("srcLang", "trgLang") if self._is_new else ("source-language", "target-language")

    def languages(self) -> list[str]:
        return [code for file in self._files for name in self._attributes if (code := file.get(name))]

    def _segments(self, file: Any) -> Iterator[tuple[Any, Any, Any]]:
        """Each that may be translated, with its source and its target or None."""
        for segment in file.iter(self._prefix + ("segment" if self._is_new else "trans-unit")):
            source, target = (segment.find(self._prefix + name) for name in ("source", "target"))
            if source is not None and _inherited(segment, "translate") != "no":
                yield segment, source, target

    def _state(self, segment: Any, target: Any) -> str:
        return str((segment if self._is_new else target).get("state", ""))

    def units(self, languages: Sequence[str]) -> Iterator[Unit]:
        """In either direction."""
        for file in self._files:
            codes = [file.get(name) or wanted for name, wanted in zip(self._attributes, languages, strict=False)]
            step = next((step for step in (1, -1) if all(map(fits, codes[::step], languages, strict=True))), 0)
            for segment, *sides in self._segments(file):
                if not step or sides[1] is None:
                    yield Unit([[], []])
                else:
                    yield Unit(list(map(read_inline, sides))[::step], fault=self._fault(segment, sides[1]))

    def _fault(self, segment: Any, target: Any) -> str:
        state, origin = self._state(segment, target), target.get("state-qualifier") or segment.get("subState", "")
        if state in _DONE or segment.get("approved") == "yes":
            return ""
        drafts = [one for one in segment.iter("{*}seg") if one.get("conf", "Draft") == "Draft"]  # of Trados
        if origin in ("mt-suggestion", "leveraged-mt", REVIEW_SUBSTATE) or any(
            "mt" in one.get("origin", "") for one in drafts
        ):
            return "machine_filled"
        return "fuzzy" if state.startswith(("needs-", *_UNTRANSLATED)) or origin == "fuzzy-match" or drafts else ""

    def fill(self, languages: Sequence[str], translate: Callable[[list[Job]], list[Result]]) -> tuple[bytes, int]:
        """The whole file, and how many translations were added."""
        waiting = []
        for file in self._files:
            for side, name, wanted in zip(("source", "target"), self._attributes, languages, strict=True):
                require_language(self._path, side, file.get(name), wanted)
            file.set(self._attributes[1], file.get(self._attributes[1]) or languages[1].replace("_", "-"))
            waiting += [found for found in self._segments(file) if self._lacks_translation(*found)]
        sources = [next(iter(segment.findall(f"{self._prefix}seg-source")), source) for segment, source, _ in waiting]
        jobs = [Job(read_inline(source), _inherited(source, f"{XML}space") == "preserve") for source in sources]
        for (segment, _, target), source, result in zip(waiting, sources, translate(jobs), strict=True):
            self._write(segment, source, target, result)
        return self._as_bytes(), len(waiting)

    def _lacks_translation(self, segment: Any, source: Any, target: Any) -> bool:
        """Many tools start a target as a copy of its source."""
        sides: list[Content] = [read_inline(source), [] if target is None else read_inline(target)]
        if is_blank(sides[0]) or is_blank(sides[1]):
            return not is_blank(sides[0]) and (target is None or self._state(segment, target) not in _DONE[1:])
        return self._state(segment, target) in _UNTRANSLATED and len(set(as_lines(sides))) == 1

    def _write(self, segment: Any, source: Any, target: Any, result: Result) -> None:
        if target is None:
            target, before = etree.Element(f"{self._prefix}target"), source.getprevious()
            source.addnext(target)
            target.tail, source.tail = source.tail, segment.text if before is None else before.tail
            if space := source.get(f"{XML}space"):
                target.set(f"{XML}space", space)
        target.text, target[:] = None, []
        write_inline(target, result.content)
        if self._is_new:
            segment.attrib.update({"state": "initial", "subState": REVIEW_SUBSTATE})
            return
        origin = "leveraged-tm" if result.from_memory else "mt-suggestion"
        target.attrib.update({"state": REVIEW_STATE, "state-qualifier": origin})
        if segment.get("approved"):
            segment.set("approved", "no")

    def _as_bytes(self) -> bytes:
        """In UTF-8, with the line ends that the file had."""
        standalone = ' standalone="yes"' if self._tree.docinfo.standalone else ""
        text = f'<?xml version="1.0" encoding="UTF-8"{standalone}?>\n'.encode()
        text += etree.tostring(self._tree, encoding="utf-8") + b"\n"
        return text.replace(b"\n", b"\r\n") if b"\r\n" in read_bytes(self._path) else text


def _inherited(element: Any, name: str) -> str | None:
    return next((value for one in (element, *element.iterancestors()) if (value := one.get(name))), None)
