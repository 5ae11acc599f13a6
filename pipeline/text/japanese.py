"""Japanese text as MeCab analyses it."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import ipadic
import MeCab


class Morpheme(NamedTuple):
    text: str
    pos: str
    kind: str
    conjugation: str
    base: str


@cache
def _tagger() -> Any:
    return MeCab.Tagger(ipadic.MECAB_ARGS)


@lru_cache(maxsize=1 << 17)
def morphemes(text: str) -> tuple[Morpheme, ...]:
    rows = (line.split("\t") for line in _tagger().parse(text).split("\n")[:-2])
    features = ((surface, rest.split(",")) for surface, rest in rows)
    return tuple(Morpheme(surface, row[0], row[1], row[4], row[6]) for surface, row in features)
