"""Writes an estimated model as KenLM's probing binary, or as ARPA text."""

import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from pipeline.arrays import Array, offsets_of
from pipeline.kernel import kernel
from pipeline.lm import probing
from pipeline.lm.kneser_ney import Level
from pipeline.text.lines import write_lines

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
def _place(keys: Array, taken: Array) -> Array:
    """The bucket of each key under linear probing."""
    places = np.empty(len(keys), np.int64)
    for entry in range(len(keys)):
        bucket = np.int64(keys[entry] % np.uint64(len(taken)))
        while taken[bucket]:
            bucket = bucket + 1 if bucket + 1 < len(taken) else np.int64(0)
        taken[bucket] = True
        places[entry] = bucket
    return places


def _hash_table(keys: Array, columns: list[Array], entries: int) -> Array:
    table = np.zeros((probing.bucket_count(entries, BUCKETS_PER_ENTRY), 2 + len(columns)), np.uint32)
    rows = np.column_stack([keys.view(np.uint32).reshape(-1, 2), *(column.view(np.uint32) for column in columns)])
    table[_place(keys, np.zeros(len(table), bool))] = rows
    return table


def write_probing(path: Path, levels: list[Level], words: list[str]) -> None:
    order = len(levels)
    spellings = [word.encode() for word in words]
    hashes = _murmur_hashes(np.frombuffer(b"".join(spellings), np.uint8), offsets_of(list(map(len, spellings))))
    header = probing.MAGIC + probing.PARAMETERS.pack(order, BUCKETS_PER_ENTRY, probing.PROBING, True, 0)
    header += struct.pack(f"<{order}Q", *(len(level.suffix) for level in levels))
    with path.open("wb") as file:
        file.write(header.ljust(probing.header_size(order), b"\0") + struct.pack("<II", 0, len(words)))
        file.write(_hash_table(hashes[1:], [np.arange(1, len(words), dtype=np.uint32)], len(words)).data)
        keys = np.arange(len(words), dtype=np.uint64)
        for length, level in enumerate(levels, 1):
            columns = [-np.abs(level.log_probability)]
            if length < order:
                columns[0][levels[length].suffix] = np.abs(columns[0][levels[length].suffix])
                columns.append(level.log_backoff)
            if length == 1:
                file.write(np.column_stack(columns).tobytes() + bytes(8))
                continue
            word_keys = (level.first_word + 1).astype(np.uint64) * probing.WORD_FACTOR
            keys = keys[level.suffix] * probing.KEY_FACTOR ^ word_keys
            file.write(_hash_table(keys, columns, len(keys)).data)
        file.write(b"\0".join(spellings) + b"\0")


def write_arpa(path: Path, levels: list[Level], words: list[str]) -> None:
    def lines() -> Iterator[str]:
        yield "\\data\\"
        yield from (f"ngram {length}={len(level.suffix)}" for length, level in enumerate(levels, 1))
        ngrams = words
        for length, level in enumerate(levels, 1):
            if length > 1:
                pairs = zip(level.first_word.tolist(), level.suffix.tolist(), strict=True)
                ngrams = [f"{words[first]} {ngrams[suffix]}" for first, suffix in pairs]
            yield f"\n\\{length}-grams:"
            for ngram, probability, backoff in zip(ngrams, level.log_probability, level.log_backoff, strict=True):
                yield f"{probability!s}\t{ngram}" + (f"\t{backoff!s}" if backoff else "")
        yield "\n\\end\\"

    write_lines(path, lines())
