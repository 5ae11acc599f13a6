"""The ways to translate each span of a sentence, best first, and the best score that each span can hope for."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.kernel import inner, kernel
from pipeline.lm.probing import Tables
from pipeline.lm.query import NO_CONTEXT, Memory, advance, forget
from pipeline.smt.heap import HEAP_ENTRY, pop, push
from pipeline.smt.phrase import features
from pipeline.smt.phrase.table import PhraseTable, extend_key, find_entries

FREE, INSIDE_FORCED = 0, -1
FALLBACK = -1
OPTION = np.dtype(
    [
        ("entry", "i8"),  # in the table, or FALLBACK
        ("first_word", "i4"),
        ("last_word", "i4"),
        ("start", "i4"),
        ("stop", "i4"),
        ("score", "f4"),  # of the features that need no context
        ("estimate", "f4"),  # with the LM score of the words alone
        ("orientations", "f4", 6),  # weighted
    ],
    align=True,
)


class Sentence(NamedTuple):
    """By source token."""

    ids: Array  # in the table: the word's own, or its class's
    forced: Array  # the length of the forced span that starts here, FREE or INSIDE_FORCED
    fallbacks: Rows  # what it gives without the table: itself, its span's forced translation, or nothing


class Options(NamedTuple):
    items: Array  # OPTION
    words: Array
    ranges: Array  # [start, length - 1]: the first item and one past the last
    future: Array  # [start, stop]


@inner
def add_own_features(table: PhraseTable, option: np.record, values: Array) -> None:
    if option.entry == FALLBACK:
        values[features.UNKNOWN] += 1
    else:
        for feature in range(features.STORED):
            values[feature] += table.scores[option.entry, feature]
    values[features.PHRASES] += 1
    values[features.WORDS] += option.last_word - option.first_word


@inner
def orientation_feature(table: PhraseTable, option: np.record, column: int) -> float:
    return np.log(1 / 3) if option.entry == FALLBACK else table.orientations[option.entry, column]


@inner
def _spell(table: PhraseTable, sentence: Sentence, option: np.record, words: Array) -> None:
    own = sentence.fallbacks
    values, offsets, row = own.values, own.offsets, np.int64(option.start)
    if option.entry != FALLBACK:
        values, offsets, row = table.targets, table.target_offsets, option.entry
    option.last_word = option.first_word
    for word in values[offsets[row] : offsets[row + 1]]:
        words[option.last_word] = word if word >= 0 else own.values[own.offsets[option.start + ~word]]
        option.last_word += 1


@inner
def _weigh(table: PhraseTable, option: np.record, weights: Array, values: Array) -> None:
    for feature in range(features.LM):
        values[feature] = 0
    add_own_features(table, option, values)
    option.score = 0
    for feature in range(features.LM):
        option.score += weights[feature] * values[feature]
    for column in range(6):
        option.orientations[column] = weights[features.BACKWARD + column] * orientation_feature(table, option, column)


@inner
def score_words(lm: Tables, memory: Memory, lm_ids: Array, state: int, words: Array) -> tuple[float, int]:
    total = 0.0
    for word in words:
        probability, state = advance(lm, memory, state, lm_ids[word])
        total += probability
    return total, state


@inner
def _span_entries(table: PhraseTable, sentence: Sentence, start: int, stop: int) -> tuple[int, int, bool]:
    """The table's entries for a span, and whether the fallback serves it too."""
    if sentence.forced[start] != FREE or stop - start > table.limits[0]:
        return 0, 0, sentence.forced[start] == stop - start
    key = np.uint64(0)
    for position in range(start, stop):
        if sentence.forced[position] != FREE:
            return 0, 0, False
        key = extend_key(key, sentence.ids[position])
    first, last = find_entries(table, key)
    silent = sentence.fallbacks.offsets[start] == sentence.fallbacks.offsets[start + 1]
    return first, last, stop - start == 1 and (first == last or silent)


@inner
def _fill_future(options: Options) -> None:
    size, longest = options.ranges.shape[:2]
    for stop in range(size + 1):
        options.future[stop, stop] = 0
        for start in range(stop - 1, -1, -1):
            best = -np.inf
            for length in range(1, min(longest, stop - start) + 1):
                first, last = options.ranges[start, length - 1]
                if first < last:
                    best = max(best, options.items[first].estimate + options.future[start + length, stop])
            options.future[start, stop] = best


@kernel
def collect_options(
    table: PhraseTable, lm: Tables, memory: Memory, lm_ids: Array, weights: Array, sentence: Sentence, longest: int
) -> Options:
    """`longest` bounds the tokens on either side of any phrase or forced span."""
    size, per_span = len(sentence.ids), table.limits[1] + 1
    options = Options(
        np.empty(size * longest * per_span, OPTION),
        np.empty(size * longest * per_span * longest, np.int32),
        np.zeros((size, longest, 2), np.int32),
        np.empty((size + 1, size + 1), np.float32),
    )
    unsorted, heap = np.empty(per_span, OPTION), np.empty(per_span + 1, HEAP_ENTRY)
    values = np.empty(features.COUNT, np.float32)
    item_count, word_count = 0, 0
    forget(memory)
    for start in range(size):
        for stop in range(start + 1, min(start + longest, size) + 1):
            first, last, with_fallback = _span_entries(table, sentence, start, stop)
            waiting = 0
            for entry in range(first, last + with_fallback):
                option = unsorted[waiting]
                option.entry = entry if entry < last else FALLBACK
                option.start, option.stop, option.first_word = start, stop, word_count
                _spell(table, sentence, option, options.words)
                _weigh(table, option, weights, values)
                word_count = option.last_word
                words = options.words[option.first_word : word_count]
                alone, _ = score_words(lm, memory, lm_ids, NO_CONTEXT, words)
                option.estimate = option.score + weights[features.LM] * alone
                waiting = push(heap, waiting, option.estimate, waiting)
            options.ranges[start, stop - start - 1, 0] = item_count
            while waiting:
                best, waiting = pop(heap, waiting)
                options.items[item_count] = unsorted[best]
                item_count += 1
            options.ranges[start, stop - start - 1, 1] = item_count
    _fill_future(options)
    return options
