"""Reads dependency trees from CoNLL-U files."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import InputError
from pipeline.syntax.brackets import MAX_DEPTH
from pipeline.text.lines import read_lines


class Word(NamedTuple):
    form: str
    category: str  # the universal part of speech
    tag: str  # the treebank's own
    head: int  # a position from 0; -1 for the root
    relation: str


def read_conllu(path: Path) -> Iterator[list[Word]]:
    """The sentences of a file, without multiword ranges and empty nodes."""
    words: list[Word] = []
    first_line = 0
    for number, line in enumerate(chain(read_lines(path), [""]), 1):
        fields = line.split("\t")
        if not line.strip():
            if words:
                if fault := _fault(words):
                    raise InputError(f"{path}:{first_line}: {fault}")
                yield words
            words = []
        elif line.startswith("#") or len(fields) == 10 and ("-" in fields[0] or "." in fields[0]):
            continue
        elif len(fields) != 10:
            raise InputError(f"{path}:{number}: CoNLL-U has 10 columns with tabs between, but here are {len(fields)}")
        elif not all(field.strip() for field in fields[:8]):
            raise InputError(f"{path}:{number}: a column is empty, where CoNLL-U has _")
        elif fields[0] != str(len(words) + 1) or not re.fullmatch("[0-9]{1,9}", fields[6]):
            raise InputError(f"{path}:{number}: expected word {len(words) + 1}, with a number as its head")
        else:
            first_line = first_line if words else number
            tag = fields[3] if fields[4] == "_" else fields[4]
            words.append(Word(fields[1], fields[3], tag, int(fields[6]) - 1, fields[7]))


def _fault(words: list[Word]) -> str | None:
    heads = [word.head for word in words]
    if max(heads) >= len(words):
        return "a head lies outside this sentence"
    if heads.count(-1) != 1:
        return "this sentence needs exactly one word with head 0"
    for position in heads:
        for _ in range(MAX_DEPTH // 3):
            if position < 0:
                break
            position = heads[position]
        else:
            return f"the heads of this sentence form a cycle, or a chain of over {MAX_DEPTH // 3}"
    return None
