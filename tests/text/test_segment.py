import random
import unicodedata

import pytest

from pipeline.text.pieces import MAX_PIECE, cut
from pipeline.text.segment import segment, segment_all
from pipeline.text.spans import span_kind
from pipeline.text.truecase import learn_lowered, truecase
from pipeline.text.width import normalise

SPANS = [
    *["a | b", "|||", "[]", "(((", "[X]", "-LRB-", "<s>", "</s>", "<unk>", "&amp;", "1 < 2", "x@y", "^a$", "\\"],
    *["os.path.join()", "--force", "%s", "{name}", "3.5 mm", "H2O", "13", "https://example.com/a?b=1", "range(1, 10)"],
    *["/usr/bin", "ValueError", "UTF-8", "__init__", ".txt", "1,000.5", "x.y", "2020-01-31", "café_menu"],
]
FRAMES = {
    "en": "Use {} here, or ({} ).",
    "ja": "ここで{}を使うか、「{}」。",
    "zh": "使用{}或者{}。",
    "ko": "여기서 {}를 {}",
}


@pytest.mark.parametrize("language", FRAMES)
@pytest.mark.parametrize("span", SPANS)
def test_a_span_is_one_protected_token(span, language):
    token = span.replace(" ", "\u00a0")
    assert token in segment(FRAMES[language].format(span, "it"), language)
    assert span_kind(token)


@pytest.mark.parametrize(
    ("line", "language", "tokens"),
    [
        ("It didn’t work.", "en", "It didn 't work ."),
        ('See (foo()), "bar_baz" and f(x)\'s value.', "en", 'See ( foo() ) , " bar_baz " and f(x) \'s value .'),
        ("A built-in read/write mode, e.g. 32-bit.", "en", "A built-in read/write mode , e.g. 32-bit ."),
        ("See FIG. 1, Eq. 2 and No. 3 on Mt. Hiei.", "en", "See FIG. 1 , Eq. 2 and No. 3 on Mt. Hiei ."),
        ("It says no. See the config. Call f(cf. x).", "en", "It says no . See the config . Call f(cf.\u00a0x) ."),
        ("モータ１３とＨ２Ｏ（ﾃﾞｰﾀ）", "ja", "モータ 13 と H2O ( データ )"),
        ("関数foo()では①を返します。", "ja", "関数 foo() で は ① を 返し ます 。"),
        ("使各个电动机13旋转", "zh", "使 各个 电动机 13 旋转"),
    ],
)
def test_tokens(line, language, tokens):
    assert segment(line, language) == tokens.split(" ")


@pytest.mark.parametrize("word", ["the", "built-in", "e.g.", "3rd", "1990s", "NULL", "(", ".", "and/or", "&", "関数"])
def test_prose_is_not_protected(word):
    assert span_kind(word) is None


def test_widths_and_forms():
    assert normalise("Ｈ２Ｏ ｶﾞｽ m² ① ～") == "H2O ガス m² ① ～"
    assert normalise(unicodedata.normalize("NFD", "한글 がé")) == "한글 がé"
    assert normalise(" a\rb\u2028c\x85d\x0ce\tf\0g\u3000h\u00a0i ") == "a b c d e f g h i"


@pytest.mark.parametrize("language", [*FRAMES, "es"])
def test_no_character_is_lost_or_added(language):
    chance = random.Random(7)
    bits = [
        *"()[]{}<>.,;:'\"-/\\|&%$#@_ =+*!?",
        " ",
        " ",
        "a",
        "Bc",
        "12",
        "mm",
        "'s",
        "é",
        "\u01c4",
        "語",
        "한",
        "。",
        "\0",
    ]
    bits += ["..", "DOTMULTI", "\u0301", "😀"]
    for _ in range(1500):
        line = "".join(chance.choices(bits, k=chance.randrange(14)))
        tokens = segment(line, language)
        assert all(token and " " not in token for token in tokens)
        assert "".join(tokens).replace("\u00a0", "") == normalise(line).replace(" ", ""), repr(line)


@pytest.mark.parametrize("unit", ["(", "a(", "1 ", "1.", "a ", ".", "a-", "'", "語", "é_"])
@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_longest_line_keeps_every_character(unit, language):
    line = unit * (99_000 // len(unit))
    assert "".join(segment(line, language)).replace("\u00a0", "") == line.replace(" ", "")


def test_truecasing_follows_use_inside_sentences():
    text = ["The list uses Python .", "Python is in the list", "List the items . The end"]
    lowered = frozenset(learn_lowered(line.split() for line in text))
    cased = [" ".join(truecase(line.split(), lowered)) for line in [*text, "( The Unknown )", "Unknown"]]
    assert cased[:3] == ["the list uses Python .", "Python is in the list", "list the items . the end"]
    assert cased[3:] == ["( the Unknown )", "Unknown"]


@pytest.mark.parametrize(
    "pieces",
    [
        ["It is on .", "Turn it off !", "Is it off ?"],
        ["Call it ( or not . It is up to you ) now ."],
        ["Use the ? sign here ."],
        ["これ は 箱 です 。", "あれ も 箱 です 。"],
        [""],
    ],
)
def test_sentences(pieces):
    assert cut(" ".join(pieces).split()) == [piece.split() for piece in pieces]


def test_a_long_sentence_is_cut_at_its_strongest_marks():
    tokens = (["word"] * 29 + [","] + ["word"] * 29 + [";"]) * 17
    assert [len(piece) for piece in cut(tokens)] == [8 * 60, 8 * 60, 60]
    assert [len(piece) for piece in cut(["word"] * (2 * MAX_PIECE + 50))] == [MAX_PIECE, MAX_PIECE, 50]


def test_other_processes_give_the_same_tokens(monkeypatch):
    lines = ["Call f(a, b) now.", "", "It's 3.5 mm long."] * 5
    monkeypatch.setattr("pipeline.parallel._WORTH_PROCESSES", 1)
    monkeypatch.setattr("pipeline.text.segment._BLOCK", 4)
    monkeypatch.setenv("HYBRIDMT_THREADS", "2")
    assert segment_all(lines, "en", False) == [segment(line, "en") for line in lines]
