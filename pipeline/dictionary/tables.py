"""Entries in rows and columns: delimited text and spreadsheets, with or without a title and a header."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import islice
from pathlib import Path

from pipeline.dictionary.entry import Entry, Row, by_alias, plain_name
from pipeline.errors import InputError
from pipeline.text.codes import language_of
from pipeline.text.lines import read_bytes

_DELIMITERS = "\t,;"
FORMULA = re.compile(r"'*(?![-+][\d.]+$)[=+@-]")
_QUOTED_AS_SHEETS_DO = re.compile(r'(?:(?:"(?:[^"]|"")*+"|[^"\t\n]*+)[\t\n])*+')
_SAMPLE_ROWS = 200
_TITLE_ROWS = 10
_UNHEADED = 4  # columns

_COLUMNS = by_alias(
    {
        "source": "src term source-term source-text word headword 原語 原文 用語 見出し語",
        "target": "tgt trg translation target-term target-text 訳語 訳文 訳",
        "pos": "part-of-speech 品詞",
        "conjugation": "活用",
        "domain": "subject subject-field field 分野",
        "priority": "優先度",
        "en": "english 英語",
        "ja": "japanese 日本語",
        "zh": "chinese 中国語 中文",
        "ko": "korean 韓国語 한국어",
    }
)


def _split(path: Path, lines: list[str], delimiter: str, strict: bool, comments: bool = True) -> Iterator[Row]:
    """The rows that are neither blank nor a comment, each with the line that it starts on."""
    uncommented = ("" if comments and line.startswith("# ") else line.replace("\r", " ") + "\n" for line in lines)
    reader = csv.reader(uncommented, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f'{path}:{line}: {error}. Inside a quoted cell, write a quotation mark as ""') from None


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _delimiter(path: Path, lines: list[str], languages: Sequence[str]) -> str:
    """The one that gives a header, or else splits the most rows. Tabs win a tie, as they are never part of a term."""

    def merit(delimiter: str) -> tuple[bool, int]:
        rows = list(islice(_split(path, lines, delimiter, strict=False), _SAMPLE_ROWS))
        has_header = any(_header(cells, languages) for _, cells in rows[:_TITLE_ROWS])
        return has_header, sum(_filled(row[1]) > 1 for row in rows)

    merits = {delimiter: merit(delimiter) for delimiter in _DELIMITERS}
    best = max(merits, key=merits.__getitem__)
    if best == "," and merits[","] == merits[";"] and merits[best][1]:
        raise InputError(f"{path}:1: both commas and semicolons could separate the columns; add a header row")
    return best


def _column(cell: str, languages: Sequence[str]) -> str:
    name = plain_name(cell)
    code = language_of(name) if re.fullmatch("[a-z]{2}(-[a-z]{2,4})?", name) else ""
    return _COLUMNS.get(name) or (code if code in languages else "")


def _header(cells: Sequence[str], languages: Sequence[str]) -> list[int | None] | None:
    """If the row is a header, the column of each field of an entry."""
    names = [_column(cell, languages) for cell in cells]
    roles = dict(zip(languages, Entry._fields, strict=False))
    names = [name if roles.get(name) in names else roles.get(name, name) for name in names]
    other_languages = iter(dict.fromkeys(name for name in names if name and name not in Entry._fields))
    wanted = [side if side in names else next(other_languages, None) for side in ("source", "target")]
    if None in wanted:
        return None
    return [names.index(name) if name in names else None for name in (*wanted, *Entry._fields[2:])]


def _fields(path: Path, rows: list[Row], languages: Sequence[str]) -> Iterator[Row]:
    for index, (_, header) in enumerate(rows[:_TITLE_ROWS]):
        if columns := _header(header, languages):
            for line, cells in rows[index + 1 :]:
                if _filled(cells[len(header) :]):
                    raise InputError(f"{path}:{line}: more cells than the header has; quote text with a separator")
                if cells != header:
                    yield line, [cells[at] if at is not None and at < len(cells) else "" for at in columns]
            return
    first = next((index for index, (_, cells) in enumerate(rows) if _filled(cells) > 1), 0)  # titles fill one cell
    if rows and all(_COLUMNS.get(plain_name(cell)) in Entry._fields for cell in rows[first][1]):
        raise InputError(f"{path}:{rows[first][0]}: the header must name both a source and a target column")
    sample = rows[first : first + _SAMPLE_ROWS]
    margin = min((next(at for at, cell in enumerate(cells) if cell.strip()) for _, cells in sample), default=0)
    yield from ((line, cells[margin : margin + _UNHEADED]) for line, cells in rows[first:])


def text_rows(path: Path, lines: list[str], languages: Sequence[str], of_sentences: bool = False) -> Iterator[Row]:
    """Sentences between tabs are mostly saved with no quoting, and their quotation marks are then text."""
    sample = list(islice(filter(str.strip, lines), _SAMPLE_ROWS))
    is_tabbed = of_sentences and 2 * sum("\t" in line for line in sample) > len(sample)
    if is_tabbed and not _QUOTED_AS_SHEETS_DO.fullmatch("\n".join([*lines, ""])):
        rows: list[Row] = [(number, line.split("\t")) for number, line in enumerate(lines, 1) if line.strip()]
    else:
        delimiter = "\t" if is_tabbed else _delimiter(path, lines, languages)
        rows = list(_split(path, lines, delimiter, strict=True, comments=not of_sentences))
    return _fields(path, rows, languages)


def workbook_rows(path: Path, languages: Sequence[str]) -> Iterator[Row]:
    """Of every visible sheet that has two columns or more."""
    from openpyxl import load_workbook

    content = BytesIO(read_bytes(path))
    try:
        sheets = [
            sheet for sheet in load_workbook(content, read_only=True, data_only=True) if sheet.sheet_state == "visible"
        ]
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs record them wrongly
        tables = {sheet.title: list(sheet.iter_rows(values_only=True)) for sheet in sheets}
    except Exception as error:  # from the zip archive, the XML or the workbook
        raise InputError(f"{path}: is not an xlsx workbook that can be read: {error}") from None
    found = False
    for title, table in tables.items():
        cells = ([_as_typed(value) for value in row] for row in table)
        rows: list[Row] = [(f"{title}:{number}", row) for number, row in enumerate(cells, 1) if _filled(row)]
        if any(_filled(row) > 1 for _, row in rows):
            found = True
            yield from _fields(path, rows, languages)
    if not found:
        raise InputError(f"{path}: no sheet has a column of sources and one of targets")


def _as_typed(value: object) -> str:
    if isinstance(value, bool):  # a spreadsheet makes one of the word
        return str(value).lower()
    return "" if value is None else str(value)
