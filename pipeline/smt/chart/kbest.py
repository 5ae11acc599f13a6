"""The best distinct translations in a lattice, with their features. A path is its hypotheses from the top down."""

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel
from pipeline.smt.chains import NONE
from pipeline.smt.chart.options import Options, Weights, add_own_features
from pipeline.smt.chart.search import Lattice
from pipeline.smt.scorer import Scorer, sentence_score
from pipeline.smt.swaps import WAITING, add_swaps, first_swaps, take_swap
from pipeline.smt.table import LONGEST, PhraseTable, extend_key

DERIVATIONS_PER_TRANSLATION = 20  # many give the same words


@inner
def _trace(hypotheses: Array, swap: np.record, earlier: Array, path: Array, below: Array, stack: Array) -> int:
    """Write out a derivation, and in `below` the places of each hypothesis' tails. Returns its length."""
    count, waiting = 0, 1
    stack[0, 0] = NONE
    while waiting:
        waiting -= 1
        above, gap = stack[waiting, 0], stack[waiting, 1]
        if above != NONE:
            below[above, gap] = count
        if count <= swap.place:
            path[count] = earlier[count] if count < swap.place else swap.hypothesis
        else:
            path[count] = hypotheses[path[above]].tails[gap]
        for gap in range(1, -1, -1):
            below[count, gap] = NONE
            if hypotheses[path[count]].tails[gap] > 0:  # hypothesis 0 has no words
                stack[waiting, 0], stack[waiting, 1] = count, gap
                waiting += 1
        count += 1
    return count


@inner
def _spell(
    options: Options, hypotheses: Array, path: Array, below: Array, target: int, stack: Array, out: Array
) -> int:
    """The units of one target. Returns their number."""
    length, depth = 0, 1
    stack[0, 0] = stack[0, 1] = 0
    while depth:
        place, done = stack[depth - 1, 0], stack[depth - 1, 1]
        bounds = options.items[hypotheses[path[place]].option].bounds
        stack[depth - 1, 1] += 1
        if bounds[target] + done == bounds[target + 1]:
            depth -= 1
            continue
        symbol = options.words[bounds[target] + done]
        if symbol >= 0:
            out[length] = symbol
            length += 1
        elif below[place, ~symbol] != NONE:
            stack[depth, 0], stack[depth, 1] = below[place, ~symbol], 0
            depth += 1
    return length


@kernel
def best_translations(
    table: PhraseTable,
    options: Options,
    lattice: Lattice,
    scorers: tuple[Scorer, ...],
    weights: Weights,
    size: int,
    target: int,
    wanted: int,
) -> tuple[Array, Array, Array, Array]:
    """One target's words of up to `wanted` translations end to end, best first; their lengths, features and scores."""
    hypotheses, most = lattice.hypotheses, 3 * size + 2
    paths = np.empty((1 if wanted == 1 else wanted * DERIVATIONS_PER_TRANSLATION, most), np.int32)
    below, stack = np.empty((most, 2), np.int32), np.empty((most + 1, 2), np.int32)
    units = np.empty(2 * size * table.settings[LONGEST] + 1, np.int32)
    words, lengths = np.empty(wanted * len(units), np.int32), np.empty(wanted, np.int64)
    values, scores = np.zeros((wanted, len(weights.values)), np.float32), np.empty(wanted, np.float32)
    keys, best = np.empty(wanted, np.uint64), lattice.ranked[-1]
    swaps, found, word_count = first_swaps(hypotheses, best, paths.size), 0, 0
    for index in range(len(paths)):
        if not swaps.counts[WAITING] or found == wanted:
            break
        swap = swaps.items[take_swap(swaps)]
        path = paths[index, : _trace(hypotheses, swap, paths[swap.earlier], paths[index], below, stack)]
        add_swaps(swaps, hypotheses, swap, index, path)
        lengths[found], keys[found], twin = _spell(options, hypotheses, path, below, target, stack, units), 0, 0
        for position, unit in enumerate(units[: lengths[found]]):
            words[word_count + position] = table.unit_words[unit] if unit < len(table.unit_words) else unit
            keys[found] = extend_key(keys[found], words[word_count + position])
        while keys[twin] != keys[found]:
            twin += 1
        if twin < found:
            continue
        for hypothesis in path:
            add_own_features(table, options.items[hypotheses[hypothesis].option], values[found])
        for model in range(len(scorers)):
            length = _spell(options, hypotheses, path, below, weights.targets[model], stack, units)
            values[found, model - len(scorers)] = sentence_score(scorers[model], units[:length])
        scores[found], found, word_count = swap.score, found + 1, word_count + lengths[found]
    return words[:word_count].copy(), lengths[:found], values[:found], scores[:found]
