"""Moses' text tables as our phrase table."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode, gather
from pipeline.errors import InputError
from pipeline.lm.query import LanguageModel
from pipeline.lm.vocabulary import RESERVED
from pipeline.smt.table import Entries, Vocabulary, best_by_source, phrase_keys, write_table
from pipeline.text.classes import CLASSES
from pipeline.text.lines import read_lines
from pipeline.text.spans import span_kind
from wrappers.moses import table
from wrappers.moses.escaping import escape, unescape

_LEAST_LOG = -100  # as in Moses
_REORDERING = re.compile(r"\{\{LexRO ([^}]*)\}\}")
_MEANINGFUL = frozenset(map(escape, [*CLASSES, *RESERVED]))


def our_spelling(word: str) -> str:
    """A word that would pass for one of our classes or marks stays escaped, and so is never used."""
    return word if word in _MEANINGFUL or escape(unescape(word)) != word else unescape(word)


class _Pairs(NamedTuple):
    phrases: Rows  # a source and its target in turn
    words: list[str]
    scores: Array  # logarithms


def _read(path: Path, rows: Iterable[table.Row], width: int, words: list[str]) -> _Pairs:
    numbers = array("f")

    def phrases() -> Iterator[list[str]]:
        for source, target, values in rows:
            try:
                scores = list(map(float, values.split()))
            except ValueError:
                scores = []
            if len(scores) != width or not source.strip(" ") or not min(scores) >= 0:
                raise InputError(f"{path}: not a phrase pair with {width} probabilities: {source[:80]}|||{target[:80]}")
            numbers.fromlist(scores)
            yield from (list(filter(None, side.split(" "))) for side in (source, target))

    text, words = encode(phrases(), words)
    with np.errstate(divide="ignore"):
        return _Pairs(text, words, np.log(np.frombuffer(numbers, np.float32)).clip(_LEAST_LOG).reshape(-1, width))


def _fields(path: Path, inline: bool) -> Iterator[table.Row]:
    """Source, target and scores. With `inline`, the reordering scores follow the others."""
    for line in filter(None, read_lines(path)):
        row = [*line.split("|||", 3), "", ""][:3]
        if inline:
            row[2] += " " + (match[1] if (match := _REORDERING.search(line)) else "1 1 1 1 1 1")
        yield row


def _orientations(path: Path | None, pairs: _Pairs) -> Array:
    """A pair that the reordering table lacks gets no score."""
    found = np.zeros((len(pairs.scores), 6), np.float32)
    if path and len((listed := _read(path, _fields(path, inline=False), 6, pairs.words)).scores):
        wanted, known = (
            keys[::2] * np.uint64(3) + keys[1::2] for keys in map(phrase_keys, [pairs.phrases, listed.phrases])
        )
        order = np.argsort(known)
        at = order[np.searchsorted(known[order], wanted).clip(max=len(order) - 1)]
        found[known[at] == wanted] = listed.scores[at[known[at] == wanted]]
    return found


def import_table(
    folder: Path,
    phrases: Path,
    reordering: Path | None,
    names: list[str],
    lms: Mapping[str, LanguageModel],
    weights: Mapping[str, float],
    limit: int,
) -> int:
    """As Moses does, keep the best `limit` translations of a phrase under the weights, or all for 0.

    Pairs that lose or invent a protected token are left out. `reordering` is the phrase table itself where that
    holds those scores as a LexRO property.
    """
    inline = reordering == phrases
    rows = table.conserving(_fields(phrases, inline), span_kind)
    pairs = _read(phrases, rows, len(names) + 6 * inline, CLASSES)
    scores = pairs.scores[:, : len(names)]
    orientations = pairs.scores[:, len(names) :] if inline else _orientations(reordering, pairs)
    words = list(map(our_spelling, pairs.words))
    targets = gather(pairs.phrases, np.arange(1, pairs.phrases.size(), 2))
    merit = scores @ [weights[name] for name in names] + weights["words"] * np.diff(targets.offsets)
    for name, lm in lms.items():
        merit += weights[name] * lm.score_rows(targets._replace(values=lm.word_ids(words)[targets.values]), whole=False)
    keys = phrase_keys(pairs.phrases)[::2]
    kept, firsts = best_by_source(np.unique(keys, return_inverse=True)[1], merit, limit or len(keys))
    sources, targets = gather(pairs.phrases, 2 * kept[firsts]), gather(targets, kept)
    entries = Entries(
        keys[kept[firsts]],
        np.diff(firsts, append=len(kept)),
        sources.values,
        np.diff(sources.offsets),
        scores[kept],
        orientations[kept],
        targets.values,
        np.diff(targets.offsets),
    )
    return write_table(folder, [entries], Vocabulary.of(words, sources.values, targets.values), names, by_blocks=False)
