"""Reads a language model in ARPA text."""

import re
from pathlib import Path

import numpy as np

from pipeline.errors import InputError
from pipeline.lm.kneser_ney import Level
from pipeline.lm.vocabulary import MARKS
from pipeline.text.lines import read_lines

MAX_ORDER = 6
_UNSEEN = -100.0  # what KenLM gives <unk> in a model without it

_Table = dict[tuple[int, ...], tuple[float, float]]  # log10 probability and back-off


def read_arpa(path: Path) -> tuple[list[Level], list[str]]:
    """The model as estimation gives it, and its words by id."""
    tables, ids = _read_tables(path)
    tables[0].setdefault((0,), (_UNSEEN, 0.0))
    if len(tables[0]) < len(ids):
        raise InputError(f"{path}: the word '{next(w for w in ids if (ids[w],) not in tables[0])}' has no 1-gram")
    tables[0] = dict(sorted(tables[0].items()))
    if len(tables) == 1:  # the file format needs two orders
        tables.append({})
    # A query reaches an n-gram only through the shorter ones at both its ends, which pruning may have removed.
    for length in range(len(tables), 2, -1):
        for ngram in tables[length - 1]:
            for part in ngram[1:], ngram[:-1]:
                if part not in tables[length - 2]:
                    tables[length - 2][part] = _backed_off(tables, part), 0.0
    levels: list[Level] = []
    below: dict[tuple[int, ...], int] = {(): 0}
    for table in tables:
        columns = np.array([(ngram[0], below[ngram[:-1]], below[ngram[1:]], 1) for ngram in table], np.int32)
        level = Level(*columns.reshape(-1, 4).T)
        level.log_probability, backoff = np.array(list(table.values()), np.float32).reshape(-1, 2).T
        level.log_backoff = np.where(backoff == 0, np.float32(-0.0), backoff)
        if levels:
            levels[-1].log_backoff[level.context] += 0.0  # clears the sign of a zero
        levels.append(level)
        below = {ngram: index for index, ngram in enumerate(table)}
    return levels, list(ids)


def _backed_off(tables: list[_Table], ngram: tuple[int, ...]) -> float:
    if ngram in tables[len(ngram) - 1]:
        return tables[len(ngram) - 1][ngram][0]
    return tables[len(ngram) - 2].get(ngram[:-1], (0.0, 0.0))[1] + _backed_off(tables, ngram[1:])


def _read_tables(path: Path) -> tuple[list[_Table], dict[str, int]]:
    ids = {word: index for index, word in enumerate(MARKS)}
    tables: list[_Table] = []
    for number, line in enumerate(read_lines(path), 1):
        fields = re.findall("[^ \t]+", line.replace("<UNK>", "<unk>"))
        order = len(tables)
        if fields == ["\\end\\"] and tables:
            return tables, ids
        if fields == [f"\\{order + 1}-grams:"]:
            if order == MAX_ORDER:
                raise InputError(f"{path}:{number}: the kenlm module reads no order over {MAX_ORDER}")
            tables.append({})
        elif fields and tables:
            try:
                probability, backoff = map(float, [fields[0], *(fields[order + 1 :] or ["0"])])
                ngram = tuple(ids.setdefault(fields[position], len(ids)) for position in range(1, order + 1))
            except (ValueError, IndexError):
                raise InputError(f"{path}:{number}: not a probability, {order} words and a back-off") from None
            tables[-1][ngram] = min(probability, 0.0), backoff
    raise InputError(f"{path}: neither a KenLM binary nor a whole ARPA file, which ends with \\end\\")
