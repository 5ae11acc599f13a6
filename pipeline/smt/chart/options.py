"""The target sides that a sentence's matches can take, weighed and best first, and the graph over them."""

from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.grouping import number_keys
from pipeline.kernel import inner, kernel
from pipeline.lm.query import NO_CONTEXT, advance, forget, is_open
from pipeline.smt.chart import features
from pipeline.smt.chart import match as kinds
from pipeline.smt.chart.graph import EDGE, Graph, make_graph
from pipeline.smt.chart.lm_state import HOPES, MAX_LEFT
from pipeline.smt.chart.match import Sentence, find_matches
from pipeline.smt.chart.spans import SEPARATOR
from pipeline.smt.heap import HEAP_ENTRY, pop, push
from pipeline.smt.scorer import Scorer
from pipeline.smt.table import ENTRIES_A_KEY, LONGEST, PhraseTable

OPTION = np.dtype(
    [
        ("entry", "i8"),  # in the table, or one of the kinds of match.py
        ("bounds", "i4", (3,)),  # of its two targets among the words
        ("estimate", "f4"),  # its score, with that of the language models on its words alone
        ("alone", "f4", (2,)),  # that part, by target
        ("gap_count", "i1"),
        ("is_swapped", "?"),
        ("has_copies", "?"),
    ],
    align=True,
)


class Options(NamedTuple):
    items: Array
    words: Array  # units, and ~gap


class Weights(NamedTuple):
    values: Array
    targets: Array  # by language model: which target it scores
    target_count: int


@inner
def add_own_features(table: PhraseTable, option: np.record, values: Array) -> None:
    if option.entry >= 0:
        for column in range(table.scores.shape[1]):
            values[features.FIRST_SCORE + column] += table.scores[option.entry, column]
    values[features.RULES] += option.entry >= 0 or option.entry == kinds.UNKNOWN
    values[features.ONE_GAP] += option.entry >= 0 and option.gap_count == 1
    values[features.TWO_GAPS] += option.entry >= 0 and option.gap_count == 2
    values[features.SWAPPED] += option.entry >= 0 and option.is_swapped
    values[features.UNKNOWN] += option.entry == kinds.UNKNOWN
    values[features.GLUE] += option.entry == kinds.GLUE
    values[features.FALLBACK] += option.entry == kinds.FALLBACK
    values[features.FALLBACK_SWAPPED] += option.entry == kinds.FALLBACK_SWAPPED
    values[features.WORDS] += option.bounds[1] - option.bounds[0] - option.gap_count
    values[features.SECOND_WORDS] += max(option.bounds[2] - option.bounds[1] - option.gap_count, 0)


@inner
def _source_symbols(sentence: Sentence, match: np.record, symbols: Array) -> None:
    """What each symbol of the source gives where a target refers to it."""
    position, gap = match.start + 0, 0
    for symbol in range(match.symbols):
        if gap < match.gap_count and match.gaps[2 * gap] == position:
            symbols[symbol], position, gap = ~gap, match.gaps[2 * gap + 1], gap + 1
        else:
            symbols[symbol], position = sentence.units[position], position + 1


@inner
def _spell_entry(table: PhraseTable, symbols: Array, option: np.record, words: Array) -> None:
    end, middle = option.bounds[0] + 0, -1
    for symbol in table.targets[table.target_offsets[option.entry] : table.target_offsets[option.entry + 1]]:
        if symbol == SEPARATOR:
            middle = end
            continue
        words[end] = symbol if symbol >= 0 else symbols[~symbol]
        option.has_copies |= symbol < 0 <= words[end]
        if words[end] < 0 and middle < 0:
            option.is_swapped = words[end] == ~0 and option.gap_count == 2
        end += 1
    option.bounds[1], option.bounds[2] = end if middle < 0 else middle, end


@inner
def _spell_plain(unit: int, targets: int, option: np.record, words: Array) -> None:
    end, option.has_copies = np.int64(option.bounds[0]), True
    for target in range(2):
        for gap in range(max(option.gap_count, 1) if target < targets else 0):
            words[end] = ~(gap ^ (option.entry == kinds.FALLBACK_SWAPPED)) if option.gap_count else unit
            end += 1
        option.bounds[target + 1] = end


@inner
def _add_estimates(table: PhraseTable, scorer: Scorer, weight: float, target: int, items: Array, words: Array) -> None:
    forget(scorer.memory)
    for option in items:
        alone = np.float32(0) if option.has_copies else scorer.alone[option.entry]
        if not alone:
            if scorer.memory.used[0] + table.settings[LONGEST] >= len(scorer.memory.contexts):
                forget(scorer.memory)
            state, place = NO_CONTEXT, 0
            for word in words[option.bounds[target] : option.bounds[target + 1]]:
                if word < 0:
                    state, place = NO_CONTEXT, 0
                else:
                    probability, state = advance(scorer.lm, scorer.memory, state, scorer.ids[word])
                    place = place if is_open(state) else MAX_LEFT
                    alone += probability * (np.float32(1) - HOPES[place])
                    place = min(place + 1, MAX_LEFT)
            if not option.has_copies:
                scorer.alone[option.entry] = alone
        option.alone[target] += weight * alone
        option.estimate += weight * alone


@inner
def _weigh(table: PhraseTable, option: np.record, weights: Array, values: Array) -> None:
    for feature in range(len(values)):
        values[feature] = 0
    add_own_features(table, option, values)
    for feature in range(len(values)):
        option.estimate += weights[feature] * values[feature]


@inner
def _sort_groups(unsorted: Array, bounds: Array, heap: Array, items: Array) -> None:
    for group in range(len(bounds) - 1):
        waiting = 0
        for index in range(bounds[group], bounds[group + 1]):
            waiting = push(heap, waiting, unsorted[index].estimate, index)
        for index in range(bounds[group], bounds[group + 1]):
            best, waiting = pop(heap, waiting)
            items[index] = unsorted[best]


@kernel
def build_graph(
    table: PhraseTable, prefixes: Array, scorers: tuple[Scorer, ...], weights: Weights, sentence: Sentence
) -> tuple[Graph, Options]:
    matches, nodes = find_matches(table, prefixes, sentence)
    keys = np.empty(len(matches), np.uint64)
    for index in range(len(matches)):
        keys[index] = matches[index].text_key
    groups, firsts = number_keys(keys)
    bounds = np.zeros(len(firsts) + 1, np.int64)
    for group, first in enumerate(firsts):
        bounds[group + 1] = bounds[group] + matches[first].last - matches[first].first
    longest = max(table.settings[LONGEST], 4)
    options = Options(np.empty(bounds[-1], OPTION), np.empty(bounds[-1] * longest, np.int32))
    unsorted, symbols = np.zeros(bounds[-1], OPTION), np.empty(longest, np.int32)
    values, word_count = np.empty(len(weights.values) - len(scorers), np.float32), 0
    for group, first in enumerate(firsts):
        match = matches[first]
        if match.first >= 0:
            _source_symbols(sentence, match, symbols)
        for entry in range(match.first, match.last):
            option = unsorted[bounds[group] + entry - match.first]
            option.entry, option.gap_count, option.bounds[0] = entry, match.gap_count, word_count
            if entry >= 0:
                _spell_entry(table, symbols, option, options.words)
            else:
                unit = sentence.units[match.start] if entry == kinds.UNKNOWN else 0
                _spell_plain(unit, weights.target_count, option, options.words)
            _weigh(table, option, weights.values, values)
            word_count = option.bounds[2]
    for model in range(len(scorers)):
        weight = weights.values[len(values) + model]
        _add_estimates(table, scorers[model], weight, weights.targets[model], unsorted, options.words)
    _sort_groups(unsorted, bounds, np.empty(table.settings[ENTRIES_A_KEY] + 2, HEAP_ENTRY), options.items)
    edges = np.empty(len(matches), EDGE)
    for index, group in enumerate(groups):
        edge, match = edges[index], matches[index]
        edge.head, edge.tails[0], edge.tails[1] = match.head, match.tails[0], match.tails[1]
        edge.first, edge.last, edge.score = bounds[group], bounds[group + 1], 0
        edge.start, edge.stop = match.start, match.stop
    return make_graph(edges, nodes), options
