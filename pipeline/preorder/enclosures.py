"""Brackets and quotes: whatever the parse and the rules, their text stays inside them and the marks stay in order."""

from collections.abc import Sequence

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import inner

_CLOSER = dict(zip("([{“‘«「『（【《〈\"'", ")]}”’»」』）】》〉\"'", strict=True)) | {"``": "''"}
_MARKS = {*_CLOSER, *_CLOSER.values()}


def find_partners(sentences: Sequence[Sequence[str]]) -> Array:
    """For each token of the sentences, end to end: the position in its sentence of its paired mark, or -1."""
    partners = np.full(sum(map(len, sentences)), -1, np.int32)
    base = 0
    for tokens in sentences:
        if not _MARKS.isdisjoint(tokens):
            awaited: list[str] = []
            openers: list[int] = []
            for position, token in enumerate(tokens):
                if token in awaited:
                    while awaited.pop() != token:  # marks left open inside a pair have no partner
                        openers.pop()
                    opener = openers.pop()
                    partners[base + opener], partners[base + position] = position, opener
                elif token in _CLOSER:
                    awaited.append(_CLOSER[token])
                    openers.append(position)
        base += len(tokens)
    return partners


@inner
def _is_inside(order: Array, index: int, opener: int, closer: int) -> bool:
    """An inserted token is inside if the source tokens on both sides of it are."""
    left = right = index
    while left > 0 and order[left] < 0:
        left -= 1
    while right < len(order) - 1 and order[right] < 0:
        right += 1
    return opener <= order[left] <= closer and opener <= order[right] <= closer


@inner
def _gather(order: Array, opener: int, closer: int, spare: Array) -> None:
    """Bring the enclosed tokens together, in the order that the rules gave them, where the first of them stands."""
    first = 0
    while not opener <= order[first] <= closer:
        first += 1
    size = len(order) - first
    inside, outside = 1, size  # `spare` fills from both ends
    for index in range(first, len(order)):
        if not _is_inside(order, index, opener, closer):
            outside -= 1
            spare[outside] = order[index]
        elif order[index] != opener and order[index] != closer:
            spare[inside] = order[index]
            inside += 1
    spare[0], spare[inside] = opener, closer
    for offset in range(size):
        order[first + offset] = spare[offset if offset <= inside else size + inside - offset]


@inner
def restore_enclosures(order: Array, partners: Array, spare: Array) -> None:
    """Mend the order in place, inner pairs first. It must hold every paired mark; `spare` must be as long."""
    for closer, opener in enumerate(partners):
        if 0 <= opener < closer:
            _gather(order, opener, closer, spare)
