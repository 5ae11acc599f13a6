"""Orders measured against the order that a word alignment implies. Inserted and unaligned tokens are left out."""

from collections.abc import Sequence

import numpy as np

from pipeline.arrays import Array, Rows, offsets_of
from pipeline.kernel import inner, kernel
from pipeline.preorder.apply import Orders


def target_places(links: Rows, sentences: Sequence[Sequence[str]]) -> Rows:
    """For each source token, the mean position of the target tokens that it is linked to; NaN if there are none."""
    lengths = np.array([len(tokens) for tokens in sentences], np.int64)
    if links.size() != len(lengths):
        raise ValueError(f"links of {links.size()} sentences were given for {len(lengths)} sentences")
    offsets, owners = offsets_of(lengths), np.repeat(np.arange(len(lengths)), np.diff(links.offsets))
    source, target = links.values[links.offsets[0] : links.offsets[-1]].T
    if len(wrong := owners[source >= lengths[owners]]):
        raise ValueError(f"a link of sentence {wrong[0] + 1} lies outside its {lengths[wrong[0]]} tokens")
    tokens = offsets[owners] + source
    with np.errstate(invalid="ignore"):
        return Rows(np.bincount(tokens, target, offsets[-1]) / np.bincount(tokens, minlength=offsets[-1]), offsets)


def word_error_rates(orders: Orders, places: Rows) -> Array:
    """By order. Tokens with the same place count as the same word, so either order of them is right."""
    owners = np.repeat(np.arange(places.size()), np.diff(places.offsets))
    implied = places.values[np.lexsort((places.values, owners))]  # NaN sorts last
    return _word_error_rates(orders.positions, orders.offsets, places, implied, _longest(places))


def kendall_taus(orders: Orders, places: Rows) -> Array:
    """By order, from -1 to 1, over the pairs of tokens whose places differ; NaN if there are none."""
    return _kendall_taus(orders.positions, orders.offsets, places, _longest(places))


def mean_tau(taus: Array) -> float:
    """Over the sentences that have two aligned tokens to compare; 0 if none has."""
    return float(np.nansum(taus) / max(np.count_nonzero(~np.isnan(taus)), 1))


def _longest(places: Rows) -> int:
    return int(np.diff(places.offsets).max(initial=0))


@inner
def _placed(positions: Rows, index: int, places: Array, buffer: Array) -> int:
    """Write the places of an order's aligned tokens, and return how many there are."""
    size = 0
    for position in positions.values[positions.offsets[index] : positions.offsets[index + 1]]:
        if position >= 0 and not np.isnan(places[position]):
            buffer[size] = places[position]
            size += 1
    return size


@inner
def _edit_distance(first: Array, second: Array, row: Array) -> float:
    for column in range(len(second) + 1):
        row[column] = column
    for word in first:
        diagonal = row[0]
        row[0] += 1
        for column in range(len(second)):
            best = min(diagonal + (word != second[column]), min(row[column], row[column + 1]) + 1)
            diagonal, row[column + 1] = row[column + 1], best
    return row[len(second)]


@kernel
def _word_error_rates(positions: Rows, offsets: Array, places: Rows, implied: Array, longest: int) -> Array:
    rates, buffer, row = np.zeros(offsets[-1]), np.zeros(longest), np.zeros(longest + 1)
    for sentence in range(len(offsets) - 1):
        start, stop = places.offsets[sentence], places.offsets[sentence + 1]
        while stop > start and np.isnan(implied[stop - 1]):
            stop -= 1
        for index in range(offsets[sentence], offsets[sentence + 1]):
            order = buffer[: _placed(positions, index, places.values[start:], buffer)]
            rates[index] = _edit_distance(order, implied[start:stop], row) / max(stop - start, 1)
    return rates


@kernel
def _kendall_taus(positions: Rows, offsets: Array, places: Rows, longest: int) -> Array:
    taus, buffer = np.zeros(offsets[-1]), np.zeros(longest)
    for sentence in range(len(offsets) - 1):
        for index in range(offsets[sentence], offsets[sentence + 1]):
            order = buffer[: _placed(positions, index, places.values[places.offsets[sentence] :], buffer)]
            rising = falling = 0
            for later in range(len(order)):
                for earlier in range(later):
                    rising += order[earlier] < order[later]
                    falling += order[earlier] > order[later]
            taus[index] = (rising - falling) / (rising + falling)
    return taus
