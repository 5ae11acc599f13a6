"""Look-up in the merged dictionary: by part of speech, with inflection undone, and by longest match."""

from collections.abc import Sequence
from functools import lru_cache

from pipeline.rbmt.conjugation import Predicate, conjugate
from pipeline.rbmt.generate import MARKS, Word
from pipeline.rbmt.language import Context, Form, Language
from pipeline.rbmt.senses import CONTENT, Senses
from pipeline.text.japanese import morphemes
from pipeline.text.spans import span_kind

NOTHING = "<none>"


class Lexicon:
    def __init__(self, senses: Senses, language: Language) -> None:
        self.senses, self.language = senses, language
        self.word = lru_cache(maxsize=1 << 17)(self._word)
        self.starts = lru_cache(maxsize=1 << 17)(self._starts)

    def find(self, token: str, pos: str, before: str = "", after: str = "") -> tuple[str, Form] | None:
        """The source under which the token, between two fixed parts, is listed with this part of speech."""
        for base, form in self.language.bases(token, pos):
            if pos in self.senses.get(before + base + after):
                return before + base + after, form
        return None

    def listed(self, source: str, pos: str) -> Word:
        text, conjugation, particle = self.senses.get(source)[pos]
        if pos in CONTENT:
            return Word(text, pos, conjugation, particle=particle)
        parts = text.split(" ")
        text = " ".join(part for part in parts if part not in MARKS and part != NOTHING)
        attributive = self.senses.get(source).get("noun-preposition", [""])[0] if pos == "preposition" else ""
        return Word(text, pos, marks=MARKS.intersection(parts), attributive=attributive)

    def _word(self, token: str, context: Context) -> Word:
        """The best reading of one token. A protected or unknown token stays as typed."""
        wanted = context.parts_of_speech[0] if context.parts_of_speech else "noun"
        for pos in context.parts_of_speech if not span_kind(token) else ():
            if found := self.find(token, pos):
                word = self.listed(found[0], pos)
                return _recast(word._replace(marks=word.marks | found[1].marks), wanted, found[1], context)
        if spelling := self.language.respelt(token):
            return _recast(Word(self._compound(token) or spelling, "noun"), wanted, Form(), context)
        if wanted == "verb" and token[-1].isalnum():
            return Word("する", "verb", "suru", context.marks, typed=token)
        is_word = any(map(str.isalnum, token)) or span_kind(token)
        return Word("", "noun" if is_word else "punctuation", typed=token)

    def _compound(self, token: str) -> str:
        """The translation of a word made of two listed ones, each of two letters or more."""
        as_noun = Context(("noun", "verb"), "", frozenset())
        for cut in range(2, len(token) - 1):
            if all({"noun", "verb"} & self.senses.get(part).keys() for part in (token[:cut], token[cut:])):
                return self.word(token[:cut], as_noun).text + self.word(token[cut:], as_noun).text
        return ""

    def _starts(self, token: str) -> tuple[tuple[str, Form | None], ...]:
        """The spellings of a token that begin an entry of several words. Only a verb, with its Form, is inflected."""
        plain = dict.fromkeys(base for base, _ in self.language.bases(token, ""))
        spellings = [*((base, None) for base in plain), *self.language.bases(token, "verb")]
        return tuple(spelling for spelling in spellings if self.senses.begins_entry(spelling[0]))

    def phrases(self, tokens: Sequence[str], start: int) -> list[tuple[int, str, str]]:
        """The stop, source and part of speech of each entry of several words that begins here, longest first."""
        found, senses = [], self.senses
        for source, form in self.starts(tokens[start]):
            for stop in range(start + 1, len(tokens)):
                if form is None and (noun := self.find(tokens[stop], "noun", before=source + senses.joiner)):
                    found.append((stop + 1, noun[0], "noun"))
                longer = source + senses.joiner + tokens[stop]
                source = longer if senses.get(longer) or senses.begins_entry(longer) else longer.lower()
                for pos in senses.get(source):
                    if pos not in ("noun", "noun-preposition") and (pos == "verb") == (form is not None):
                        found.append((stop + 1, source, pos))
                if not senses.begins_entry(source):
                    break
        return sorted(found, key=lambda phrase: -phrase[0])


def _recast(word: Word, wanted: str, form: Form, context: Context) -> Word:
    """The word in the part of speech that its place calls for, when it is only listed in another."""
    if word.pos == "verb":
        verb = Predicate(word.text, word.conjugation)
        if wanted in ("noun", "pronoun") and not form.derived:
            return Word(verb.split()[0] if verb.conjugation == "suru" else verb.form("continuative"), "noun")
        if wanted in ("noun", "adjective"):
            conjugation = "resultative" if form.derived and verb.is_verb() else verb.conjugation
            return Word(conjugate(verb, form.derived if verb.is_verb() else frozenset()), "adjective", conjugation)
        return word._replace(marks=context.marks)
    if word.pos == "noun" and wanted == "verb":
        return Word(word.text + "する", "verb", "suru", context.marks)
    if word.pos == "noun" and wanted == "predicate":
        is_action = morphemes(word.text)[-1].kind == "サ変接続"
        return Word(word.text + "する", "verb", "suru") if is_action else Word(word.text + "な", "adjective", "copula")
    if word.pos == "adjective" and wanted == "adverb":
        return Word(word._replace(marks=word.marks | {"<adverb>"}).inflected(), "adverb")
    if word.pos == "preposition" and wanted == "conjunction":
        return word._replace(text="こと" + word.text, attributive=word.attributive and "こと" + word.attributive)
    return word
