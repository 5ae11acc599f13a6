"""The best distinct translations in a search lattice, with their features. A path is its hypotheses, last first."""

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.smt.chains import NONE
from pipeline.smt.phrase import features
from pipeline.smt.phrase.options import Options, add_own_features
from pipeline.smt.phrase.search import Lattice
from pipeline.smt.swaps import WAITING, add_swaps, first_swaps, take_swap
from pipeline.smt.table import PhraseTable, extend_key

PATHS_PER_TRANSLATION = 10  # many paths differ only in where their phrases are cut


@inner
def _trace(hypotheses: Array, swap: np.record, paths: Array, index: int) -> int:
    """Write out a path, last phrase first. Returns its length."""
    for depth in range(swap.place):
        paths[index, depth] = paths[swap.earlier, depth]
    depth, hypothesis = swap.place, swap.hypothesis
    while hypotheses[hypothesis].previous != NONE:
        paths[index, depth] = hypothesis
        depth, hypothesis = depth + 1, hypotheses[hypothesis].previous
    return depth


@inner
def _spell(table: PhraseTable, options: Options, hypotheses: Array, path: Array, out: Array) -> tuple[int, np.uint64]:
    length, key = 0, np.uint64(0)
    for hypothesis in path[::-1]:
        option = options.items[hypotheses[hypothesis].option]
        for unit in options.words[option.first_word : option.last_word]:
            out[length] = table.unit_words[unit] if unit < len(table.unit_words) else unit
            length, key = length + 1, extend_key(key, out[length])
    return length, key


@inner
def _add_features(table: PhraseTable, options: Options, lattice: Lattice, path: Array, values: Array) -> None:
    before, models = lattice.hypotheses[0], len(lattice.lm_scores)
    for index in path[::-1]:
        hypothesis = lattice.hypotheses[index]
        option, turn = options.items[hypothesis.option], hypothesis.turn
        add_own_features(table, option, values)
        for model in range(models):
            values[model - models] += lattice.lm_scores[model, index]
        values[features.DISTORTION] += abs(option.start - before.stop)
        values[features.BACKWARD + turn] += table.orientations[option.entry, turn]
        if before.option != NONE:
            values[features.FORWARD + turn] += table.orientations[options.items[before.option].entry, 3 + turn]
        before = hypothesis


@kernel
def best_translations(
    table: PhraseTable, options: Options, lattice: Lattice, wanted: int
) -> tuple[Array, Array, Array, Array]:
    """The words of up to `wanted` translations end to end, best first; their lengths, features and scores."""
    (size, longest), (hypotheses, lm_scores, best) = options.ranges.shape[:2], lattice
    width = features.FIRST_SCORE + table.scores.shape[1] + len(lm_scores)
    paths = np.empty((wanted * PATHS_PER_TRANSLATION, size), np.int32)
    words, lengths = np.empty(wanted * size * longest, np.int32), np.empty(wanted, np.int64)
    values, scores = np.zeros((wanted, width), np.float32), np.empty(wanted, np.float32)
    keys = np.empty(wanted, np.uint64)
    swaps, found, word_count = first_swaps(hypotheses, best, paths.size), 0, 0
    for index in range(len(paths)):
        if not swaps.counts[WAITING] or found == wanted:
            break
        swap = swaps.items[take_swap(swaps)]
        path = paths[index, : _trace(hypotheses, swap, paths, index)]
        add_swaps(swaps, hypotheses, swap, index, path)
        lengths[found], keys[found] = _spell(table, options, hypotheses, path, words[word_count:])
        twin = 0
        while keys[twin] != keys[found]:
            twin += 1
        if twin == found:
            _add_features(table, options, lattice, path, values[found])
            scores[found] = swap.score
            found, word_count = found + 1, word_count + lengths[found]
    return words[:word_count].copy(), lengths[:found], values[:found], scores[:found]
