import pytest

from pipeline.rbmt.conjugation import Predicate, conjugate
from pipeline.rbmt.word_classes import as_predicate

MARKS = ["<polite>", "<not>", "<past>", "<te>", "<conditional>", "<passive>", "<causative>"]
TABLE = """
書く 書きます 書かない 書いた 書いて 書けば 書かれる 書かせる
行く 行きます 行かない 行った 行って 行けば 行かれる 行かせる
防ぐ 防ぎます 防がない 防いだ 防いで 防げば 防がれる 防がせる
返す 返します 返さない 返した 返して 返せば 返される 返させる
持つ 持ちます 持たない 持った 持って 持てば 持たれる 持たせる
死ぬ 死にます 死なない 死んだ 死んで 死ねば 死なれる 死なせる
呼ぶ 呼びます 呼ばない 呼んだ 呼んで 呼べば 呼ばれる 呼ばせる
読む 読みます 読まない 読んだ 読んで 読めば 読まれる 読ませる
使う 使います 使わない 使った 使って 使えば 使われる 使わせる
帰る 帰ります 帰らない 帰った 帰って 帰れば 帰られる 帰らせる
変える 変えます 変えない 変えた 変えて 変えれば 変えられる 変えさせる
見る 見ます 見ない 見た 見て 見れば 見られる 見させる
実行する 実行します 実行しない 実行した 実行して 実行すれば 実行される 実行させる
来る 来ます 来ない 来た 来て 来れば 来られる 来させる
ある あります ない あった あって あれば
"""
ADJECTIVES = """
高い 高いです 高くない 高かった 高くて 高ければ
いい いいです よくない よかった よくて よければ
有効な 有効です 有効ではない 有効であった 有効で 有効であれば
優れた 優れています 優れていない 優れていた 優れていて 優れていれば
"""


@pytest.mark.parametrize(
    ("pos", "row"),
    [(pos, row) for pos, table in [("verb", TABLE), ("adjective", ADJECTIVES)] for row in table.strip().split("\n")],
)
def test_known_forms(pos, row):
    text, *forms = row.split()
    word = Predicate(*as_predicate(text, pos))
    assert [conjugate(word, frozenset({mark})) for mark in MARKS[: len(forms)]] == forms


@pytest.mark.parametrize(
    ("text", "marks", "form"),
    [
        ("書く", "passive not past polite", "書かれませんでした"),
        ("書く", "not past", "書かなかった"),
        ("書く", "causative passive", "書かせられる"),
        ("書く", "must polite", "書かなければなりません"),
        ("書く", "must not polite", "書いてはなりません"),
        ("書く", "should not polite", "書くべきではありません"),
        ("書く", "may not", "書かないことがある"),
        ("書く", "not request", "書かないでください"),
        ("書く", "perfect not polite", "書いていません"),
        ("書く", "not continuative", "書かず"),
        ("使用する", "not continuative", "使用せず"),
        ("書く", "want not", "書きたくない"),
        ("読む", "progressive continuative", "読んでおり"),
        ("使用する", "passive can not polite", "使用できません"),
        ("有効な", "must polite", "有効でなければなりません"),
        ("有効な", "polite plain", "有効である"),
    ],
)
def test_marks_combine(text, marks, form):
    word = Predicate(*as_predicate(text, "verb"))
    assert conjugate(word, frozenset(f"<{mark}>" for mark in marks.split())) == form
