"""The ways to translate each span of a sentence, best first, and the best score that each span can hope for."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.kernel import inner, kernel
from pipeline.lm.query import NO_CONTEXT, forget
from pipeline.smt.heap import HEAP_ENTRY, pop, push
from pipeline.smt.phrase import features
from pipeline.smt.scorer import Scorer, score_words
from pipeline.smt.table import ENTRIES_A_KEY, LONGEST, PhraseTable, extend_key, find_entries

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
        ("estimate", "f4"),  # with the LM scores of the words alone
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
    words: Array  # units
    ranges: Array  # [start, length - 1]: the first item and one past the last
    future: Array  # [start, stop]


@inner
def add_own_features(table: PhraseTable, option: np.record, values: Array) -> None:
    if option.entry == FALLBACK:
        values[features.UNKNOWN] += 1
    else:
        for column in range(table.scores.shape[1]):
            values[features.FIRST_SCORE + column] += table.scores[option.entry, column]
    values[features.PHRASES] += 1
    values[features.WORDS] += option.last_word - option.first_word


@inner
def _spell(table: PhraseTable, sentence: Sentence, option: np.record, words: Array) -> bool:
    """Returns whether the words depend on the sentence."""
    own = sentence.fallbacks
    values, offsets, row = own.values, own.offsets, np.int64(option.start)
    if option.entry != FALLBACK:
        values, offsets, row = table.targets, table.target_offsets, option.entry
    option.last_word, copies = option.first_word, option.entry == FALLBACK
    for index in range(offsets[row], offsets[row + 1]):
        word = values[index]
        words[option.last_word] = word if word >= 0 else own.values[own.offsets[option.start + ~word]]
        option.last_word += 1
        copies |= word < 0
    return copies


@inner
def _weigh(table: PhraseTable, option: np.record, weights: Array, values: Array) -> None:
    for feature in range(len(values)):
        values[feature] = 0
    add_own_features(table, option, values)
    score = np.float32(0)
    for feature in range(len(values)):
        score += weights[feature] * values[feature]
    option.score = option.estimate = score
    for column in range(6):
        option.orientations[column] = weights[features.BACKWARD + column] * table.orientations[option.entry, column]


@inner
def _add_estimates(scorer: Scorer, weight: float, items: Array, copies: Array, words: Array) -> None:
    forget(scorer.memory)
    for index, option in enumerate(items):
        alone = np.float32(0) if copies[index] else scorer.alone[option.entry]
        if not alone:
            alone = score_words(scorer, NO_CONTEXT, words, option.first_word, option.last_word)[0]
            if not copies[index]:
                scorer.alone[option.entry] = alone
        option.estimate += weight * alone


@inner
def _find_spans(table: PhraseTable, sentence: Sentence, spans: Array) -> int:
    """For each span, the table's entries and whether the fallback serves it too. Returns the number of options."""
    size, count = len(sentence.ids), 0
    for start in range(size):
        if sentence.forced[start] > 0:
            spans[start, sentence.forced[start] - 1, 2] = 1
            count += 1
        silent = sentence.fallbacks.offsets[start] == sentence.fallbacks.offsets[start + 1]
        key = np.uint64(0)
        for length in range(min(table.settings[LONGEST], size - start)):
            if sentence.forced[start + length] != FREE:
                break
            key = extend_key(key, sentence.ids[start + length])
            first, last = find_entries(table, key)
            with_fallback = not length and (first == last or silent)
            spans[start, length, 0], spans[start, length, 1], spans[start, length, 2] = first, last, with_fallback
            count += last - first + with_fallback
    return count


@inner
def _sort_spans(options: Options, unsorted: Array, heap: Array) -> None:
    for start in range(len(options.ranges)):
        for first, last in options.ranges[start]:
            waiting = 0
            for index in range(first, last):
                waiting = push(heap, waiting, unsorted[index].estimate, index)
            for index in range(first, last):
                best, waiting = pop(heap, waiting)
                options.items[index] = unsorted[best]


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
                    turns = options.items[first].orientations
                    hope = max(turns[0], turns[1], turns[2]) + max(turns[3], turns[4], turns[5])
                    best = max(best, options.items[first].estimate + hope + options.future[start + length, stop])
            options.future[start, stop] = best


@kernel
def collect_options(
    table: PhraseTable, scorers: tuple[Scorer, ...], weights: Array, sentence: Sentence, longest: int
) -> Options:
    """`longest` bounds the tokens on either side of any phrase or forced span. The scorers start anew."""
    size = len(sentence.ids)
    spans = np.zeros((size, longest, 3), np.int64)
    room = _find_spans(table, sentence, spans)
    options = Options(
        np.empty(room, OPTION),
        np.empty(room * longest, np.int32),
        np.zeros((size, longest, 2), np.int32),
        np.empty((size + 1, size + 1), np.float32),
    )
    unsorted, copies = np.empty(room, OPTION), np.empty(room, np.bool_)
    values = np.empty(len(weights) - len(scorers), np.float32)
    count, word_count = 0, 0
    for start in range(size):
        for length in range(longest):
            first, last, with_fallback = spans[start, length]
            options.ranges[start, length, 0] = count
            for entry in range(first, last + with_fallback):
                option = unsorted[count]
                option.entry = entry if entry < last else FALLBACK
                option.start, option.stop, option.first_word = start, start + length + 1, word_count
                copies[count] = _spell(table, sentence, option, options.words)
                _weigh(table, option, weights, values)
                count, word_count = count + 1, option.last_word
            options.ranges[start, length, 1] = count
    for model in range(len(scorers)):
        _add_estimates(scorers[model], weights[len(values) + model], unsorted, copies, options.words)
    _sort_spans(options, unsorted, np.empty(table.settings[ENTRIES_A_KEY] + 2, HEAP_ENTRY))
    _fill_future(options)
    return options
