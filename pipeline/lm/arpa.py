"""Language models in ARPA text."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import chain, islice
from pathlib import Path

import numpy as np

from pipeline.errors import InputError
from pipeline.lm.ngrams import NGrams, records, with_word_before
from pipeline.lm.probing import is_binary
from pipeline.lm.vocabulary import MARKS
from pipeline.text.lines import read_lines, write_lines

MAX_ORDER = 6
_TOO_HIGH = f"the kenlm module reads no order over {MAX_ORDER}"
_UNSEEN = -100.0  # what KenLM gives <unk> in a model without it

_Table = dict[tuple[int, ...], tuple[float, float]]  # log10 probability and back-off


def check_header(path: Path) -> None:
    """Of a user's model, which may be binary. Reading it whole could take minutes."""
    for number, line in enumerate([] if is_binary(path) else islice(read_lines(path), 100), 1):
        if re.match(rf"ngram\s+{MAX_ORDER + 1}\s*=", line):
            raise InputError(f"{path}:{number}: {_TOO_HIGH}")


def read_arpa(path: Path) -> NGrams:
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
    probabilities, backoffs, ends = [], [], 0
    for length, (table, longer) in enumerate(zip(tables, [*tables[1:], {}], strict=True), 1):
        columns = np.array(list(table), np.int32).reshape(-1, length).T
        keys = reduce(with_word_before, columns[-2::-1], columns[-1].astype(np.uint64))
        values, weights = np.array(list(table.values())).reshape(-1, 2).T
        starts, suffixes = {ngram[:-1] for ngram in longer}, {ngram[1:] for ngram in longer}
        signs = [1 if ngram in suffixes else -1 for ngram in table]
        probabilities.append(
            records(keys, np.copysign(values, signs), ends + length * np.arange(len(keys)) + length - 1)
        )
        used = (weights != 0) | np.array([ngram in starts for ngram in table], bool)
        backoffs.append(records(keys, weights + 0.0)[used & (length < len(tables))])
        ends += columns.size
    text = np.fromiter(chain.from_iterable(chain(*tables)), np.int32)
    return NGrams(
        list(ids), text, list(map(len, tables)), lambda n: [probabilities[n - 1]], lambda n: [backoffs[n - 1]]
    )


def write_arpa(path: Path, model: NGrams) -> None:
    def lines() -> Iterator[str]:
        yield "\\data\\"
        yield from (f"ngram {length}={size}" for length, size in enumerate(model.sizes, 1))
        words = np.array(model.words, object)
        for length in range(1, len(model.sizes) + 1):
            yield f"\n\\{length}-grams:"
            backoffs = np.concatenate([records(np.array([2**64 - 1]), np.zeros(1)), *model.backoffs(length)])
            backoffs = backoffs[np.argsort(backoffs["key"])]
            keys = backoffs["key"].copy()
            for block in model.probabilities(length):
                found = backoffs[np.searchsorted(keys, block["key"])]
                ids = (
                    model.text[block["end"][:, None] + np.arange(1 - length, 1)]
                    if length > 1
                    else block["key"][:, None]
                )
                weights = np.where(found["key"] == block["key"], found["value"], 0)
                for ngram, probability, backoff in zip(words[ids].tolist(), -abs(block["value"]), weights, strict=True):
                    yield f"{probability!s}\t{' '.join(ngram)}" + (f"\t{backoff!s}" if backoff else "")
        yield "\n\\end\\"

    write_lines(path, lines())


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
                raise InputError(f"{path}:{number}: {_TOO_HIGH}")
            tables.append({})
        elif fields and tables:
            try:
                probability, backoff = map(float, [fields[0], *(fields[order + 1 :] or ["0"])])
                ngram = tuple(ids.setdefault(fields[position], len(ids)) for position in range(1, order + 1))
            except ValueError, IndexError:
                raise InputError(f"{path}:{number}: not a probability, {order} words and a back-off") from None
            tables[-1][ngram] = min(probability, 0.0), backoff
    raise InputError(f"{path}: neither a KenLM binary nor a whole ARPA file, which ends with \\end\\")
