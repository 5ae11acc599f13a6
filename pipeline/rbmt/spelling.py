"""Japanese spellings for words that no dictionary has: Han characters in Japanese forms, and Hangul by sound."""

import re
from collections.abc import Callable
from functools import cache

_SYLLABLE_BASE, _VOWELS, _FINALS = 0xAC00, 21, 28
# By initial consonant, in the order of Unicode: the kana for a, i, u, e and o.
_ROWS = (
    "ガギグゲゴ カキクケコ ナニヌネノ ダヂドデド タチトテト ラリルレロ マミムメモ バビブベボ "
    "パピプペポ サシスセソ サシスセソ アイウエオ ザジズゼゾ ザジズゼゾ "
    "タチツテト カキクケコ タチトテト パピプペポ ハヒフヘホ"
).split()
_DIGRAPHS = {(16, 1): "ティ", (4, 1): "ティ", (14, 0): "チャ", (14, 3): "チェ", (14, 4): "チョ", (12, 3): "ジェ"}
# By vowel: the column of the row, and what follows. Loanwords have ㅐ for English a, and ㅓ for its a or er.
_COLUMNS = [
    *[(0, ""), (0, ""), (1, "ャ"), (1, "ャ"), (0, ""), (3, ""), (1, "ョ"), (1, "ェ"), (4, ""), (2, "ァ"), (2, "ェ")],
    *[(2, "ェ"), (1, "ョ"), (2, ""), (2, "ォ"), (2, "ェ"), (2, "ィ"), (1, "ュ"), (2, ""), (1, ""), (1, "")],
]
_ER = 4
_FINAL_KANA = {1: "ック", 4: "ン", 7: "ット", 8: "ル", 16: "ム", 17: "ップ", 19: "ット", 21: "ング"}
_GLIDES = {"イャ": "ヤ", "イュ": "ユ", "イョ": "ヨ", "ウァ": "ワ", "ウォ": "ワー"}
_RIEUL, _FINAL_RIEUL = 5, 8


def katakana(word: str) -> str:
    """As for a loanword: 모터 is モター, near enough to モーター for a reader and regular enough for post-editing."""
    syllables = [
        (code // _FINALS // _VOWELS, code // _FINALS % _VOWELS, code % _FINALS)
        for code in (ord(letter) - _SYLLABLE_BASE for letter in word)
    ]
    kana = ""
    for at, (initial, vowel, final) in enumerate(syllables):
        (column, glide), is_last = _COLUMNS[vowel], at == len(syllables) - 1
        text = _DIGRAPHS.get((initial, column), _ROWS[initial][column]) if not glide else _ROWS[initial][column] + glide
        kana += _GLIDES.get(text, text).replace("ヂ", "ディ") + "ー" * (vowel == _ER and is_last and not final)
        ending = _FINAL_KANA.get(final, "")
        if not is_last:  # a doubled l is one sound, and a consonant before another is short
            ending = (
                ""
                if (final, syllables[at + 1][0]) == (_FINAL_RIEUL, _RIEUL)
                else {"ム": "ン", "ング": "ン"}.get(ending, ending.removeprefix("ッ"))
            )
        kana += ending
    return kana


@cache
def _converters() -> list[Callable[[str], str]]:
    import opencc

    return [opencc.OpenCC(name).convert for name in ("s2t", "t2jp")]


def japanese_characters(word: str) -> str:
    for convert in _converters():
        word = convert(word)
    return word


# By the name that language.yaml gives: the words that it takes, and their spelling.
RESPELLINGS = {"han": (re.compile("[一-鿿]+"), japanese_characters), "hangul": (re.compile("[가-힣]+"), katakana)}
