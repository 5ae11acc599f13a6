"""Lexical transfer on a parse: every leaf gets its word, and the tree shows what the dictionary knows.

An entry of several words becomes one leaf, an auxiliary is labelled AUX, and the particle that a verb chooses is a
CASE leaf: in place of the preposition, or beside the object under a new OBJ node.
"""

from collections.abc import Iterator, Sequence

from pipeline.rbmt.generate import Word
from pipeline.rbmt.korean import korean_trees
from pipeline.rbmt.language import NO_SIBLING, Context, Language
from pipeline.rbmt.lexicon import Lexicon
from pipeline.rbmt.senses import CONTENT
from pipeline.rbmt.tree import Node, best_trees
from pipeline.syntax.forest import Forest
from pipeline.text.lines import Tokens

_LEFT_HEADED = ("verb", "adjective", "adverb")
_KEPT = frozenset({"<not-next>", "<also>", "<only>", "<more>", "<most>", "<adverb>"})  # the marks that need no parse


def source_trees(
    sentences: Sequence[Tokens], forest: Forest | None, lexicon: Lexicon, by_token: bool = False
) -> Iterator[tuple[Node, list[Node]] | None]:
    """The root and leaves of each sentence, or None if it has no parse. `by_token` asks for a leaf for each token."""
    if lexicon.language.is_flat:
        return korean_trees(sentences, lexicon.senses, by_token)
    return best_trees(forest, sentences) if forest else iter([None] * len(sentences))


def analyse(root: Node, leaves: list[Node], lexicon: Lexicon) -> None:
    tokens = [leaf.token for leaf in leaves]
    stop = 0
    for start, token in enumerate(tokens):
        if start >= stop and lexicon.starts(token):
            for end, source, pos in lexicon.phrases(tokens, start):
                if _fits(leaves[start:end], source, pos, lexicon):
                    _merge(leaves[start:end], lexicon.listed(source, pos), lexicon.language)
                    stop = end
                    break
    _read(root, lexicon)


def word_by_word(tokens: Sequence[str], lexicon: Lexicon) -> list[Word]:
    """For a sentence with no parse. Tense and mood are left out, as nothing says which verb they belong to."""
    context = lexicon.language.context("", "", "")
    words: list[Word] = []
    start = 0
    while start < len(tokens):
        phrases = lexicon.phrases(tokens, start)
        word = lexicon.listed(*phrases[0][1:]) if phrases else lexicon.word(tokens[start], context)
        words.append(word._replace(marks=frozenset({"<not-next>"}) if "<not>" in word.marks else word.marks & _KEPT))
        start = phrases[0][0] if phrases else start + 1
    return words


def context_of(leaf: Node, language: Language) -> Context:
    assert leaf.parent is not None
    siblings = leaf.parent.children
    for sibling in siblings[siblings.index(leaf) + 1 :]:
        if sibling.label not in language.ignored:
            return language.context(leaf.label, leaf.parent.label, sibling.label)
    return language.context(leaf.label, leaf.parent.label, NO_SIBLING)


def _covering(leaves: list[Node]) -> Node | None:
    """The lowest phrase that holds these leaves and no others."""
    node = leaves[0].parent
    while node and len(found := node.leaves()) <= len(leaves) and found[0] is leaves[0]:
        if len(found) == len(leaves):
            return node
        node = node.parent
    return None


def _fits(leaves: list[Node], source: str, pos: str, lexicon: Lexicon) -> bool:
    """Whether the parse agrees that these words are one unit with this part of speech."""
    first, last = (context_of(leaf, lexicon.language).parts_of_speech for leaf in (leaves[0], leaves[-1]))
    if pos == "noun" and lexicon.language.is_flat:
        return "noun" in first[:1] and "noun" in last[:2]
    if pos == "noun":
        together = all(leaf.parent is leaves[0].parent for leaf in leaves)
        return "noun" in last[:2] and (together and "verb" not in first[:1] or _covering(leaves) is not None)
    if lexicon.language.is_flat and pos not in CONTENT:  # a run of endings must begin with one
        return pos in first
    if not lexicon.senses.joiner and pos not in CONTENT:
        return pos in first + last
    if pos in ("verb", "adjective"):
        return pos in first[: 2 if lexicon.senses.joiner else 3] and "auxiliary" not in last[:1]
    if pos in ("preposition", "conjunction") and {"preposition", "conjunction"} <= lexicon.senses.get(source).keys():
        return (pos == "conjunction") == (last[:1] == ("conjunction",))
    return pos != "preposition" or "auxiliary" not in last[:1]


def _merge(leaves: list[Node], word: Word, language: Language) -> None:
    if word.particle and leaves[-1].parent and leaves[-1].parent.label == "PP":
        _make_case(leaves.pop(), word.particle)
    anchor = leaves[0] if word.pos in _LEFT_HEADED or language.is_flat else leaves[-1]
    if word.pos == "verb":
        word = word._replace(marks=context_of(anchor, language).marks)
    else:
        anchor.label = language.labels.get(word.pos, anchor.label)
    phrase = _covering(leaves) if word.pos == "adverb" else None
    if phrase and phrase.parent:
        phrase.label = "ADVP"
    anchor.token, anchor.word = ("-" if language.joiner else "").join(leaf.token for leaf in leaves), word
    for leaf in leaves:
        if leaf is not anchor:
            leaf.remove()


def _make_case(leaf: Node, particle: str) -> None:
    leaf.label, leaf.word = "CASE", Word(particle, "particle")


def _read(phrase: Node, lexicon: Lexicon) -> None:
    language, following, verb = lexicon.language, NO_SIBLING, None
    for child in reversed(phrase.children):
        label = child.label
        if child.children:
            _read(child, lexicon)
        else:
            if child.word is None:
                context = language.context(label, phrase.label, following)
                child.word = lexicon.word(child.token, context)
                child.label = (
                    language.labels.get("auxiliary", label) if child.word.pos == "auxiliary" else context.label
                )
            if verb is None and child.word.pos == "verb":
                verb = child
        if label not in language.ignored:
            following = label
    if verb and phrase.label == "VP":
        _govern(verb, phrase.children[phrase.children.index(verb) + 1 :], lexicon)


def _govern(verb: Node, after: list[Node], lexicon: Lexicon) -> None:
    """Find the verb's object, and entries whose second word stands apart: turn it off, compare it with that."""
    assert verb.word is not None
    complements = [node for node in after if node.label not in lexicon.language.ignored]
    has_object = bool(complements) and complements[0].label in lexicon.language.objects
    for node in after:
        second = node.head
        if node.label in ("PRT", "PP") and not second.children and second.label != "CASE":
            if found := lexicon.find(verb.token, "verb", after=lexicon.senses.joiner + second.token):
                word = lexicon.listed(found[0], "verb")._replace(marks=verb.word.marks)
                if node.label == "PRT":
                    verb.word = word
                    second.remove()
                elif word.particle and not (has_object and word.particle == "を"):
                    _make_case(second, word.particle)
                    verb.word = word._replace(particle="")
    if has_object:
        particle, at = verb.word.particle or "を", after.index(complements[0])
        if after[at].label == "NP" and [node.label for node in after[at + 1 : at + 2]] == ["PRN"]:
            after[at + 1].remove()
            after[at] = after[at].wrap("NP", after=[after[at + 1]])
        after[at].wrap("OBJ", before=[Node("CASE", None, particle, Word(particle, "particle"))])
