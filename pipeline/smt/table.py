"""A table of phrase pairs as arrays on disk. Those of the chart decoder have gaps, and no orientations."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, append_array, offsets_of
from pipeline.kernel import inner, kernel
from pipeline.text.lines import write_lines

JOINT_LM, JOINT_IDS = "joint.bin", "joint_ids.npy"  # in a table's folder, if it has that model


class PhraseTable(NamedTuple):
    """Source phrases are known by a 64-bit key of their word ids. Each has a run of entries."""

    keys: Array  # uint64, sorted
    entry_offsets: Array  # by key
    sources: Array  # int32 word ids
    source_offsets: Array  # by key
    scores: Array  # float32 [entry, feature]
    orientations: Array  # float32 [entry, 6]: log probabilities, backward then forward. A last row serves unknown words
    targets: Array  # int32 units; ~p is a copy of position p of the source phrase
    target_offsets: Array  # by entry
    unit_words: Array  # a unit is a word, or beyond the words' ids a word with the source words that it translates
    in_source: Array  # by word: it stands in the source text as itself, not only as its class
    in_target: Array
    settings: Array


LONGEST, ENTRIES_A_KEY, BY_BLOCKS = range(3)  # of the settings; the last says how orientations are judged


class Entries(NamedTuple):
    """A part of the table, with lengths in place of offsets."""

    keys: Array
    entry_offsets: Array
    sources: Array
    source_offsets: Array
    scores: Array
    orientations: Array
    targets: Array
    target_offsets: Array


class Vocabulary(NamedTuple):
    words: list[str]  # the classes come first
    unit_words: Array
    in_source: Array
    in_target: Array

    @classmethod
    def of(cls, words: list[str], source: Array, target: Array, unit_words: Array | None = None) -> Vocabulary:
        used = (np.bincount(side[side >= 0], minlength=len(words)) > 0 for side in (source, target))
        return cls(words, np.arange(len(words), dtype=np.int32) if unit_words is None else unit_words, *used)


def best_by_source(source: Array, merit: Array, limit: int) -> tuple[Array, Array]:
    """The indices of each source phrase's best pairs, by its number and best first; and where each one's start."""
    # The bits of a positive float32 sort as it does.
    shortfall = (merit.max(initial=0) - merit).astype(np.float32).view(np.int32)
    order = np.argsort(source.astype(np.int64) << 32 | shortfall, kind="stable")
    ranks = np.arange(len(order)) - offsets_of(np.bincount(source))[source[order]]
    return order[ranks < limit], np.flatnonzero(ranks[ranks < limit] == 0)


def write_table(
    folder: Path, parts: Iterable[Entries], vocabulary: Vocabulary, names: list[str], by_blocks: bool
) -> int:
    """The parts come in the order of their keys, and at least one does. Returns the number of entries."""
    ends = {name: 0 for name in Entries._fields if name.endswith("_offsets")}
    for name in ends:
        append_array(folder / f"{name}.npy", np.zeros(1, np.int64))
    longest = most = 1
    for part in parts:
        longest = max(longest, part.source_offsets.max(initial=0), part.target_offsets.max(initial=0))
        most = max(most, part.entry_offsets.max(initial=0))
        for name, values in part._asdict().items():
            if name in ends:
                values, ends[name] = ends[name] + offsets_of(values)[1:], ends[name] + int(values.sum())
            append_array(folder / f"{name}.npy", values)
    # Moses gives an unknown word no reordering score.
    append_array(folder / "orientations.npy", np.full((1, 6), np.log(1 / 3) if by_blocks else 0, np.float32))
    for name in Vocabulary._fields[1:]:
        append_array(folder / f"{name}.npy", getattr(vocabulary, name))
    append_array(folder / "settings.npy", np.array([longest, most, by_blocks], np.int64))
    write_lines(folder / "words.txt", vocabulary.words)
    write_lines(folder / "scores.txt", names)
    return ends["entry_offsets"]


@inner
def extend_key(key: np.uint64, word: int) -> np.uint64:
    """The key of a phrase with one more word; that of no words is 0."""
    key = (key + np.uint64(np.int64(word) + (1 << 32))) * np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return key ^ key >> np.uint64(29)


@kernel
def phrase_keys(phrases: Rows) -> Array:
    keys = np.zeros(len(phrases.offsets) - 1, np.uint64)
    for row in range(len(keys)):
        for position in range(phrases.offsets[row], phrases.offsets[row + 1]):
            keys[row] = extend_key(keys[row], phrases.values[position])
    return keys


@inner
def find_entries(table: PhraseTable, key: np.uint64) -> tuple[int, int]:
    """The range of a source phrase's entries, which is empty if it has none.

    Keys are spread evenly, so a few steps by interpolation end next to it.
    """
    size = len(table.keys)
    if not size:
        return 0, 0
    index, below = 0, 0.0
    for _ in range(4):
        index = min(max(index + int((float(key) - below) * size * 2.0**-64), 0), size - 1)
        below = float(table.keys[index])
    while index and table.keys[index] > key:
        index -= 1
    while index + 1 < size and table.keys[index] < key:
        index += 1
    return table.entry_offsets[index], table.entry_offsets[index + (table.keys[index] == key)]
