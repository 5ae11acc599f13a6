"""Writes KenLM's probing binary."""

import struct
from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from pathlib import Path

import numpy as np

from pipeline.arrays import Array, offsets_of
from pipeline.kernel import kernel
from pipeline.lm import probing
from pipeline.lm.ngrams import NGrams, records

BUCKETS_PER_ENTRY = 1.5


@kernel
def _murmur_hashes(data: Array, offsets: Array) -> Array:
    """MurmurHash64A with seed 0, by which KenLM finds a word."""
    factor, shift = np.uint64(0xC6A4A7935BD1E995), np.uint64(47)
    hashes = np.empty(len(offsets) - 1, np.uint64)
    for word in range(len(hashes)):
        start, stop = offsets[word], offsets[word + 1]
        value = np.uint64(stop - start) * factor
        for position in range(start, stop, 8):
            block = np.uint64(0)
            for byte in range(min(8, stop - position)):
                block |= np.uint64(data[position + byte]) << np.uint64(8 * byte)
            if stop - position >= 8:
                block *= factor
                block = (block ^ (block >> shift)) * factor
            value = (value ^ block) * factor
        value = (value ^ (value >> shift)) * factor
        hashes[word] = value ^ (value >> shift)
    return hashes


@kernel
def _store(table: Array, ngrams: Array, column: int) -> None:
    """Set a column of each key's row, which linear probing finds or takes. A row starts with the key's two cells."""
    numbers = table.view(np.float32)
    for ngram in ngrams:
        low, high = np.uint32(ngram.key & np.uint64(0xFFFFFFFF)), np.uint32(ngram.key >> np.uint64(32))
        row = np.int64(ngram.key % np.uint64(len(table)))
        while table[row, 0] | table[row, 1] and (table[row, 0] != low or table[row, 1] != high):
            row = row + 1 if row + 1 < len(table) else np.int64(0)
        table[row, 0], table[row, 1], numbers[row, column] = low, high, ngram.value


def _vocabulary_table(spellings: list[bytes], buckets: int) -> Array:
    hashes = _murmur_hashes(np.frombuffer(b"".join(spellings), np.uint8), offsets_of(list(map(len, spellings))))
    table = np.zeros((buckets, 3), np.uint32)
    _store(table, records(hashes[1:], np.arange(1, len(spellings), dtype=np.uint32).view(np.float32)), 2)
    return table


def _ngram_table(model: NGrams, length: int) -> Array:
    if length == 1:
        unigrams = np.full((len(model.words) + 1, 2), -0.0, np.float32)
        for column, blocks in enumerate([model.probabilities(1), model.backoffs(1)]):
            for block in blocks:
                unigrams[block["key"], column] = block["value"]
        return unigrams
    buckets = probing.bucket_count(model.sizes[length - 1], BUCKETS_PER_ENTRY)
    table = np.zeros((buckets, 3 if length == len(model.sizes) else 4), np.uint32)
    table.view(np.float32)[:, 3:] = -0.0
    for column, blocks in enumerate([model.probabilities(length), model.backoffs(length)], 2):
        for block in blocks:
            _store(table, block, column)
    return table


def _write(path: Path, words: list[str], sizes: list[int], multiplier: float, tables: Iterable[Array]) -> None:
    spellings = [word.encode() for word in words]
    header = probing.MAGIC + probing.PARAMETERS.pack(len(sizes), multiplier, probing.PROBING, True, 0)
    header += struct.pack(f"<{len(sizes)}Q", *sizes)
    with path.open("wb") as file:
        file.write(header.ljust(probing.header_size(len(sizes)), b"\0") + struct.pack("<II", 0, len(words)))
        file.write(_vocabulary_table(spellings, probing.bucket_count(sizes[0], multiplier)).data)
        file.writelines(map(attrgetter("data"), tables))
        file.write(b"\0".join(spellings) + b"\0")


def write_probing(path: Path, model: NGrams) -> None:
    """Memory holds the table of one order at a time."""
    tables = map(partial(_ngram_table, model), range(1, len(model.sizes) + 1))
    _write(path, model.words, model.sizes, BUCKETS_PER_ENTRY, tables)


def write_respelt(path: Path, original: Path, spell: Callable[[str], str]) -> None:
    """A copy of a probing file with other spellings for its words, which must stay distinct."""
    tables, words = probing.open_probing(original)
    _write(path, list(map(spell, words)), *probing.read_sizes(original), [tables.cells[tables.starts[0] :]])
