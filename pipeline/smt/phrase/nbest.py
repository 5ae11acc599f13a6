"""The best distinct translations in a search lattice, with their features.

A path is an earlier path with one hypothesis swapped for an equal one, further back than that path's own last swap.
"""

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.smt.heap import HEAP_ENTRY, pop, push
from pipeline.smt.phrase import features
from pipeline.smt.phrase.options import Options, add_own_features, orientation_feature
from pipeline.smt.phrase.search import NONE, orientation
from pipeline.smt.phrase.table import PhraseTable, extend_key

PATHS_PER_TRANSLATION = 10  # many paths differ only in where their phrases are cut
_SWAP = np.dtype([("path", "i4"), ("depth", "i4"), ("hypothesis", "i4"), ("score", "f4")])


@inner
def _trace(hypotheses: Array, swap: np.record, paths: Array, index: int) -> int:
    """Write out a path, last phrase first. Returns its length."""
    for depth in range(swap.depth):
        paths[index, depth] = paths[swap.path, depth]
    depth, hypothesis = swap.depth, swap.hypothesis
    while hypotheses[hypothesis].previous != NONE:
        paths[index, depth] = hypothesis
        depth, hypothesis = depth + 1, hypotheses[hypothesis].previous
    return depth


@inner
def _spell(options: Options, hypotheses: Array, path: Array, out: Array) -> tuple[int, np.uint64]:
    length, key = 0, np.uint64(0)
    for hypothesis in path[::-1]:
        option = options.items[hypotheses[hypothesis].option]
        for word in options.words[option.first_word : option.last_word]:
            out[length] = word
            length, key = length + 1, extend_key(key, word)
    return length, key


@inner
def _add_features(table: PhraseTable, options: Options, hypotheses: Array, path: Array, values: Array) -> None:
    before = hypotheses[0]
    for index in path[::-1]:
        hypothesis = hypotheses[index]
        option = options.items[hypothesis.option]
        turn = orientation(before, option.start, option.stop)
        add_own_features(table, option, values)
        values[features.LM] += hypothesis.lm_score
        values[features.DISTORTION] += abs(option.start - before.stop)
        values[features.BACKWARD + turn] += orientation_feature(table, option, turn)
        if before.option != NONE:
            values[features.FORWARD + turn] += orientation_feature(table, options.items[before.option], 3 + turn)
        before = hypothesis


@kernel
def best_translations(
    table: PhraseTable, options: Options, hypotheses: Array, best: int, wanted: int
) -> tuple[Array, Array, Array, Array]:
    """The words of up to `wanted` translations end to end, best first; their lengths, features and scores."""
    size, longest = options.ranges.shape[:2]
    paths = np.empty((wanted * PATHS_PER_TRANSLATION, size), np.int32)
    swaps, heap = np.empty(paths.size + 1, _SWAP), np.empty(paths.size + 2, HEAP_ENTRY)
    words, lengths = np.empty(wanted * size * longest, np.int32), np.empty(wanted, np.int64)
    values, scores = np.zeros((wanted, features.COUNT), np.float32), np.empty(wanted, np.float32)
    keys = np.empty(wanted, np.uint64)
    swaps[0].depth, swaps[0].hypothesis, swaps[0].score = 0, best, hypotheses[best].score
    waiting, swap_count = push(heap, 0, swaps[0].score, 0), 1
    found, word_count = 0, 0
    for index in range(len(paths)):
        if not waiting or found == wanted:
            break
        chosen, waiting = pop(heap, waiting)
        swap = swaps[chosen]
        path = paths[index, : _trace(hypotheses, swap, paths, index)]
        for depth in range(swap.depth, len(path)):
            old = hypotheses[path[depth]]
            if old.next_equal != NONE:
                new = swaps[swap_count]
                new.path, new.depth, new.hypothesis = index, depth, old.next_equal
                new.score = swap.score + (hypotheses[old.next_equal].score - old.score)
                waiting, swap_count = push(heap, waiting, new.score, swap_count), swap_count + 1
        lengths[found], keys[found] = _spell(options, hypotheses, path, words[word_count:])
        twin = 0
        while keys[twin] != keys[found]:
            twin += 1
        if twin == found:
            _add_features(table, options, hypotheses, path, values[found])
            scores[found] = swap.score
            found, word_count = found + 1, word_count + lengths[found]
    return words[:word_count].copy(), lengths[:found], values[:found], scores[:found]
