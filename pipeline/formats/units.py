"""The translations in a file of any format that holds both sides."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from pipeline.dictionary.files import oriented
from pipeline.dictionary.tables import text_rows, workbook_rows
from pipeline.errors import InputError
from pipeline.formats.content import Unit, is_blank, parse_text
from pipeline.formats.kinds import ENDINGS, kind_of
from pipeline.formats.po import Catalogue
from pipeline.formats.tmx import tmx_languages, tmx_units
from pipeline.formats.xliff import Xliff
from pipeline.text.codes import language_of
from pipeline.text.lines import read_lines


def _lines(path: Path, encoding: str) -> Iterator[str]:
    """A file of one line may be one whose lines end with a lone CR."""
    lines = read_lines(path, encoding)
    first = list(islice(lines, 2))
    return chain(first[0].split("\r") if len(first) == 1 else first, lines)


def _aspec_rows(path: Path, languages: Sequence[str], encoding: str) -> Iterator[list[str]]:
    """The last two fields are Japanese and the other language."""
    if "ja" not in languages:
        raise InputError(f"{path}: one side of ASPEC is Japanese")
    for number, line in enumerate(_lines(path, encoding), 1):
        fields = f"{line.rstrip()} ".split(" ||| ")
        if line.strip() and not 3 <= len(fields) <= 5:
            raise InputError(f"{path}:{number}: a line of ASPEC has 3 to 5 fields with ' ||| ' between them")
        yield from [fields[-2:][:: 1 if languages[0] == "ja" else -1]] if line.strip() else []


def _table_rows(path: Path, kind: str, languages: Sequence[str], encoding: str) -> Iterator[Sequence[str]]:
    if kind == "xlsx":
        rows = workbook_rows(path, languages)
    else:
        rows = text_rows(path, list(_lines(path, encoding)), languages, of_sentences=True)
    return (cells for _, cells in oriented(rows, languages))


def _all_units(path: Path, kind: str, languages: Sequence[str], encoding: str, markup: bool) -> Iterator[Unit]:
    if kind == "tmx":
        return tmx_units(path, languages)
    if len(languages) > 2:
        raise InputError(f"{path}: a second target needs plain text files or TMX")
    if kind in ("xliff", "po"):
        return (Xliff if kind == "xliff" else Catalogue)(path).units(languages)
    plain = list(map(language_of, languages))
    rows = _aspec_rows(path, plain, encoding) if kind == "aspec" else _table_rows(path, kind, plain, encoding)
    return (Unit([parse_text(cell) if markup else [cell] for cell in (*row, "")[:2]]) for row in rows)


def read_units(
    path: Path, languages: Sequence[str], kind: str = "", encoding: str = "utf-8", usable_only: bool = False
) -> Iterator[Unit]:
    """A unit that lacks one of the first two sides has that as its fault. A file with no usable unit is refused."""
    if not (kind := kind or kind_of(path)):
        raise InputError(f"{path}: cannot tell its format from its name, which should end in {', '.join(ENDINGS)}")
    faults = set()
    for unit in _all_units(path, kind, languages, encoding, markup=usable_only):
        unit = unit._replace(fault="lacking_a_side") if any(map(is_blank, unit.sides[:2])) else unit
        faults.add(unit.fault)
        yield from [unit] if not (usable_only and unit.fault) else []
    if "" not in faults:
        found = (
            f"; its languages are {', '.join(own)}" if (own := list(dict.fromkeys(languages_in(path, kind)))) else ""
        )
        cause = "; all are fuzzy or machine-filled" if faults - {"lacking_a_side"} else found
        raise InputError(f"{path}: holds no usable translation from {languages[0]} to {languages[1]}{cause}")


def languages_in(path: Path, kind: str) -> list[str]:
    """Those that the file names, its source first."""
    if kind in ("xliff", "po"):
        return (Xliff if kind == "xliff" else Catalogue)(path).languages()
    return tmx_languages(path) if kind == "tmx" else []
