"""Edits to a scored phrase or rule table, between scoring and binarising. A row is a list of its fields."""

import heapq
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from wrappers.moses.escaping import unescape
from wrappers.moses.protection import IsProtected, conserves
from wrappers.process import ToolError

Row = list[str]
SEPARATOR = " ||| "

_SOURCE, _TARGET, _SCORES, _LINKS, _COUNTS = range(5)
_DIRECT_PROBABILITY = 2
_OPTIONS_KEPT = 100  # for each source phrase, as in Moses' binarize4moses2.perl


def rows(lines: Iterable[str]) -> Iterator[Row]:
    """Source, target, scores, links and counts; or the three fields of a reordering table."""
    return (line.rstrip("\n").split(SEPARATOR)[: _COUNTS + 1] for line in lines)


def with_reordering(table: Iterable[Row], reordering: Iterable[Row]) -> Iterator[Row]:
    """Add each pair's reordering scores as the property that moses2 reads. Both tables list the same pairs in order."""
    for row, (source, target, scores) in zip(table, reordering, strict=True):
        if (source, target) != (row[_SOURCE], row[_TARGET]):
            raise ToolError(f"Moses' phrase and reordering tables disagree at: {source}{SEPARATOR}{target}")
        yield [*row, "", f"{{{{LexRO {scores}}}}}"]


def conserving(table: Iterable[Row], is_protected: IsProtected) -> Iterator[Row]:
    """Drop the pairs that lose, repeat or invent a protected token.

    Moses copies a token that has no pair left, so every translation then conserves them, with phrase context intact.
    """

    @cache
    def is_protected_symbol(symbol: str) -> bool:
        is_non_terminal = symbol.startswith("[")
        return not is_non_terminal and bool(is_protected(unescape(symbol)))

    return (row for row in table if conserves(row[_SOURCE].split(" "), row[_TARGET].split(" "), is_protected_symbol))


def pruned(table: Iterable[Row]) -> Iterator[Row]:
    for _, options in groupby(table, key=lambda row: row[_SOURCE]):
        yield from heapq.nlargest(_OPTIONS_KEPT, options, key=_direct_probability)


def _direct_probability(row: Row) -> float:
    return float(row[_SCORES].split()[_DIRECT_PROBABILITY])


def padded_for_prefixes(table: Iterable[Row]) -> Iterator[Row]:
    """Add rules that never match, until CreateProbingPT's hash table has room for a rule table.

    It allots 1.2 buckets to each source side, but also stores every prefix of one, and aborts when it is full.
    """
    sources = prefixes = 0
    previous: list[str] = []
    for source, options in groupby(table, key=lambda row: row[_SOURCE]):
        symbols = source.split(" ")[:-1]
        sources += 1
        prefixes += sum(symbols[:length] != previous[:length] for length in range(1, len(symbols) + 1))
        previous = symbols
        yield from options
    # The last source is stored without its prefixes, so some of these, which sort after all text, are always added.
    for number in range(max(0, 5 * prefixes - 6 * sources) + 20):
        yield [f"\U0010ffff&padding{number}; [X]", "&padding; [X]", "1 1 1 1", "0-0", "1 1 1"]
