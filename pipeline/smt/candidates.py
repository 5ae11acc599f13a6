"""N-best lists, as decoders give them and tuning takes them."""

from typing import NamedTuple

from pipeline.arrays import Array, Rows
from pipeline.text.lines import Tokens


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
