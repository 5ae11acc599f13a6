"""What a table of rules has beside a phrase table's files: its labels, and a filter of the starts of its sources."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from pipeline.arrays import Array, load_arrays, save_array
from pipeline.kernel import inner, kernel
from pipeline.smt.chains import room_for
from pipeline.smt.table import Entries, PhraseTable, Vocabulary, extend_key, write_table
from pipeline.text.lines import write_lines

PREFIXES, LABELS = "prefixes.npy", "labels.txt"


@inner
def _bits(prefixes: Array, key: np.uint64) -> tuple[np.int64, np.uint64]:
    one, low = np.uint64(1), np.uint64(63)
    bits = one << (key & low) | one << (key >> np.uint64(6) & low) | one << (key >> np.uint64(12) & low)
    return np.int64(key >> np.uint64(18)) & len(prefixes) - 1, bits


@inner
def may_start_rule(prefixes: Array, key: np.uint64) -> bool:
    """A Bloom filter with one memory access."""
    cell, bits = _bits(prefixes, key)
    return prefixes[cell] & bits == bits


@kernel
def _filter(table: PhraseTable) -> Array:
    prefixes = np.zeros(room_for(len(table.keys) // 2), np.uint64)
    for row in range(len(table.keys)):
        key = np.uint64(0)
        for position in range(table.source_offsets[row], table.source_offsets[row + 1]):
            key = extend_key(key, table.sources[position])
            cell, bits = _bits(prefixes, key)
            prefixes[cell] |= bits
    return prefixes


def write_grammar(
    folder: Path, parts: Iterable[Entries], vocabulary: Vocabulary, names: list[str], labels: list[str]
) -> int:
    """As write_table."""
    size = write_table(folder, parts, vocabulary, names, by_blocks=False)
    save_array(folder / PREFIXES, _filter(load_arrays(folder, PhraseTable)))
    write_lines(folder / LABELS, labels)
    return size
