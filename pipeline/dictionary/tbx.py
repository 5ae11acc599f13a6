"""Entries from a TermBase eXchange file, in the dialects of 2008 (termEntry) and of 2019 (conceptEntry)."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from pipeline.dictionary.entry import PARTS_OF_SPEECH, Row, plain_name
from pipeline.errors import InputError
from pipeline.text.codes import language_of
from pipeline.text.lines import read_bytes

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_STATUSES = ("administrativeStatus", "normativeAuthorization", "usageStatus")
_UNWANTED = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")


def _note(element: Any, *kinds: str) -> str:
    """A data category is the type of a note, or an element of its own."""
    notes = (node for node in element.iter("{*}*") if node.get("type", node.tag.rpartition("}")[2]) in kinds)
    return next(("".join(note.itertext()).strip() for note in notes), "")


def _terms(concept: Any, language: str) -> Iterator[tuple[int, str, str, str]]:
    """Each term's line, text, part of speech and status."""
    for section in concept.iter("{*}langSet", "{*}langSec"):
        if language_of(section.get(_LANGUAGE) or section.get("lang", "")) == language:
            for term in section.iter("{*}term"):
                pos = PARTS_OF_SPEECH.get(plain_name(_note(term.getparent(), "partOfSpeech")), "")
                status = _note(term.getparent(), *_STATUSES).lower().replace(" ", "")
                yield term.sourceline, " ".join("".join(term.itertext()).split()), pos, status


def tbx_rows(path: Path, languages: Sequence[str]) -> Iterator[Row]:
    """Every source term of a concept takes its preferred target term, or else its first that is not deprecated."""
    from lxml import etree

    content, found = BytesIO(read_bytes(path)), False
    try:
        for _, concept in etree.iterparse(
            content, tag=("{*}termEntry", "{*}conceptEntry"), resolve_entities="internal"
        ):
            sources, targets = (list(_terms(concept, language)) for language in languages)
            allowed = [term for term in targets if not term[3].startswith(_UNWANTED)]
            for _, target, target_pos, _ in sorted(allowed, key=lambda term: not term[3].startswith("preferred"))[:1]:
                for line, source, pos, _ in sources:
                    found = True
                    yield line, [source, target, pos or target_pos, "", _note(concept, "subjectField")]
            concept.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}:{error.lineno}: not valid XML: {error.msg}") from None
    if not found:
        raise InputError(f"{path}: no concept has terms in both {' and '.join(languages)}")
