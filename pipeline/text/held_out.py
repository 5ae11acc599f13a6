"""Dev and test sets taken from the training corpus by a hash of the source, so that they last as it grows."""

import hashlib
from collections.abc import Sequence

from pipeline.errors import InputError
from pipeline.text.width import normalise

SHARE, MOST = 0.04, 1500  # of the distinct sources, for each set


def likeness(line: str) -> str:
    """Equal for lines that differ only in case, width or spaces."""
    return normalise(line).casefold().replace(" ", "")


def _place(source: str) -> float:
    return int.from_bytes(hashlib.sha256(source.encode()).digest()[:6]) / 2**48


def hold_out(rows: Sequence[Sequence[str]], splits: Sequence[str]) -> dict[str, list[Sequence[str]]]:
    """The rows of `train` and of the splits. No training row shares a source or a target with one that is held out."""
    latest = {likeness(row[0]): row for row in rows if all(map(likeness, row[:2]))}
    places, chosen = dict(zip(latest, map(_place, latest), strict=True)), {}
    for split in splits:
        distances = {source: 1 - place if split == "test" else place for source, place in places.items()}
        near = [source for source, distance in distances.items() if distance < SHARE][:MOST]
        chosen[split] = [latest[source] for source in near or sorted(distances, key=distances.__getitem__)[:1]]
    taken = [{likeness(row[side]) for own in chosen.values() for row in own} for side in (0, 1)]
    train = [row for row in rows if likeness(row[0]) not in taken[0] and likeness(row[1]) not in taken[1]]
    if not train:
        raise InputError(f"the corpus is too small to take {' and '.join(splits)} from it")
    return {"train": train, **chosen}
