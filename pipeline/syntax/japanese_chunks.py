"""A parser for Japanese that needs no grammar: MeCab's words in chunks, each of which modifies a later one.

A chunk is a noun or a predicate with the particles after it. It joins the nearest chunk that can take it; a topic, or
a chunk before a comma, goes further.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from nltk import Tree

from pipeline.syntax.forest import Forest, concatenate, from_trees
from pipeline.text.japanese import morphemes
from pipeline.text.lines import Tokens

TAGS = ["N", "V", "ADJ", "AUX", "COP", "P", "CC", "ADV", "CONJ", "DET", "B", ",", "."]
PHRASES = "S SBAR VX NP SUBJ OBJ GEN PP LIST ADJP ADVP DP QUOTE PRN".split()

_TAGS = {"動詞": "V", "形容詞": "ADJ", "助動詞": "AUX", "助詞": "P", "副詞": "ADV", "接続詞": "CONJ", "連体詞": "DET"}
_MARKS = {"、": ",", ",": ",", "。": ".", ".": ".", ":": ".", "?": ".", "!": ".", ";": "."}
_CLOSERS = {"(": ")", "[": "]", "「": "」", "『": "』", "“": "”", '"': '"'}
_COPULAS = frozenset(["だ", "です"])
_LIGHT = frozenset(["する", "できる", "出来る"])
_ADNOMINAL = frozenset(["の", "という", "における", "に対する", "に関する", "による", "といった"])
_LISTING = frozenset(["や", "または", "および", "及び", "又は", "あるいは", "もしくは", "ならびに"])
_MODAL = re.compile(
    "(?<=[うくぐすつぬぶむるい])(?:こと|必要|可能性|場合|よう)[がもはに](?:でき|出来|あ[りる]|な[りる])"
)
_PARTICLE_PHRASES = {"は": "SUBJ", "が": "SUBJ", "も": "SUBJ", "を": "OBJ", "の": "GEN"}
_AT_ONCE = 500


class _Chunk(NamedTuple):
    core: list[Tree]
    particles: list[Tree]
    marks: list[Tree]

    def is_predicate(self) -> bool:
        return any(word.label() in ("V", "ADJ", "COP", "AUX") for word in self.core)

    def last(self) -> str:
        return str((self.core + self.particles)[-1][0])


def _tags(tokens: Tokens) -> Iterator[str]:
    """MeCab reads the sentence again, with a plain noun for each token that is not Japanese."""
    shown = [token if token in _MARKS or not token.isascii() else "山" for token in tokens]
    read = morphemes("".join(shown))
    by_letter = [word for word in read for _ in word.text]
    text = "".join(shown)
    auxiliary = {letter for match in _MODAL.finditer(text) for letter in range(*match.span())}
    for token, stop in zip(tokens, accumulate(map(len, shown)), strict=True):
        word = by_letter[min(stop, len(by_letter)) - 1]
        if token in _MARKS or token in _LISTING:
            yield _MARKS.get(token, "CC")
        elif stop - 1 in auxiliary or token == "つ":
            yield "N" if token == "つ" else "AUX"
        elif word.pos == "助動詞" and word.base in _COPULAS:
            yield "COP"
        elif word.pos == "動詞" and (word.kind != "自立" or word.base in _LIGHT):
            yield "AUX"
        else:
            yield "CC" if word.kind == "並立助詞" and token == "と" else _TAGS.get(word.pos, "N")


def _units(words: list[Tree]) -> Iterator[Tree]:
    """The words, with what stands in brackets or quotes parsed by itself."""
    position = 0
    while position < len(words):
        texts, closer = [word[0] for word in words[position + 1 :]], _CLOSERS.get(words[position][0])
        if closer not in texts:
            yield words[position]
            position += 1
            continue
        stop = position + 1 + texts.index(closer)
        inside = [_join(words[position + 1 : stop])] if stop > position + 1 else []
        marks = [Tree("B", [words[at][0]]) for at in (position, stop)]
        yield Tree("PRN" if closer == ")" else "QUOTE", [marks[0], *inside, marks[1]])
        position = stop + 1


def _chunks(words: list[Tree]) -> list[_Chunk]:
    chunks: list[_Chunk] = []
    for word in _units(words):
        tag, last = word.label(), chunks[-1] if chunks else None
        is_open = last is not None and not last.marks
        if last and (tag in (",", ".") or tag == "PRN" and (last.marks or last.particles or last.is_predicate())):
            last.marks.append(word)
        elif last and is_open and tag in ("P", "CC"):
            last.particles.append(word)
        elif last and is_open and tag in ("AUX", "COP") and (not last.particles or last.is_predicate() or tag == "COP"):
            last.core.extend([*last.particles, word])
            last.particles.clear()
        elif last and is_open and _takes_noun(last) and tag in ("N", "QUOTE", "PRN"):
            last.core.append(word)
        else:
            chunks.append(_Chunk([word], [], []))
    return chunks


def _takes_noun(chunk: _Chunk) -> bool:
    return not chunk.particles and chunk.core[-1].label() in ("N", "QUOTE", "PRN") and not _is_condition(chunk)


def _modifies_noun(chunk: _Chunk, following: _Chunk) -> bool:
    if chunk.particles:
        return chunk.last() in _ADNOMINAL or chunk.particles[-1].label() == "CC"
    if chunk.is_predicate():
        return (
            not chunk.marks
            and chunk.core[-1][0] not in ("なく", "ず", "し", "で")
            and following.core[0].label() in ("N", "QUOTE", "DET", "ADJ")
        )
    return chunk.core[0].label() == "DET" or chunk.core[0].label() in ("N", "QUOTE") and not _is_condition(chunk)


def _is_condition(chunk: _Chunk) -> bool:
    return len(chunk.core) == 1 and chunk.core[0][0] in ("場合", "とき", "時", "ため", "際", "後", "限り", "間")


def _heads(chunks: list[_Chunk]) -> list[int]:
    """From the end, so that the candidates of a chunk are the next one and those that it leads up to."""
    heads, adnominal = [len(chunks) - 1] * len(chunks), [False] * len(chunks)
    for at in range(len(chunks) - 2, -1, -1):
        chunk, path = chunks[at], [at + 1]
        while path[-1] < len(chunks) - 1:
            path.append(heads[path[-1]])
        adnominal[at] = _modifies_noun(chunk, chunks[at + 1])
        if adnominal[at]:
            fits = [
                other for other in path if chunks[other].core[0].label() in ("N", "QUOTE") and _is_noun(chunks[other])
            ]
        else:
            fits = [other for other in path if chunks[other].is_predicate() and chunks[other].last() != "な"]
            if chunk.marks or chunk.last() == "は" or chunk.core[0].label() == "CONJ":
                fits = [other for other in fits if not adnominal[other] and chunks[other].last() not in ("て", "ば")]
            if chunk.is_predicate() and chunk.marks:
                fits = [other for other in fits if chunks[other].marks]
        heads[at] = (fits or path[-1:])[0]
    return heads


def _is_noun(chunk: _Chunk) -> bool:
    return not chunk.is_predicate() or _copula_at(chunk) > 0 and chunk.last() != "な"


def _copula_at(chunk: _Chunk) -> int:
    tags = [word.label() for word in chunk.core]
    return tags.index("COP") if "COP" in tags and not {"V", "ADJ", "AUX"} & set(tags[: tags.index("COP")]) else 0


def _phrase(chunk: _Chunk, dependents: list[Tree], nominal: int) -> Tree:
    """`nominal` says how many of the last dependents modify a noun."""
    if not chunk.is_predicate():
        label = {"ADV": "ADVP", "CONJ": "ADVP", "DET": "DP"}.get(chunk.core[0].label(), "NP")
        tree = Tree(label, chunk.core)
        tree = Tree(label, [*dependents, tree]) if dependents else tree
    elif (copula := _copula_at(chunk)) and chunk.last() != "な":
        noun, outer = Tree("NP", chunk.core[:copula]), len(dependents) - nominal
        noun = Tree("NP", [*dependents[outer:], noun]) if nominal else noun
        tree = Tree("S", [*dependents[:outer], noun, Tree("VX", chunk.core[copula:])])
    else:
        is_adjective = not dependents and (chunk.last() == "な" or chunk.core[-1].label() == "ADJ")
        tree = Tree("ADJP", chunk.core) if is_adjective else Tree("S", [*dependents, Tree("VX", chunk.core)])
    if chunk.particles:
        label = "LIST" if chunk.particles[-1].label() == "CC" else "SBAR" if tree.label() == "S" else "PP"
        if label == "PP":
            label = _PARTICLE_PHRASES.get("".join(particle[0] for particle in chunk.particles), label)
        return Tree(label, [tree, *chunk.particles, *chunk.marks])
    if tree.label() == "NP" and chunk.marks and chunk.marks[0].label() == ",":
        return Tree("PP" if _is_condition(chunk) else "LIST", [tree, *chunk.marks])
    return Tree(tree.label(), [*tree, *chunk.marks])


def _join(words: list[Tree]) -> Tree:
    chunks = _chunks(words)
    heads, phrases = _heads(chunks), list[Tree]()
    for at, chunk in enumerate(chunks):
        below = [other for other in range(at) if heads[other] == at]
        kinds = [_modifies_noun(chunks[other], chunks[other + 1]) for other in below]
        phrases.append(_phrase(chunk, [phrases[other] for other in below], [*kinds[::-1], False].index(False)))
    return phrases[-1]


def parse_chunks(sentences: Sequence[Tokens]) -> Forest:
    """One tree for each sentence that is not empty."""

    def trees(tokens: Tokens) -> list[tuple[float, Tree]]:
        return [(0.0, _join([Tree(tag, [token]) for tag, token in zip(_tags(tokens), tokens, strict=True)]))]

    parsed = (trees(tokens) if tokens else [] for tokens in sentences)
    return concatenate([from_trees(list(islice(parsed, _AT_ONCE))) for _ in range(0, len(sentences), _AT_ONCE)])
