"""How often the words of the training corpus are linked, which says what any translation owes to its source."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode, load_arrays, save_arrays
from pipeline.text.lines import Tokens, stored_lines, write_lines

LEAST_LINK = 0.01


class PairTable(NamedTuple):
    keys: Array  # sorted: source word << 32 | target word
    shares: Array  # [pair]: the share of the source word's occurrences with this link, and of the target word's
    counts: Array  # [side, word]
    linked: Array  # [side, word]: the share of its occurrences with any link


def save_word_pairs(folder: Path, source: Iterable[Tokens], target: Iterable[Tokens], links: Rows | None) -> None:
    """Without links, only the words are counted."""
    sources, words = encode(source, [""])  # word 0 is any unknown one
    targets, words = encode(target, words)
    links = links or Rows(np.empty((0, 2), np.int16), np.zeros(sources.size() + 1, np.int64))
    sides, counts, linked = [], [], []
    for side, text in enumerate([sources, targets]):
        positions = links.values[:, side] + np.repeat(text.offsets[:-1], np.diff(links.offsets))
        sides.append(text.values[positions].astype(np.int64))
        counts.append(np.bincount(text.values, minlength=len(words)))
        has_link = np.bincount(positions, minlength=len(text.values)) > 0
        linked.append(np.bincount(text.values[has_link], minlength=len(words)) / np.maximum(counts[-1], 1))
    keys, times = np.unique(np.append(sides[0] << 32 | sides[1], 2**62), return_counts=True)
    pairs = (keys >> 32) % len(words), keys & 0xFFFFFFFF
    shares = np.column_stack([times / np.maximum(own[at], times) for own, at in zip(counts, pairs, strict=True)])
    save_arrays(
        folder, PairTable(keys, shares.astype(np.float32), np.array(counts, np.int32), np.array(linked, np.float32))
    )
    write_lines(folder / "words.txt", words)


class WordPairs:
    def __init__(self, folder: Path) -> None:
        self.table, words = load_arrays(folder, PairTable), stored_lines(folder / "words.txt")
        self._ids = dict(zip(words, range(len(words)), strict=True))

    def ids(self, tokens: Tokens) -> Array:
        return np.array([self._ids.get(token, 0) for token in tokens], np.int64)

    def shares(self, source: Tokens, target: Tokens) -> Array:
        """[source token, target token, side]. A token and its copy have 1."""
        keys = self.ids(source)[:, None] << 32 | self.ids(target)
        places = np.searchsorted(self.table.keys, keys)
        shares = self.table.shares[places] * (self.table.keys[places] == keys)[..., None]
        shares[np.array(source, object)[:, None] == np.array(target, object)] = 1
        return shares

    def links(self, source: Tokens, target: Tokens) -> list[tuple[int, int]]:
        """The likeliest first, while one of its tokens is free. Of equal ones, those near the diagonal win."""
        strengths = np.sqrt(self.shares(source, target).prod(axis=2))
        places = np.argwhere(strengths > LEAST_LINK).tolist()
        places.sort(key=lambda at: (-strengths[at[0], at[1]], abs(at[0] / len(source) - at[1] / len(target))))
        links, done = list[tuple[int, int]](), set[tuple[int, int]]()
        for left, right in places:
            ends = {(0, left), (1, right)}
            extends = any(at == left and abs(to - right) == 1 and target[to] != target[right] for at, to in links)
            if not ends & done or (1, right) not in done and extends and strengths[left, right] > 10 * LEAST_LINK:
                links.append((left, right))
                done |= ends
        return sorted(links)
