"""An entry, the names that its fields go by, and its faults."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pipeline.errors import InputError, unknown
from pipeline.rbmt.conjugation import ENDINGS

GENERAL = "-1"  # the priority of glosses from a general dictionary, which only fill gaps


class Entry(NamedTuple):
    source: str
    target: str
    pos: str = ""
    conjugation: str = ""
    domain: str = ""
    priority: int = 0


Row = tuple[int | str, Sequence[str]]  # the line, or the sheet and row; and the fields of an entry as typed


def by_alias(names: dict[str, str]) -> dict[str, str]:
    return {alias: name for name, aliases in names.items() for alias in (name, *aliases.split())}


PARTS_OF_SPEECH = by_alias(
    {
        "noun": "n nn proper-noun propernoun propn 名詞 固有名詞",
        "verb": "v vb vt vi 動詞",
        "adjective": "a adj jj 形容詞 形容動詞",
        "adverb": "r adv rb 副詞",
        "pronoun": "pron 代名詞",
        "determiner": "det prenominal 連体詞",
        "number": "num numeral 数詞",
        "preposition": "prep adp particle 前置詞 助詞",
        "noun-preposition": "",
        "conjunction": "conj sconj 接続詞",
        "coordinator": "cconj",
        "auxiliary": "aux 助動詞",
        "punctuation": "punct 記号",
        "": "other phrase sentence",
    }
)


@lru_cache(maxsize=1 << 10)
def plain_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", cell).strip(" .:*").lower())


def make_entry(cells: Sequence[str]) -> Entry:
    """A fault is worded without its place."""
    fields = [" ".join(cell.replace("\0", "").split()) if cell else "" for cell in cells[: len(Entry._fields)]]
    if any("\n" in cell.strip() for cell in cells):
        raise InputError("a cell runs over several lines; is a quotation mark left open?")
    source, target, pos, conjugation, domain, priority = fields + [""] * (len(Entry._fields) - len(fields))
    if not source or not target:
        raise InputError(f"'{source or target or pos}' has no {'target' if source else 'source'}")
    if plain_name(pos) not in PARTS_OF_SPEECH:
        cause = unknown("part of speech", pos, filter(None, dict.fromkeys(PARTS_OF_SPEECH.values())))
        raise InputError(f"{cause} If the column holds something else, name the columns in a header")
    if conjugation and conjugation not in ENDINGS:
        raise InputError(unknown("conjugation", conjugation, ENDINGS))
    if conjugation and not target.endswith(ENDINGS[conjugation]):
        raise InputError(f"'{target}' is not the dictionary form of a word of the class '{conjugation}'")
    return Entry(source, target, PARTS_OF_SPEECH[plain_name(pos)], conjugation, plain_name(domain), _whole(priority))


@lru_cache(maxsize=1 << 10)
def _whole(priority: str) -> int:
    """A spreadsheet may write 2 as 2,0 or 2E+00."""
    with suppress(ValueError):
        if (number := float(priority.replace(",", ".") or 0)).is_integer():
            return int(number)
    raise InputError(f"the priority '{priority}' is not a whole number")
