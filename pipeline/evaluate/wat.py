"""Normalising and segmenting as the Workshop on Asian Translation does before it scores, with MeCab for Japanese."""

import re
import unicodedata

from pipeline.text.lines import Tokens
from pipeline.text.segment import word_splitter
from pipeline.text.width import WIDE, usual_width

_LETTER = "A-Za-zＡ-Ｚａ-ｚ"
_REFERENCE = re.compile("(?<=.)［[０-９．]+］$")  # ASPEC's abstracts end in a date
_SPACES = re.compile(f"(?<![{_LETTER}]) +| +(?![{_LETTER}])")
_INSIDE_WORD = re.compile("(?<=[０-９]) (?=[０-９])|(?<=[Ａ-Ｚ]) (?=[Ａ-Ｚａ-ｚ])|(?<=[ａ-ｚ]) (?=[ａ-ｚ])")
_DECIMAL_POINT = re.compile("(?<=[０-９]) ． (?=[０-９])")


def wat_tokens(line: str, language: str) -> Tokens:
    if language != "ja":
        return word_splitter(language)(usual_width(line) if language == "en" else line)
    line = _SPACES.sub("", _REFERENCE.sub("", line))
    line = re.sub("[\uff61-\uff9f]+", lambda kana: unicodedata.normalize("NFKC", kana[0]), line).translate(WIDE)
    return _DECIMAL_POINT.sub("．", _INSIDE_WORD.sub("", " ".join(word_splitter("ja")(line)))).split()
