"""Japanese predicates: the stems of each conjugation class, and the forms that feature marks ask for."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple


class Stems(NamedTuple):
    """What takes the place of the ending of the dictionary form."""

    negative: str
    continuative: str
    te: str
    past: str
    conditional: str
    passive: str = ""
    causative: str = ""
    potential: str = ""


def _godan(row: str, te: str) -> Stems:
    a, i, e = list(row)
    past = te[:-1] + ("た" if te[-1] == "て" else "だ")
    return Stems(f"{a}ない", i, te, past, f"{e}ば", f"{a}れる", f"{a}せる", f"{e}る")


_GODAN = {
    "う": _godan("わいえ", "って"),
    "く": _godan("かきけ", "いて"),
    "ぐ": _godan("がぎげ", "いで"),
    "す": _godan("さしせ", "して"),
    "つ": _godan("たちて", "って"),
    "ぬ": _godan("なにね", "んで"),
    "ぶ": _godan("ばびべ", "んで"),
    "む": _godan("まみめ", "んで"),
    "る": _godan("らりれ", "って"),
}
_COPULA = Stems("ではない", "であり", "で", "であった", "であれば")
_STEMS = {
    "godan": _GODAN,
    "ichidan": {"る": Stems("ない", "", "て", "た", "れば", "られる", "させる", "られる")},
    "suru": {"する": Stems("しない", "し", "して", "した", "すれば", "される", "させる", "できる")},
    "kuru": {
        "来る": Stems("来ない", "来", "来て", "来た", "来れば", "来られる", "来させる", "来られる"),
        "くる": Stems("こない", "き", "きて", "きた", "くれば", "こられる", "こさせる", "こられる"),
    },
    "iku": {"く": _godan("かきけ", "って")},
    "aru": {"ある": Stems("ない", "あり", "あって", "あった", "あれば")},
    "i": {
        "いい": Stems("よくない", "よく", "よくて", "よかった", "よければ"),
        "い": Stems("くない", "く", "くて", "かった", "ければ"),
    },
    "copula": {"である": _COPULA, "な": _COPULA, "の": _COPULA},  # 有効な and 現在の are as they stand before a noun
}
ENDINGS = {name: tuple(stems) for name, stems in _STEMS.items()} | {"resultative": ("た", "だ")}  # 似た, 似ている


class Predicate(NamedTuple):
    text: str  # the plain form, as before a noun
    conjugation: str

    def split(self) -> tuple[str, Stems]:
        endings = _STEMS[self.conjugation]
        ending = "い" if self.text.endswith("わいい") else next(filter(self.text.endswith, endings))
        return self.text.removesuffix(ending), endings[ending]

    def form(self, name: str) -> str:
        """The named field of Stems; empty if the class has no such form."""
        root, stems = self.split()
        return root + getattr(stems, name) if getattr(stems, name) or name == "continuative" else ""

    def is_verb(self) -> bool:
        return self.conjugation not in ("i", "copula", "resultative")

    def clause(self) -> str:
        """The form that ends a plain clause: 有効である."""
        return self.split()[0] + "である" if self.conjugation == "copula" else self.text

    def adverb(self) -> str:
        if self.conjugation == "copula":
            return self.split()[0] + "に"
        return self.text + "ように" if self.is_verb() else self.form("continuative")


def _derived(name: str) -> Callable[[Predicate], Predicate]:
    return lambda word: Predicate(word.form(name), "ichidan") if word.form(name) else word


def _can(word: Predicate, negated: bool) -> Predicate:
    if word.conjugation == "suru":
        return Predicate(word.form("potential"), "ichidan")
    if word.form("potential"):
        return Predicate(word.text + "ことができる", "ichidan")
    return Predicate(word.text + "ことがある", "aru") if word.conjugation != "copula" else _may_be(word)


def _may_be(word: Predicate) -> Predicate:
    return Predicate(word.form("te") + "もよい", "i")


def _must(word: Predicate, negated: bool) -> Predicate:
    before = word.form("te") + "は" if negated else word.form("negative").replace("ではない", "でない")[:-1] + "ければ"
    return Predicate(before + "なる", "godan")  # always negated afterwards


def _should(word: Predicate, negated: bool) -> Predicate:
    return (
        Predicate(word.clause() + "べきである", "copula") if negated else Predicate(word.clause() + "必要がある", "aru")
    )


def _may(word: Predicate, negated: bool) -> Predicate:
    return Predicate((word.form("negative") if negated else word.clause()) + "ことがある", "aru")


def _want(word: Predicate, negated: bool) -> Predicate:
    return Predicate(word.form("continuative") + "たい", "i") if word.is_verb() else word


def _progressive(word: Predicate) -> Predicate:
    lasting = not word.form("passive") or word.text.endswith(("ている", "でいる"))
    return word if lasting else Predicate(word.form("te") + "いる", "ichidan")


_DERIVATIONS = {"<causative>": _derived("causative"), "<passive>": _derived("passive"), "<progressive>": _progressive}
# Each modal, and whether the result is negated when the clause is not and when it is.
_MODALS = {
    "<want>": (_want, False, True),
    "<can>": (_can, False, True),
    "<must>": (_must, True, True),
    "<should>": (_should, False, True),
    "<may>": (_may, False, False),
}
_JOINING = {"<conditional>": "conditional", "<te>": "te", "<continuative>": "continuative"}
_OTHERS = "<not> <past> <perfect> <active> <polite> <plain> <request> <adverb>".split()
PREDICATE_MARKS = frozenset({*_DERIVATIONS, *_MODALS, *_JOINING, *_OTHERS})


@lru_cache(maxsize=1 << 16)
def conjugate(word: Predicate, marks: frozenset[str]) -> str:
    """The form with all the marks, whatever their order in the source: voice, aspect, mood, negation, tense, style."""
    negated = "<not>" in marks
    if word.conjugation == "resultative" and marks:
        word = Predicate(word.text[:-1] + ("ている" if word.text[-1] == "た" else "でいる"), "ichidan")
    if "<active>" in marks or "<can>" in marks:  # "can be used" is 使用できる, not 使用されることができる
        marks -= {"<passive>"}
    if "<perfect>" in marks and not marks & _MODALS.keys():
        marks |= {"<progressive>" if negated else "<past>"}
    for mark, derive in _DERIVATIONS.items():
        if mark in marks:
            word = derive(word)
    for mark, (modal, *negations) in _MODALS.items():
        if mark in marks:
            word, negated = modal(word, negated), negations[negated]
            break
    joining = next((form for mark, form in _JOINING.items() if mark in marks), None)
    if not joining and "<adverb>" not in marks:
        if "<request>" in marks and word.is_verb():
            return (word.form("negative") + "で" if negated else word.form("te")) + "ください"
        if "<polite>" in marks and "<plain>" not in marks:
            return _polite(word, negated, "<past>" in marks)
    if negated and joining == "continuative" and word.is_verb() and word.conjugation != "aru":
        return word.split()[0] + "せず" if word.conjugation == "suru" else word.form("negative")[:-2] + "ず"
    if negated:
        word = Predicate(word.form("negative"), "i")
    if joining == "continuative" and word.text.endswith(("ている", "でいる")):
        return word.text[:-2] + "おり"
    if joining:
        return word.form(joining)
    if "<adverb>" in marks:
        return word.adverb()
    if "<past>" in marks:
        return word.form("past")
    return word.clause() if "<plain>" in marks else word.text


def _polite(word: Predicate, negated: bool, past: bool) -> str:
    if negated:
        before = word.form("continuative") if word.is_verb() else word.form("negative")[:-2] + "あり"
        return before + ("ませんでした" if past else "ません")
    if word.is_verb():
        return word.form("continuative") + ("ました" if past else "ます")
    if word.conjugation == "i":
        return (word.form("past") if past else word.text) + "です"
    return word.split()[0] + ("でした" if past else "です")
