"""The rule-based engine: lexical transfer, structural transfer and generation, from a built folder."""

from collections.abc import Sequence
from pathlib import Path

from pipeline.preorder.apply import best_orders
from pipeline.preorder.rules import RuleSet
from pipeline.rbmt.analysis import analyse, word_by_word
from pipeline.rbmt.generate import MARKS, Word, generate
from pipeline.rbmt.language import Language
from pipeline.rbmt.lexicon import Lexicon
from pipeline.rbmt.tree import best_trees, to_forest
from pipeline.syntax.forest import Forest, slice_forest
from pipeline.text.lines import Tokens, read_json

RULES_FILE, LEXICON_FILE = "rules.json", "lexicon.json"
_BLOCK = 2000  # sentences whose trees are in memory at once


class Engine:
    def __init__(self, folder: Path) -> None:
        stored = read_json(folder / LEXICON_FILE)
        self._lexicon = Lexicon(stored["senses"], Language(stored["language"]))
        self._rules = RuleSet.from_json(read_json(folder / RULES_FILE))
        self._inserted = [_inserted_word(token, stored["inserted"][token]) for token in self._rules.inserted]

    def translate(self, sentences: Sequence[Tokens], forest: Forest) -> list[Tokens]:
        """Each sentence from its best parse, or word by word if it has none."""
        if forest.size() != len(sentences):
            raise ValueError(f"parses of {forest.size()} sentences were given for {len(sentences)} sentences")
        translations: list[Tokens] = []
        for start in range(0, len(sentences), _BLOCK):
            block = sentences[start : start + _BLOCK]
            translations += map(generate, self._transfer(block, slice_forest(forest, start, start + len(block))))
        return translations

    def _transfer(self, sentences: Sequence[Tokens], forest: Forest) -> list[list[Word]]:
        trees = list(best_trees(forest, sentences))
        parsed = [tree for tree in trees if tree]
        for root, leaves in parsed:
            analyse(root, leaves, self._lexicon)
        analysed, all_leaves = to_forest([root for root, _ in parsed])
        orders = best_orders(self._rules, analysed, [[leaf.token for leaf in leaves] for leaves in all_leaves])
        choices = ([leaf.word for leaf in leaves if leaf.word] + self._inserted for leaves in all_leaves)
        transferred = ([words[at] for at in order.tolist()] for words, order in zip(choices, orders, strict=True))
        return [
            next(transferred) if tree else word_by_word(tokens, self._lexicon)
            for tree, tokens in zip(trees, sentences, strict=True)
        ]


def _inserted_word(token: str, conjugation: str) -> Word:
    if token in MARKS:
        return Word("", "auxiliary", marks=frozenset({token}))
    if conjugation:
        return Word(token, "verb", conjugation)
    return Word(token, "particle" if any(map(str.isalnum, token)) else "punctuation")
