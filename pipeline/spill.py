"""Records on disk in shards by a 64-bit hash, so that counting needs memory for one shard at a time."""

from pathlib import Path

import numpy as np

from pipeline.arrays import Array, offsets_of


class Spill:
    """Shards follow the order of the key, and records keep the order in which they were added."""

    def __init__(self, folder: Path, dtype: np.dtype, key: str, shards: int) -> None:
        folder.mkdir()
        self._paths = [folder / str(shard) for shard in range(shards)]
        self._dtype, self._key = dtype, key
        for path in self._paths:
            path.touch()

    def split(self, records: Array) -> list[Array]:
        """What `add` takes. Any thread may call this."""
        shards = ((records[self._key] >> 32) * len(self._paths) >> 32).astype(np.uint16)
        ordered = records.view(np.uint8).reshape(len(records), self._dtype.itemsize)[np.argsort(shards, kind="stable")]
        return np.split(ordered, offsets_of(np.bincount(shards, minlength=len(self._paths)))[1:-1])

    def add(self, parts: list[Array]) -> None:
        for path, part in zip(self._paths, parts, strict=True):
            with path.open("ab") as file:
                file.write(part.ravel().data)

    def take(self, shard: int) -> Array:
        """A shard's records. Its file is removed."""
        records = np.fromfile(self._paths[shard], self._dtype)
        self._paths[shard].unlink()
        return records
