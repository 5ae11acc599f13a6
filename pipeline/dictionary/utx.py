"""Entries from a Universal Terminology eXchange file, versions 1.00 to 1.20."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.dictionary.entry import PARTS_OF_SPEECH, Row, plain_name
from pipeline.errors import InputError
from pipeline.text.codes import language_of

_UNWANTED = ("forbidden", "rejected", "obsolete", "non-standard")


def is_utx(lines: list[str]) -> bool:
    return next(filter(None, map(str.strip, lines)), "").lstrip('"').startswith("#UTX")


def _columns(path: Path, number: int, first: str, header: str, languages: Sequence[str]) -> tuple[list[int], list[str]]:
    """The column of each language's terms, and each column's field with its language."""
    declared = re.search(r"([A-Za-z-]+)/([A-Za-z-]+)", first)
    sides = dict(zip(("src", "tgt"), map(language_of, declared.groups() if declared else languages), strict=True))
    names = []
    for cell in header.removeprefix("#").lower().split("\t"):
        field, _, qualifier = (part.strip() for part in cell.partition(":"))
        if field in sides and qualifier != "pos":
            names.append(f"term:{language_of(qualifier) or sides[field]}")
        else:
            names.append(f"pos:{sides[field]}" if field in sides else f"{field}:{language_of(qualifier)}")
    if missing := [language for language in languages if f"term:{language}" not in names]:
        raise InputError(f"{path}:{number}: no column holds terms in '{missing[0]}'")
    return [names.index(f"term:{language}") for language in languages], names


def utx_rows(path: Path, lines: list[str], languages: Sequence[str]) -> Iterator[Row]:
    """An entry whose target term is forbidden, rejected, obsolete or non-standard is left out."""
    start = next((at for at, line in enumerate(lines) if re.match(r"#\s*(src|tgt|term)\b.*\t", line, re.I)), None)
    if start is None:
        raise InputError(f"{path}: lacks the line that names the columns, such as '#src', a tab and 'tgt'")
    terms, names = _columns(path, start + 1, next(filter(str.strip, lines)), lines[start], languages)
    for number, line in enumerate(lines[start + 1 :], start + 2):
        if line.strip() and not line.startswith("#"):
            cells = [cell.strip() for cell in line.split("\t")] + [""] * len(names)
            fields = dict(zip(names, cells, strict=False))
            status = fields.get(f"term status:{languages[1]}") or fields.get("term status:", "")
            pos = next((value for name, value in fields.items() if name.startswith("pos:") and value), "")
            if plain_name(status) not in _UNWANTED:
                yield number, [cells[terms[0]], cells[terms[1]], PARTS_OF_SPEECH.get(plain_name(pos), "")]
