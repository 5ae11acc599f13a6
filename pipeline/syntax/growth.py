"""What converters from dependencies to brackets share: each word grows into a phrase whose leaves are positions."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence

from nltk import Tree

from pipeline.syntax.brackets import tag_nodes
from pipeline.syntax.conllu import Word
from pipeline.syntax.forest import ROOT
from pipeline.syntax.loose_words import place_loose_words


def _projective_heads(words: Sequence[Word]) -> list[int]:
    heads = [word.head for word in words]

    def governs(head: int, position: int) -> bool:
        while position not in (head, -1):
            position = heads[position]
        return position == head

    lifted = True
    while lifted:
        lifted = False
        for position, head in enumerate(heads):
            if not all(governs(head, between) for between in range(min(position, head) + 1, max(position, head))):
                heads[position], lifted = heads[head], True
    return heads


class Growth(ABC):
    """Punctuation and conjunctions are left loose, and placed when the phrases stand."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.relations = [word.relation.partition(":")[0] for word in words]
        self.dependents: dict[int, list[int]] = defaultdict(list)
        self._loose = []
        heads = _projective_heads(words)
        governors = set(heads)
        for position, head in enumerate(heads):
            if head >= 0 and words[position].relation in ("punct", "cc") and position not in governors:
                self._loose.append(position)
            else:
                self.dependents[head].append(position)

    @abstractmethod
    def project(self, head: int) -> Tree:
        """The phrase of a word with its dependents, or its bare tag."""

    def tree(self) -> Tree:
        """Under ROOT, with the words in their order: an arc that crosses another is lifted until it does not."""
        top = self.project(self.dependents[-1][0])
        place_loose_words(top, [self.project(position) for position in self._loose], self.words)
        for node in tag_nodes(top):
            node[0] = self.words[int(node[0])].form
        return Tree(ROOT, [top])

    def having(self, head: int, *relations: str) -> list[int]:
        return [position for position in self.dependents[head] if self.relations[position] in relations]

    @staticmethod
    def outwards(head: int, layers: dict[int, float]) -> dict[int, float]:
        """The layers by position, raised so that no dependent joins before one that is nearer to the head."""
        layers = dict(layers)
        for side in ([at for at in reversed(layers) if at < head], [at for at in layers if at > head]):
            for nearer, further in zip(side, side[1:], strict=False):
                layers[further] = max(layers[further], layers[nearer])
        return layers
