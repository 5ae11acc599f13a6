"""Reads a dictionary in any of its formats. Imports nothing heavy, so a file can be checked early."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from pipeline.dictionary import glosses, tables
from pipeline.dictionary.entry import Entry, Row, make_entry
from pipeline.dictionary.tbx import tbx_rows
from pipeline.dictionary.utx import is_utx, utx_rows
from pipeline.dictionary.yaml_entries import yaml_rows
from pipeline.errors import InputError
from pipeline.formats.kinds import format_of
from pipeline.text.lines import read_lines, write_lines

LANGUAGE_FILE = "language.yaml"  # lies beside a pair's dictionaries and is not one

YAML = (".yaml", ".yml")
_XML, _WORKBOOKS = (".tbx", ".xml"), (".xlsx", ".xlsm")
_FORMATS = (*YAML, *_XML, *_WORKBOOKS, ".tsv", ".csv", ".txt", ".utx")
_SCRIPTS = {"ja": re.compile("[ぁ-ヺ]"), "ko": re.compile("[가-힣]")}
_SAMPLE = 500


class DictionaryFile(NamedTuple):
    path: Path
    encoding: str = "utf-8"
    reverse: bool = False


def dictionary_paths(path: Path) -> list[Path]:
    """The file itself, or the dictionaries in a folder by name. Office programs leave lock files that start with ~$."""
    if not path.is_dir():
        return [path] if path.name != LANGUAGE_FILE else []
    files = (file for file in path.iterdir() if format_of(file) in _FORMATS and not file.name.startswith(("~$", ".")))
    return sorted(file for file in files if file.name != LANGUAGE_FILE)


def _rows(path: Path, encoding: str, languages: Sequence[str]) -> Iterator[Row]:
    if (ending := format_of(path)) in (".xls", ".ods"):
        raise InputError(f"{path}: this kind of spreadsheet cannot be read; save it as xlsx")
    if ending in YAML:
        return yaml_rows(path)
    if ending in _XML + _WORKBOOKS:
        return (tbx_rows if ending in _XML else tables.workbook_rows)(path, languages)
    lines = list(read_lines(path, encoding))
    if len(lines) == 1:  # spreadsheets on a Mac may end their rows with a lone CR
        lines = lines[0].split("\r")
    if is_utx(lines) or ending == ".utx":
        return utx_rows(path, lines, languages)
    if glosses.is_edict(lines):
        return glosses.edict_rows(path, lines, languages)
    return glosses.noted_rows(lines) if glosses.has_usage_notes(lines) else tables.text_rows(path, lines, languages)


def _is_reversed(sample: list[Row], languages: Sequence[str]) -> bool:
    """Whether kana or Hangul stand mostly in the column of the other language."""
    margin = 0
    for side, language in enumerate(languages):
        if script := _SCRIPTS.get(language):
            rows = [cells for _, cells in sample if len(cells) > 1]
            margin += sum(bool(script.search(cells[1 - side])) - bool(script.search(cells[side])) for cells in rows)
    return 4 * margin > len(sample)


def oriented(rows: Iterator[Row], languages: Sequence[str], reverse: bool = False) -> Iterator[Row]:
    """With the source first."""
    sample = list(islice(rows, _SAMPLE))
    swaps = reverse or _is_reversed(sample, languages)
    return ((line, [*cells[1::-1], *cells[2:]] if swaps else cells) for line, cells in chain(sample, rows))


def _refuse(fault: str) -> None:
    raise InputError(fault)


def located_entries(
    file: DictionaryFile, languages: Sequence[str], on_fault: Callable[[str], None] = _refuse
) -> Iterator[tuple[int | str, Entry]]:
    """Each entry with its line. `languages` are the source and the target."""
    for line, cells in oriented(_rows(file.path, file.encoding, languages), languages, file.reverse):
        try:
            yield line, make_entry(cells)
        except InputError as error:
            on_fault(f"{file.path}:{line}: {error}")


def read_dictionary(path: Path, encoding: str = "utf-8", languages: Sequence[str] = ("en", "ja")) -> list[Entry]:
    return [entry for _, entry in located_entries(DictionaryFile(path, encoding), languages)]


def table_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Tab-separated, as this module reads them. An apostrophe keeps a spreadsheet from taking text for a formula."""

    def quoted(cell: str) -> str:
        cell = "'" + cell if tables.FORMULA.match(cell) else cell
        return '"' + cell.replace('"', '""') + '"' if '"' in cell or cell.startswith("#") else cell

    return ("\t".join(quoted(str(cell)) for cell in row).rstrip("\t") for row in rows)


def write_dictionary(path: Path, entries: Iterable[Entry]) -> None:
    """Without domains and priorities."""
    write_lines(path, table_lines(row[:4] for row in (Entry._fields, *entries)))
