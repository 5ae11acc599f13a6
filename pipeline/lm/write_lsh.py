"""Writes the LSH language model."""

from pathlib import Path

import numpy as np

from pipeline.arrays import Array, offsets_of
from pipeline.errors import InputError
from pipeline.grouping import number_keys
from pipeline.lm import lsh
from pipeline.lm.ngrams import NGRAM, NGrams, with_word_before

_SAMPLE, _ROUNDS = 200_000, 20  # of the quantiser


def word_codes(text: Array, size: int) -> Array:
    """The commonest words have half of the codes to themselves. The others take turns at the rest."""
    ranks, own = np.empty(size, np.int64), 1 << lsh.CODE_BITS - 1
    ranks[np.argsort(-np.bincount(text, minlength=size), kind="stable")] = np.arange(size)
    return np.where(ranks < own, ranks, own + ranks % own)


def quantised(values: Array, size: int) -> tuple[Array, Array]:
    """Each value's level, and the levels, by Lloyd's algorithm."""
    sample = np.append(values[:: len(values) // _SAMPLE + 1], [0.0] * (not len(values)))
    distinct = np.unique(sample)
    levels = distinct[np.linspace(0, len(distinct) - 1, size).round().astype(int)]
    for _ in range(_ROUNDS):
        nearest = np.searchsorted((levels[1:] + levels[:-1]) / 2, sample)
        counts = np.bincount(nearest, minlength=size)
        levels = np.sort(np.where(counts, np.bincount(nearest, sample, size) / np.maximum(counts, 1), levels))
    return np.searchsorted((levels[1:] + levels[:-1]) / 2, values), levels


def _positions(known: Array, wanted: Array) -> Array:
    """Where each wanted key stands among the known ones, which are distinct."""
    return number_keys(np.concatenate([known, wanted]))[0][len(known) :]


def _means(entries: Array, values: Array, size: int) -> tuple[Array, Array]:
    """N-grams with one bucket and one code share a cell. Also says which entries have a value."""
    counts = np.bincount(entries, minlength=size)
    return np.bincount(entries, values, size) / np.maximum(counts, 1), counts > 0


def _cells(codes: Array, probabilities: Array, backoffs: Array, has_backoff: Array) -> tuple[Array, Array]:
    """One order's cells without their steps, and its levels."""
    probability, probability_levels = quantised(probabilities, 1 << lsh.PROBABILITY_BITS)
    backoff, backoff_levels = quantised(backoffs[has_backoff], (1 << lsh.BACKOFF_BITS) - 1)
    cells = codes << lsh.CODE_SHIFT | probability << lsh.PROBABILITY_SHIFT
    cells[has_backoff] |= backoff + 1 << lsh.STEP_BITS
    return cells, np.concatenate([probability_levels, [0], backoff_levels])


def _blocks(starts: Array, lists_start: int) -> tuple[Array, Array, Array]:
    """From where each cell's bucket starts: the cells' steps, the blocks, and the lists."""
    rows = np.pad(starts, (0, -len(starts) % (1 << lsh.BLOCK_BITS)), "edge").reshape(-1, 1 << lsh.BLOCK_BITS)
    steps, firsts = rows - rows[:, :1], rows[:, 0].astype(np.int64)
    listed = steps.max(axis=1) >= 1 << lsh.STEP_BITS
    steps[listed] = 0
    firsts[listed] = lsh.LISTED + lists_start + len(rows) + (np.arange(listed.sum()) << lsh.BLOCK_BITS)
    return steps.ravel()[: len(starts)], firsts, rows[listed].ravel()


def write_lsh(path: Path, model: NGrams) -> None:
    """Memory holds the n-grams of two orders at a time, beside the cells."""
    size, order = len(model.words), len(model.sizes)
    codes = word_codes(model.text, size)
    parts, numbers, starts = [codes.astype(np.uint32)], list[Array](), [size]
    bucket_starts = [np.zeros(size, np.uint32)]
    keys = entries = bigram_words = np.empty(0, np.int64)
    for length in range(1, order + 1):
        ngrams, backoffs = (np.concatenate([np.empty(0, NGRAM), *blocks(length)]) for blocks in model[-2:])
        if length == 1:
            entries, places = ngrams["key"].astype(np.int64), np.arange(size)
        else:
            suffixes = model.text[ngrams["end"]].astype(np.uint64)
            for back in range(1, length - 1):
                suffixes = with_word_before(suffixes, model.text[ngrams["end"] - back])
            first_words = model.text[ngrams["end"] - (length - 1)]
            places = entries[_positions(keys, suffixes)] << 32 | (codes[first_words] if length > 2 else first_words)
            places, entries = np.unique(places, return_inverse=True)
            filled = np.bincount(places >> 32, minlength=len(parts[-1]) - 1)
            bucket_starts.append((starts[-1] + offsets_of(filled)).astype(np.uint32))
        keys = ngrams["key"].copy()
        probabilities = _means(entries, -abs(ngrams["value"]), len(places))[0]
        weights, has_backoff = _means(entries[_positions(keys, backoffs["key"])], backoffs["value"], len(places))
        if length == 1:
            cells = has_backoff.astype(np.int64) << lsh.STEP_BITS
            levels = np.column_stack([probabilities, weights]).ravel()
        else:
            bigram_words = places & 0xFFFFFFFF if length == 2 else bigram_words
            cells, levels = _cells(places & (1 << lsh.CODE_BITS) - 1, probabilities, weights, has_backoff)
        parts.append(np.append(cells, 0).astype(np.uint32))
        numbers.append(levels.astype(np.float32))
        starts.append(starts[-1] + len(parts[-1]))
    blocks_start = starts[-1] + len(bigram_words)
    steps, blocks, lists = _blocks(np.concatenate(bucket_starts), blocks_start)
    cells = np.concatenate([*parts, bigram_words, blocks, lists], dtype=np.uint32, casting="unsafe")
    if len(cells) >= lsh.LISTED:
        raise InputError("the LSH language model holds at most 2 billion cells; prune it")
    cells[: len(steps)] |= steps
    places_of_parts = *starts, *[0] * (7 - len(starts)), starts[-1], blocks_start, size
    with path.open("wb") as file:
        file.write(lsh.HEADER.pack(lsh.MAGIC, order, sum(map(len, numbers)), len(cells), *places_of_parts))
        file.writelines(part.data for part in (*numbers, cells))
        file.write("".join(f"{word}\0" for word in model.words).encode())
