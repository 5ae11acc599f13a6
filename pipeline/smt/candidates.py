"""What decoders give: n-best lists for tuning, and derivations for people."""

from typing import NamedTuple

from pipeline.arrays import Array, Rows
from pipeline.text.lines import Tokens


class Rewrite(NamedTuple):
    """A phrase pair or rule that a translation used."""

    depth: int
    source: Tokens
    target: Tokens
    note: str

    def __str__(self) -> str:
        branch = "  " * (self.depth - 1) + "|--" if self.depth else ""
        return f"{branch}{' '.join(self.source)} -> {' '.join(self.target)}" + (f"  ({self.note})" * bool(self.note))


class Candidates(NamedTuple):
    """Sentence i has the candidates from offsets[i] up to offsets[i + 1], best first and at least one."""

    words: Rows  # by candidate: indices into the vocabulary
    features: Array  # float32 [candidate, feature]
    scores: Array
    offsets: Array
    vocabulary: list[str]

    def tokens(self, candidate: int) -> Tokens:
        return [self.vocabulary[word] for word in self.words.row(candidate).tolist()]

    def best(self) -> list[Tokens]:
        return [self.tokens(candidate) for candidate in self.offsets[:-1]]
