"""The forms in which one target word can take the place of another."""

import re
from itertools import accumulate

from pipeline.dictionary.entry import Entry
from pipeline.rbmt.conjugation import Predicate
from pipeline.rbmt.word_classes import as_predicate, guess_pos, split_particle, verb_class
from pipeline.text.japanese import morphemes
from pipeline.text.width import normalise

# Each stem, with the letters at its end that the words after it may change. Of two that are alike, the later counts.
_STEMS = {"potential": 1, "passive": 1, "causative": 1, "negative": 1, "conditional": 0, "te": 0, "past": 0}
_ONE_SCRIPT = re.compile("[一-鿿]{2}|[ぁ-ゖ]{2}")
_AFTER_NOUN = re.compile("(?<![ぁ-ゖ])(?:する|します|です|[のをはがにな])$")


def dictionary_form(entry: Entry, language: str) -> tuple[str, str]:
    """The target and its conjugation class. A target that ends like a verb but has no part of speech is one."""
    target = split_particle(normalise(entry.target))[0]
    if language != "ja" or entry.conjugation or entry.source == entry.target:
        return target, entry.conjugation
    pos = entry.pos or ("verb" if guess_pos(target) == "verb" else "noun")
    return as_predicate(target, pos) if pos in ("verb", "adjective") else (target, "")


def bare_word(translation: str, language: str) -> str:
    """A term's translation without what a system adds to make a sentence of it."""
    text = translation.strip(" 。.")
    return _AFTER_NOUN.sub("", text).strip() if language == "ja" else text


def cuts_a_word(text: str, position: int) -> bool:
    """Whether a position in Japanese text lies inside a word of kanji or of hiragana: 行 is not a word of 実行."""
    if not position or not _ONE_SCRIPT.fullmatch(text, position - 1, position + 1):
        return False
    ends = accumulate(len(word.text) for word in morphemes(text.replace(" ", "")))
    return position - text.count(" ", 0, position) not in ends


def as_verb(translation: str) -> Predicate | None:
    """The verb that a Japanese translation starts with; a noun is read with する."""
    text = bare_word(translation, "ja")
    words = morphemes(translation) if text else ()
    if words and words[0].pos == "動詞" and (conjugation := verb_class(words[0].base)):
        return Predicate(words[0].base, conjugation)
    return Predicate(text + "する", "suru") if text else None


def _nominal(word: Predicate) -> str:
    return word.split()[0] if word.conjugation in ("suru", "copula") else word.form("continuative")


def replacements(old: Predicate, new: Predicate) -> dict[str, str]:
    """From each form of one predicate to the same form of the other."""
    pairs = {_nominal(old): _nominal(new), old.text: new.text}
    if old.is_verb() and new.is_verb():
        old_stem, new_stem = old.form("continuative"), new.form("continuative")
        # The stem alone is a noun, unless a comma or an ending follows.
        pairs |= {old_stem + ending: new_stem + ending for ending in ("ま", "、", "たい", "ながら", "やす", "にく")}
        pairs.setdefault(old_stem, new_stem)
    for name, changing in _STEMS.items():
        if old.form(name) and new.form(name):
            pairs[old.form(name)[: -changing or None]] = new.form(name)[: -changing or None]
    return pairs


def forms_of(target: str, conjugation: str) -> list[str]:
    if conjugation in ("", "resultative"):
        return [target[:-1] if conjugation else target]
    return list(replacements(word := Predicate(target, conjugation), word))
