"""A hash table that links hypotheses with equal keys into lists."""

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner, kernel

NONE = -1
_CHAIN = np.dtype([("key", "u8"), ("last", "i8")])


@inner
def room_for(slots: int) -> int:
    """Any start of a table that is so long is a table too."""
    room = 4
    while room < slots:
        room *= 2
    return room


@kernel
def new_chains(slots: int) -> Array:
    return np.empty(room_for(slots), _CHAIN)


@inner
def clear(chains: Array) -> None:
    for chain in chains:
        chain.last = NONE


@inner
def append(chains: Array, key: np.uint64, index: int) -> int:
    """Make a hypothesis the last of its key's list. Returns the one that was last, or NONE."""
    slot = np.int64(key >> np.uint64(1)) & (len(chains) - 1)
    while chains[slot].last != NONE and chains[slot].key != key:
        slot = (slot + 1) & (len(chains) - 1)
    last = chains[slot].last
    chains[slot].key, chains[slot].last = key, index
    return last
