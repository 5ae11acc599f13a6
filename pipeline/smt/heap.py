"""A binary heap of (priority, item) for kernels. The caller keeps its size; the highest priority comes out first."""

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner

HEAP_ENTRY = np.dtype([("priority", "f4"), ("value", "i4")])


@inner
def push(heap: Array, size: int, priority: float, item: int) -> int:
    """Returns the new size."""
    hole, rounded = size, np.float32(priority)
    while hole and heap[(hole - 1) >> 1].priority < rounded:
        heap[hole] = heap[(hole - 1) >> 1]
        hole = (hole - 1) >> 1
    heap[hole].priority, heap[hole].value = rounded, item
    return size + 1


@inner
def pop(heap: Array, size: int) -> tuple[int, int]:
    """Returns the item and the new size."""
    top, last, hole, child = heap[0].value, size - 1, 0, 1
    while child < last:
        child += heap[child + 1].priority > heap[child].priority
        if heap[child].priority <= heap[last].priority:
            break
        heap[hole] = heap[child]
        hole, child = child, 2 * child + 1
    heap[hole] = heap[last]
    return top + 0, last
