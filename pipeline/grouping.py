"""Grouping equal integers in linear time, where sorting would be the largest cost."""

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.kernel import kernel


@kernel
def positions_by_value(values: Array, size: int) -> Rows:
    """Row v has the positions, as uint32 and in order, at which the value v stands. Values lie in range(size)."""
    offsets = np.zeros(size + 2, np.int64)
    for value in values:
        offsets[value + 2] += 1
    for value in range(size):
        offsets[value + 2] += offsets[value + 1]
    positions = np.empty(len(values), np.uint32)
    for position, value in enumerate(values):
        positions[offsets[value + 1]] = position
        offsets[value + 1] += 1
    return Rows(positions, offsets[:-1])


@kernel
def number_keys(keys: Array) -> tuple[Array, Array]:
    """A number for each uint64 key, counting the distinct ones in order of first use; and where each is first used."""
    bits = 1
    while 1 << bits < 2 * len(keys):
        bits += 1
    slots = np.zeros(1 << bits, np.uint32)  # a first use, plus one
    numbers, firsts, count = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64), 0
    for index, key in enumerate(keys):
        slot = np.int64(key * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - bits))
        while slots[slot] and keys[slots[slot] - 1] != key:
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot]:
            numbers[index] = numbers[slots[slot] - 1]
        else:
            slots[slot], numbers[index], firsts[count] = index + 1, count, index
            count += 1
    return numbers, firsts[:count]
