"""Japanese from words in their final order: each mark is bound to its word, which then takes its form."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pipeline.rbmt.conjugation import PREDICATE_MARKS, Predicate, conjugate
from pipeline.text.lines import Tokens
from pipeline.text.segment import segment, split_words

_DEGREES = {"<more>": "より", "<most>": "最も"}
_FOCUS = {
    "<also>": ("も", "また"),
    "<only>": ("のみ", "単に"),
}  # the particle, and the adverb if it has no phrase to follow
_BACKWARD = PREDICATE_MARKS | {"<copula>", "<attributive>"}
MARKS = _BACKWARD | {*_DEGREES, *_FOCUS, "<not-next>"}

_PARTICLES = ("particle", "preposition", "conjunction", "coordinator")
_UNMARKED = ("punctuation", "adverb")
_CASES = ("は", "が", "を")
_OPENERS, _CLOSERS, _STOPS = ("(", "["), (")", "]"), ("。", ":", ";", "?", "!")
_NOT_JAPANESE = re.compile("[^、。ぁ-ゖァ-ヺー一-鿿]")
_HOLDER = "qxq"  # stands for a token that stays as typed while the sentence is segmented


class Word(NamedTuple):
    text: str
    pos: str
    conjugation: str = ""
    marks: frozenset[str] = frozenset()  # on a function word, they go to the word before it
    typed: str = ""  # a source token that comes before the text, unchanged
    particle: str = ""  # the one that its object takes
    attributive: str = ""  # the form of a preposition before a noun

    def inflected(self) -> str:
        marks, text = self.marks & PREDICATE_MARKS, self.text
        if self.conjugation:
            text = conjugate(Predicate(text, self.conjugation), marks)
        elif "<copula>" in self.marks or "<not>" in marks:
            noun = self._before_noun() + "もの" if self.pos == "preposition" else text
            return conjugate(Predicate(noun + "である", "copula"), marks)
        elif "<adverb>" in marks and self.pos not in _PARTICLES:
            text += "に"
        elif "<attributive>" in self.marks:
            return self._before_noun()
        return "".join(prefix for mark, prefix in _DEGREES.items() if mark in self.marks) + text

    def _before_noun(self) -> str:
        if self.text.endswith("ように"):
            return self.text[:-1] + "な"
        return self.attributive or self.text.removesuffix("に").removesuffix("の") + "の"


def generate(words: Iterable[Word]) -> Tokens:
    """The tokens of the sentence, as the pipeline would segment it."""
    bound = _tidy(_bind(words))
    typed = iter([word.typed for word in bound if word.typed])
    texts = (word.inflected() if word.marks else word.text for word in bound)
    line = "".join(f" {_HOLDER} {text}" if word.typed else text for word, text in zip(bound, texts, strict=True))
    # Most lines have nothing to protect but their holders, and so need only the word splitter.
    is_plain = not _NOT_JAPANESE.search(line.replace(f" {_HOLDER} ", ""))
    tokens = split_words(line, "ja", _HOLDER) if is_plain else segment(line, "ja")
    return [next(typed, token) if token == _HOLDER else token for token in tokens]


def _bind(words: Iterable[Word]) -> list[Word]:
    bound: list[Word] = []
    negating = limiting = False  # "no" and "only" wait for the next predicate
    for word in words:
        if limiting and word.conjugation:
            _focus(bound, *_FOCUS["<only>"])
            limiting = False
        if word.marks and word.pos not in ("verb", "adjective"):
            if negating and "<copula>" in word.marks:
                word, negating = word._replace(marks=word.marks | {"<not>"}), False
            negating |= "<not-next>" in word.marks
            _mark_last(bound, word.marks & _BACKWARD)
            limiting |= "<only>" in word.marks
            if "<also>" in word.marks:
                _focus(bound, *_FOCUS["<also>"])
            word = word._replace(marks=frozenset())
        elif negating and word.pos == "verb":
            word, negating = word._replace(marks=word.marks | {"<not>"}), False
        elif negating and (word.typed or word.text) in _STOPS + _CLOSERS:
            _mark_last(bound, frozenset({"<not>"}))
            negating = False
        if word.text or word.typed:
            bound.append(word)
    if negating:
        _mark_last(bound, frozenset({"<not>"}))
    return bound


def _mark_last(bound: list[Word], marks: frozenset[str]) -> None:
    """Mark the last word that can take marks, passing over punctuation and asides in brackets."""
    depth, host = 0, -1
    for at in range(len(bound) - 1 if marks else -1, -1, -1):
        word = bound[at]
        depth += (word.typed in _CLOSERS) - (word.typed in _OPENERS)
        if depth < 0 or (depth == 0 and word.pos not in _UNMARKED):
            host = at if depth == 0 else -1
            break
    if host >= 0 and (bound[host].conjugation or bound[host].marks or host == len(bound) - 1):
        bound[host] = bound[host]._replace(marks=bound[host].marks | marks)
    elif marks & {"<copula>", "<not>", "<attributive>"} and bound:
        bound.append(Word("", "noun", marks=marks))  # the copula follows a closing quote or bracket


def _focus(bound: list[Word], particle: str, adverb: str) -> None:
    """も and のみ join the particle of the phrase before them: はも is も, をのみ is のみを, でも stays."""
    last = bound[-1] if bound else Word("", "")
    if last.pos not in _PARTICLES or last.marks or last.text + particle == "はのみ":
        bound.append(Word(adverb, "adverb"))
    elif last.text in _CASES:
        bound[-1] = last._replace(text=particle if particle == "も" else particle + last.text)
    else:
        bound[-1] = last._replace(text=last.text + particle)


def _tidy(words: list[Word]) -> list[Word]:
    """Without the commas that reordering leaves at an edge or before a particle, and the case of a word like 何も."""
    kept: list[Word] = []
    for word in words:
        shown, last = word.typed or word.text, kept[-1].text or kept[-1].typed if kept else "。"
        if word.text == "、" and (last == "、" or last in _STOPS + _OPENERS):
            continue
        if word.text in _CASES and kept and kept[-1].pos == "pronoun" and last.endswith("も"):
            continue
        if last == "、" and (shown in _STOPS + _CLOSERS or not shown or word.pos in _PARTICLES[:3]):
            kept.pop()
        kept.append(word)
    return kept
