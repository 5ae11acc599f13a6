"""Language model queries for kernels: a state and a word in, a log10 probability and the next state out."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode
from pipeline.kernel import inner, kernel
from pipeline.lm import lsh
from pipeline.lm.probing import KEY_FACTOR, WORD_FACTOR, Tables, open_probing
from pipeline.lm.vocabulary import UNKNOWN, lm_word
from pipeline.text.lines import stored_lines

CLASSES_FILE = "classes.tsv"

# A state is the shortest context that still matters. As one integer, it holds the cell of that n-gram in the file
# (which says whether two states are equal) above the row of the memory that spells it out. Between them is a bit that
# says whether more context could have changed the probability of the last word.
_ROW_BITS = 28
MAX_QUERIES = _OPEN = 1 << _ROW_BITS - 1
NO_CONTEXT = 0
_SIGN = np.uint32(1 << 31)


class Memory(NamedTuple):
    """One thread's states and recent answers. A decoder asks the same questions many times."""

    contexts: Array  # a row a state: its length, then its words, latest first
    backoffs: Array  # a row a state: the back-off of its last word, of its last two, ...
    used: Array  # [number of rows]
    answers: Array  # int64 rows of (context, word and the probability's bits, next state), by hash
    answer_numbers: Array  # the same bytes as float32


@kernel
def new_memory(lm: Tables, queries: int, remembered: int) -> Memory:
    """Room for so many queries between two calls of forget. `remembered` is a power of two."""
    order = len(lm.starts)
    answers = np.empty((remembered, 3), np.int64)
    contexts, backoffs = np.empty((queries + 2, order), np.int32), np.empty((queries + 2, order - 1), np.float32)
    return Memory(contexts, backoffs, np.zeros(1, np.int64), answers, answers.view(np.float32))


@inner
def forget(memory: Memory) -> None:
    """Call before each sentence. Every state but NO_CONTEXT is void afterwards."""
    memory.contexts[0, 0] = 0
    memory.used[0] = 1
    for row in range(len(memory.answers)):
        memory.answers[row, 0] = -1


@inner
def context_of(state: int) -> int:
    """Equal for two states exactly when they score every continuation alike."""
    return state >> _ROW_BITS


@inner
def context_length(memory: Memory, state: int) -> int:
    return memory.contexts[state & _OPEN - 1, 0]


@inner
def is_open(state: int) -> bool:
    """Whether the last word matched all of its context, and a longer n-gram ends with that match."""
    return bool(state & _OPEN)


@inner
def _find(lm: Tables, length: int, key: np.uint64) -> int:
    """The cell of an n-gram's probability, or 0."""
    width = 3 if length == len(lm.starts) else 4
    buckets = lm.buckets[length - 1]
    bucket = np.int64(key % np.uint64(buckets))
    while True:
        cell = lm.starts[length - 1] + bucket * width
        found = np.uint64(lm.cells[cell]) | np.uint64(lm.cells[cell + 1]) << np.uint64(32)
        if found == key:
            return cell + 2
        if found == 0:
            return 0
        bucket = bucket + 1 if bucket + 1 < buckets else np.int64(0)


@inner
def _values(lm: Tables, length: int, cell: int) -> tuple[np.float32, np.float32, bool, bool]:
    """An n-gram's probability and back-off, and whether a longer one ends with it, and starts with it."""
    if lm.is_lossy:
        return lsh.values(lm, length, cell)
    backoff = cell + (length < len(lm.starts))  # the longest have none
    return -abs(lm.numbers[cell]), lm.numbers[backoff], not lm.cells[cell] & _SIGN, lm.cells[backoff] != _SIGN


@inner
def _look_up(lm: Tables, memory: Memory, state: int, word: int) -> tuple[np.float32, int]:
    before, after = state & _OPEN - 1, memory.used[0]
    memory.used[0] += 1
    available = memory.contexts[before, 0]
    key, cell, length = np.uint64(word), lm.starts[0] + (1 if lm.is_lossy else 2) * word, 1
    kept, kept_cell = 0, 0
    while True:
        probability, backoff, ends_longer, starts_longer = _values(lm, length, cell)
        if length < len(lm.starts):
            memory.contexts[after, length] = word if length == 1 else memory.contexts[before, length - 1]
            memory.backoffs[after, length - 1] = backoff
            if starts_longer:
                kept, kept_cell = length, cell
        if length > available or not ends_longer:
            break
        earlier = memory.contexts[before, length]
        key = key * KEY_FACTOR ^ np.uint64(earlier + 1) * WORD_FACTOR
        longer = lsh.find(lm, length, cell, earlier) if lm.is_lossy else _find(lm, length + 1, key)
        if not longer:
            break
        cell, length = longer, length + 1
    for unmatched in range(length - 1, available):
        probability += memory.backoffs[before, unmatched]
    memory.contexts[after, 0] = kept
    return probability, kept_cell << _ROW_BITS | (_OPEN if length > available and ends_longer else 0) | after


@inner
def advance(lm: Tables, memory: Memory, state: int, word: int) -> tuple[float, int]:
    context = context_of(state)
    mixed = (np.uint64(context) * KEY_FACTOR + np.uint64(word) * WORD_FACTOR) >> np.uint64(40)
    row = np.int64(mixed) & (len(memory.answers) - 1)
    if memory.answers[row, 0] != context or memory.answers[row, 1] & 0xFFFFFFFF != word:
        probability, memory.answers[row, 2] = _look_up(lm, memory, state, word)
        memory.answers[row, 0], memory.answers[row, 1] = context, word
        memory.answer_numbers[row, 3] = probability
    return memory.answer_numbers[row, 3], memory.answers[row, 2]


@kernel
def _score_rows(lm: Tables, rows: Rows, begin: int, end: int, longest: int, whole: bool) -> Array:
    scores = np.zeros(len(rows.offsets) - 1)
    memory = new_memory(lm, longest + 2, 1)
    for row in range(len(scores)):
        forget(memory)
        state = advance(lm, memory, NO_CONTEXT, begin)[1] if whole else NO_CONTEXT
        for position in range(rows.offsets[row], rows.offsets[row + 1] + whole):
            word = rows.values[position] if position < rows.offsets[row + 1] else end
            probability, state = advance(lm, memory, state, word)
            scores[row] += probability
    return scores


class LanguageModel:
    """A probing or LSH file, mapped. A model of word classes has a file beside it with each word's class."""

    def __init__(self, path: Path) -> None:
        self.tables, words = lsh.open_lsh(path) if lsh.is_lsh(path) else open_probing(path)
        self._ids = dict(zip(words, range(len(words)), strict=True))
        self.begin, self.end = self._ids["<s>"], self._ids["</s>"]
        if (path.parent / CLASSES_FILE).exists():
            rows = (line.split("\t") for line in stored_lines(path.parent / CLASSES_FILE))
            self._ids = {word: self._ids[name] for word, name in rows}

    def word_ids(self, tokens: Iterable[str]) -> Array:
        unknown = self._ids.get("<unk>", UNKNOWN)
        return np.array([self._ids.get(lm_word(token, self._ids), unknown) for token in tokens], np.int32)

    def score_sentences(self, sentences: Iterable[Sequence[str]]) -> list[float]:
        text, words = encode(sentences)
        return list(self.score_rows(text._replace(values=self.word_ids(words)[text.values])))

    def score_rows(self, rows: Rows, whole: bool = True) -> Array:
        """The log10 probability of each row of word ids: as a `whole` sentence with its end, or without context."""
        return _score_rows(self.tables, rows, self.begin, self.end, int(np.diff(rows.offsets).max(initial=0)), whole)
