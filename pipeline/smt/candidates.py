"""What decoders give: n-best lists for tuning, and derivations for people."""

from itertools import pairwise
from typing import NamedTuple

from pipeline.arrays import Array, Rows
from pipeline.text.lines import Tokens
from pipeline.text.pieces import Text

LISTED = 20  # translations that a decoder offers to selection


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

    def text(self, counts: list[int]) -> Text:
        """The best translations, with the others as their rivals."""
        words, odds = [self.vocabulary[word] for word in self.words.values.tolist()], self.scores.tolist()
        rows = [words[start:stop] for start, stop in pairwise(self.words.offsets.tolist())]
        spans = list(pairwise(self.offsets.tolist()))
        rivals = [[(round(odds[at] - odds[best], 3), rows[at]) for at in range(best + 1, stop)] for best, stop in spans]
        return Text([rows[best] for best, _ in spans], counts, rivals=rivals)
