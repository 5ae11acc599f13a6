"""Dictionary files as people save them: TSV, CSV and YAML. Imports nothing heavy, so a file can be checked early."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.errors import InputError, unknown
from pipeline.rbmt.conjugation import ENDINGS
from pipeline.text.lines import read_lines, write_lines
from pipeline.yaml_text import Items, Mapping, Text, read_yaml

LANGUAGE_FILE = "language.yaml"  # lies beside a pair's dictionaries and is not one

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_YAML = (".yaml", ".yml")
_TABLES = (".tsv", ".csv", ".txt")
_DELIMITERS = "\t,;"
_SAMPLE_ROWS = 200
_TITLE_ROWS = 10


def _by_alias(names: dict[str, str]) -> dict[str, str]:
    return {alias: name for name, aliases in names.items() for alias in (name, *aliases.split())}


PARTS_OF_SPEECH = _by_alias(
    {
        "noun": "n nn proper-noun propn 名詞 固有名詞",
        "verb": "v vb vt vi 動詞",
        "adjective": "a adj jj 形容詞 形容動詞",
        "adverb": "adv rb 副詞",
        "pronoun": "pron 代名詞",
        "determiner": "det 連体詞",
        "number": "num numeral 数詞",
        "preposition": "prep adp 前置詞",
        "noun-preposition": "",
        "conjunction": "conj sconj 接続詞",
        "coordinator": "cconj",
        "auxiliary": "aux 助動詞",
        "punctuation": "punct 記号",
    }
)
_COLUMNS = _by_alias(
    {
        "source": "src term source-term source-text word headword 原語 原文 用語 見出し語",
        "target": "tgt trg translation target-term target-text 訳語 訳文 訳",
        "pos": "part-of-speech 品詞",
        "conjugation": "活用",
        "en": "english 英語",
        "ja": "japanese 日本語",
        "zh": "chinese 中国語",
        "ko": "korean 韓国語",
    }
)


class Entry(NamedTuple):
    source: str
    target: str
    pos: str = ""
    conjugation: str = ""


Row = tuple[int, list[str]]  # line and cells


def dictionary_paths(path: Path) -> list[Path]:
    """The file itself, or the dictionaries in a folder by name."""
    files = sorted(p for p in path.iterdir() if _format(p) in _YAML + _TABLES) if path.is_dir() else [path]
    return [file for file in files if file.name != LANGUAGE_FILE]


def read_dictionary(path: Path, encoding: str = "utf-8", languages: Sequence[str] = ()) -> list[Entry]:
    """The entries in file order. `languages` (source, target) tells apart columns that are headed by a language."""
    if _format(path) in (".xlsx", ".xls", ".ods"):
        raise InputError(f"{path}: a spreadsheet cannot be read as it is; save it as CSV in UTF-8")
    rows = _yaml_rows(path) if _format(path) in _YAML else _table_rows(path, encoding, languages)
    return [_entry(f"{path}:{line}", cells) for line, cells in rows]


def write_dictionary(path: Path, entries: Iterable[Entry]) -> None:
    def quoted(cell: str) -> str:
        return '"' + cell.replace('"', '""') + '"' if '"' in cell or cell.startswith("#") else cell

    write_lines(path, ("\t".join(map(quoted, row)).rstrip("\t") for row in (Entry._fields, *entries)))


def _format(path: Path) -> str:
    return (path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path).suffix.lower()


def _name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", cell).strip(" .:*").lower())


def _entry(where: str, cells: list[str]) -> Entry:
    if any("\n" in cell.strip() for cell in cells):
        raise InputError(f"{where}: a cell runs over several lines; is a quotation mark left open?")
    source, target, pos, conjugation = (" ".join(cell.replace("\0", "").split()) for cell in [*cells, "", "", ""][:4])
    if not source or not target:
        raise InputError(f"{where}: '{source or target or pos}' has no {'target' if source else 'source'}")
    if pos and _name(pos) not in PARTS_OF_SPEECH:
        cause = unknown("part of speech", pos, dict.fromkeys(PARTS_OF_SPEECH.values()))
        raise InputError(f"{where}: {cause} If the column holds something else, name the columns in a header")
    if conjugation and conjugation not in ENDINGS:
        raise InputError(f"{where}: {unknown('conjugation', conjugation, ENDINGS)}")
    if conjugation and not target.endswith(ENDINGS[conjugation]):
        raise InputError(f"{where}: '{target}' is not the dictionary form of a word of the class '{conjugation}'")
    return Entry(source, target, PARTS_OF_SPEECH.get(_name(pos), ""), conjugation)


def _split(path: Path, lines: list[str], delimiter: str, strict: bool) -> Iterator[Row]:
    """The rows that are neither blank nor a comment, each with the line that it starts on."""
    uncommented = ("" if line.startswith("# ") else line.replace("\r", " ") + "\n" for line in lines)
    reader = csv.reader(uncommented, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f'{path}:{line}: {error}. Inside a quoted cell, write a quotation mark as ""') from None


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _delimiter(path: Path, lines: list[str]) -> str:
    """The one that gives a header, or else splits the most rows. Tabs win a tie, as they are never part of a term."""

    def merit(delimiter: str) -> tuple[bool, int]:
        rows = list(islice(_split(path, lines, delimiter, strict=False), _SAMPLE_ROWS))
        return any(_header(cells, ()) for _, cells in rows[:_TITLE_ROWS]), sum(_filled(row[1]) > 1 for row in rows)

    merits = {delimiter: merit(delimiter) for delimiter in _DELIMITERS}
    best = max(merits, key=merits.__getitem__)
    if best == "," and merits[","] == merits[";"] and merits[best][1]:
        raise InputError(f"{path}:1: both commas and semicolons could separate the columns; add a header row")
    return best


def _header(cells: list[str], languages: Sequence[str]) -> list[int | None] | None:
    """If the row is a header, the column of each field of an entry."""
    names = [_COLUMNS.get(_name(cell), "") for cell in cells]
    roles = dict(zip(languages, Entry._fields, strict=False))
    names = [name if roles.get(name) in names else roles.get(name, name) for name in names]
    other_languages = iter(dict.fromkeys(name for name in names if name and name not in Entry._fields))
    wanted = [side if side in names else next(other_languages, None) for side in ("source", "target")]
    if None in wanted:
        return None
    return [names.index(name) if name in names else None for name in (*wanted, "pos", "conjugation")]


def _table_rows(path: Path, encoding: str, languages: Sequence[str]) -> Iterator[Row]:
    lines = list(read_lines(path, encoding))
    if len(lines) == 1:  # spreadsheets on a Mac may end their rows with a lone CR
        lines = lines[0].split("\r")
    rows = list(_split(path, lines, _delimiter(path, lines), strict=True))
    for index, (_, header) in enumerate(rows[:_TITLE_ROWS]):
        if columns := _header(header, languages):
            for line, cells in rows[index + 1 :]:
                if _filled(cells[len(header) :]):
                    raise InputError(f"{path}:{line}: more cells than the header has; quote text with a separator")
                if cells != header:
                    yield line, [cells[at] if at is not None and at < len(cells) else "" for at in columns]
            return
    first = next((index for index, (_, cells) in enumerate(rows) if _filled(cells) > 1), 0)  # titles fill one cell
    if rows and all(_COLUMNS.get(_name(cell)) in Entry._fields for cell in rows[first][1]):
        raise InputError(f"{path}:{rows[first][0]}: the header must name both a source and a target column")
    margin = min((next(at for at, cell in enumerate(cells) if cell.strip()) for _, cells in rows[first:]), default=0)
    yield from ((line, cells[margin:]) for line, cells in rows[first:])


def _yaml_rows(path: Path) -> Iterator[Row]:
    """A list of entries, or a map from each source to its target, to the rest of its entry, or to a list of those."""
    document = read_yaml(path)
    if isinstance(document, Mapping):
        for source, value in document.items():
            for item in value if isinstance(value, Items) else [value]:
                yield _yaml_row(path, item.line, {"source": source, **_fields(item, "target")})
    elif document is not None:
        for item in document if isinstance(document, Items) else [document]:
            yield _yaml_row(path, item.line, _fields(item, "source"))


def _fields(item: Any, lone_field: str) -> dict[Any, Any]:
    if isinstance(item, Items) and lone_field == "source":
        return dict(zip(Entry._fields, item, strict=False))
    return item if isinstance(item, Mapping) else {lone_field: item}


def _yaml_row(path: Path, line: int, fields: dict[Any, Any]) -> Row:
    for key, value in fields.items():
        if key not in (*Entry._fields, "note"):
            raise InputError(f"{path}:{line}: {unknown('key', key, Entry._fields)}")
        if not isinstance(value, Text):
            raise InputError(f"{path}:{line}: the {key} must be text; quote text that starts with a bracket")
    return line, [str(fields.get(field, "")) for field in Entry._fields]
