"""The rule-based engine: sentence patterns, lexical and structural transfer, and generation, from a built folder."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pipeline.dictionary.compiled import Compiled
from pipeline.preorder.apply import best_orders, trace
from pipeline.preorder.explaining import tree_with_rules
from pipeline.preorder.rules import RuleSet
from pipeline.rbmt.analysis import analyse, source_trees, word_by_word
from pipeline.rbmt.generate import MARKS, Word, generate
from pipeline.rbmt.language import Language
from pipeline.rbmt.lexicon import Lexicon
from pipeline.rbmt.senses import Senses, Usage
from pipeline.rbmt.templates import Template, first_match
from pipeline.rbmt.tree import to_forest
from pipeline.syntax.forest import Forest, Parser, slice_forest
from pipeline.text.lines import Tokens, read_json

RULES_FILE, LEXICON_FILE = "rules.json", "lexicon.json"
_BLOCK = 2000  # sentences whose trees are in memory at once
_NESTING = 40  # of patterns in slots, as in a list of so many items


@contextmanager
def _collecting_once() -> Iterator[None]:
    """Trees are cycles, and collecting while they grow would take as long as translating them."""
    was_enabled = gc.isenabled()
    if was_enabled:  # else another thread may be about to enable it
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Engine:
    def __init__(self, folder: Path, dictionaries: Sequence[Compiled] = (), parse: Parser | None = None) -> None:
        """`parse` serves the slots of sentence patterns; without it they go word by word."""
        stored = read_json(folder / LEXICON_FILE)
        language, usage = Language(stored["language"]), Usage(*stored.get("usage", []))
        senses = Senses(stored["senses"], language.joiner, dictionaries, usage, stored.get("domain", ""))
        self.lexicon, self._parse = Lexicon(senses, language), parse
        self._rules = RuleSet.from_json(read_json(folder / RULES_FILE))
        self._inserted = [_inserted_word(token, stored["inserted"][token]) for token in self._rules.inserted]
        self._templates = list(map(Template.of, stored.get("patterns", [])))

    def translate(self, sentences: Sequence[Tokens], forest: Forest | None) -> list[Tokens]:
        """Each sentence by its pattern, or else from its best parse, or word by word if it has none."""
        if forest and forest.size() != len(sentences):
            raise ValueError(f"parses of {forest.size()} sentences were given for {len(sentences)} sentences")
        translations: list[Tokens] = []
        for start in range(0, len(sentences), _BLOCK):
            block = sentences[start : start + _BLOCK]
            parses = slice_forest(forest, start, start + len(block)) if forest else None
            with _collecting_once():
                translations += map(generate, self._with_patterns(block, self._transfer(block, parses), _NESTING))
        return translations

    def has_pattern(self, tokens: Tokens) -> bool:
        return bool(first_match(self._templates, tokens))

    def explain(self, sentences: Sequence[Tokens], forest: Forest | None) -> dict[str, list[str]]:
        """The tree is the parse as analysis has edited it. What a pattern matches is shown as if none had."""
        patterns, trees, entries = [], list[str](), []
        for tokens, tree in zip(sentences, source_trees(sentences, forest, self.lexicon), strict=True):
            if match := first_match(self._templates, tokens):
                patterns.append(" -> ".join(map(" ".join, match[0])))
            if not tree:
                entries += [f"{word.typed}{word.text} ({word.pos})" for word in word_by_word(tokens, self.lexicon)]
                continue
            analyse(*tree, self.lexicon)
            analysed, (leaves,) = to_forest([tree[0]])
            words = [leaf.token for leaf in leaves]
            trees += tree_with_rules(self._rules, analysed, 0, words, trace(self._rules, analysed, [words])[1])
            entries += [_entry(leaf.token, leaf.word) for leaf in leaves if leaf.word and leaf.token]
        return {"sentence patterns": patterns, "tree and transfer rules": trees, "dictionary entries": entries}

    def _with_patterns(self, sentences: Sequence[Tokens], plain: list[list[Word]], nesting: int) -> list[list[Word]]:
        """A slot is translated as a sentence of its own, so it may match a pattern too."""
        matches = [first_match(self._templates, tokens) if nesting else None for tokens in sentences]
        slots = [tokens for match in matches if match for tokens in match[1].values()]
        filled = iter(
            self._with_patterns(slots, self._transfer(slots, self._parse(slots) if self._parse else None), nesting - 1)
            if slots
            else []
        )
        return [
            match[0].fill({name: next(filled) for name in match[1]}) if match else words
            for match, words in zip(matches, plain, strict=True)
        ]

    def _transfer(self, sentences: Sequence[Tokens], forest: Forest | None) -> list[list[Word]]:
        trees = list(source_trees(sentences, forest, self.lexicon))
        parsed = [tree for tree in trees if tree]
        for root, leaves in parsed:
            analyse(root, leaves, self.lexicon)
        analysed, all_leaves = to_forest([root for root, _ in parsed])
        orders = best_orders(self._rules, analysed, [[leaf.token for leaf in leaves] for leaves in all_leaves])
        choices = ([leaf.word for leaf in leaves if leaf.word] + self._inserted for leaves in all_leaves)
        transferred = ([words[at] for at in order.tolist()] for words, order in zip(choices, orders, strict=True))
        return [
            next(transferred) if tree else word_by_word(tokens, self.lexicon)
            for tree, tokens in zip(trees, sentences, strict=True)
        ]


def _entry(token: str, word: Word) -> str:
    notes = [word.pos, *sorted(word.marks), *["copied"] * bool(word.typed)]
    return f"{token} -> {word.typed}{word.text} ({', '.join(notes)})"


def _inserted_word(token: str, conjugation: str) -> Word:
    if token in MARKS:
        return Word("", "auxiliary", marks=frozenset({token}))
    if conjugation:
        return Word(token, "verb", conjugation)
    return Word(token, "particle" if any(map(str.isalnum, token)) else "punctuation")
