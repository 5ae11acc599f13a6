"""Translation memories in TMX, streamed."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lxml import etree

from pipeline.formats.content import Unit
from pipeline.formats.inline import XML, read_inline, reading_xml
from pipeline.formats.languages import Chooser

_MACHINE = re.compile(r"mt!?|nmt|amt|machine[ _-]?translat\w+|automated[ _-]?translation", re.IGNORECASE)
_ABOUT_ORIGIN = re.compile("origin|status|state|match|confirm", re.IGNORECASE)
_FUZZY = re.compile(r"fuzzy.*|draft|needs-.*|rejected\w*", re.IGNORECASE)


def _elements(path: Path, *names: str) -> Iterator[Any]:
    with reading_xml(path) as stream:
        for _, element in etree.iterparse(stream, tag=[f"{{*}}{name}" for name in names], resolve_entities="internal"):
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def _variants(unit: Any) -> dict[str, Any]:
    return {one.get(f"{XML}lang") or one.get("lang", ""): one for one in unit.iterchildren("{*}tuv")}


def _fault(elements: list[Any]) -> str:
    """TMX has no standard mark for either. These are the ones that tools write."""
    authors = [element.get("changeid") or element.get("creationid", "") for element in elements]
    notes = [prop for element in elements for prop in element.iterchildren("{*}prop")]
    values = [(note.text or "").strip() for note in notes if _ABOUT_ORIGIN.search(note.get("type", ""))]
    is_approved = any(value.lower().startswith(("approved", "translated")) for value in values)
    if not is_approved and any(map(_MACHINE.fullmatch, authors + values)):
        return "machine_filled"
    return "fuzzy" if any(map(_FUZZY.fullmatch, values)) else ""


def tmx_units(path: Path, languages: Sequence[str]) -> Iterator[Unit]:
    choosers = [Chooser(path, language) for language in languages]
    for unit in _elements(path, "tu"):
        variants = _variants(unit)
        chosen = [variants.get(choose(variants) or "?") for choose in choosers]
        segments = (None if one is None else one.find("{*}seg") for one in chosen)
        about = [unit, *(one for one in chosen[1:2] if one is not None)]
        date = max(element.get("changedate") or element.get("creationdate", "") for element in about)
        yield Unit([[] if segment is None else read_inline(segment) for segment in segments], date, _fault(about))


def tmx_languages(path: Path) -> list[str]:
    """Those of the first units, with the header's source first."""
    found: list[str] = []
    for _, element in zip(range(100), _elements(path, "header", "tu"), strict=False):
        found += [element.get("srclang", "*"), *_variants(element)]
    return [code for code in found if code[:1].isalpha()]
