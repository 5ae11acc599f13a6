"""Records in numbered shards, which move to disk when they outgrow the memory setting."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from pipeline.arrays import Array, offsets_of
from pipeline.cores import memory_limit

_BLOCK = 1 << 20  # records read back at a time


def split_by_key(records: Array, keys: Array, shards: int) -> list[Array]:
    """The records of each shard, in their order. Shards follow the order of the keys, which are 64-bit hashes."""
    numbers = ((keys >> 32) * shards >> 32).astype(np.uint16)
    ordered = records.take(np.argsort(numbers, kind="stable"))
    return np.split(ordered, offsets_of(np.bincount(numbers, minlength=shards))[1:-1])


class Spill:
    """One thread adds. Afterwards any thread may read a shard, whose records keep the order of adding."""

    def __init__(self, folder: Path, dtype: np.dtype, shards: int) -> None:
        folder.mkdir()
        self._paths = [folder / str(shard) for shard in range(shards)]
        self._held: list[list[Array]] = [[] for _ in range(shards)]
        self._dtype, self._room = dtype, memory_limit()

    def add(self, parts: Sequence[Array]) -> None:
        """A part for each shard."""
        for held, part in zip(self._held, parts, strict=True):
            held.append(part)
            self._room -= part.nbytes
        if self._room < 0:
            for path, held in zip(self._paths, self._held, strict=True):
                with path.open("ab") as file:
                    file.writelines(part.view(np.uint8).data for part in held)
                held.clear()
            self._room = memory_limit()

    def blocks(self, shard: int) -> Iterator[Array]:
        if self._paths[shard].exists():
            with self._paths[shard].open("rb") as file:
                while len(block := np.fromfile(file, self._dtype, _BLOCK)):
                    yield block
        yield from self._held[shard]

    def take(self, shard: int) -> Array:
        """All of a shard, which is then empty."""
        parts = [np.empty(0, np.uint8), *(block.view(np.uint8) for block in self.blocks(shard))]
        self._paths[shard].unlink(missing_ok=True)
        self._held[shard].clear()
        return np.concatenate(parts).view(self._dtype)
