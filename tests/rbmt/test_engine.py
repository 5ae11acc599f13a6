import random
from pathlib import Path

import numpy as np
import pytest
from nltk import Tree

from pipeline.arrays import Rows, offsets_of
from pipeline.dictionary.compiled import TRIE_FILE, compile_dictionary, open_compiled
from pipeline.dictionary.entry import Entry
from pipeline.dictionary.files import DictionaryFile, read_dictionary
from pipeline.errors import InputError
from pipeline.preorder.rules import load_rules
from pipeline.rbmt.build import build_engine
from pipeline.rbmt.engine import Engine
from pipeline.rbmt.terms import Corpus
from pipeline.syntax.forest import from_trees
from pipeline.text.segment import segment

ROOT = Path(__file__).parents[2]
SHIPPED = [ROOT / "dictionaries/en-ja"]
IT, FILE, USER = "(NP (PRP it))", "(NP (DT the) (NN file))", "(NP (DT the) (NN user))"
SENTENCES = {
    f"(S {USER} (VP (VBZ opens) {FILE}) (. .))": "ユーザはファイルを開きます。",
    f"(S (NP (NNS children)) (VP (VBD wrote) {FILE}) (. .))": "子はファイルを書き込みました。",
    f"(S {FILE} (VP (VBD was) (RB not) (VP (VBN deleted) (PP (IN by) {USER}))) (. .))": (
        "ファイルはユーザによって削除されませんでした。"
    ),
    f"(S (NP (PRP you)) (VP (MD must) (RB not) (VP (VB close) {FILE})) (. .))": "ファイルを閉じてはなりません。",
    f"(S {USER} (VP (VBZ doesn) (RB 't) (VP (VB access) {FILE})) (. .))": "ユーザはファイルにアクセスしません。",
    f"(S {USER} (VP (VBZ has) (VP (VBN deleted) {FILE})) (. .))": "ユーザはファイルを削除しました。",
    f"(S {USER} (VP (VBZ is) (VP (VBG copying) {FILE})) (. .))": "ユーザはファイルをコピーしています。",
    f"(S {FILE} (VP (MD can) (ADVP (RB also)) (VP (VB be) (VP (VBN deleted)))) (. .))": "ファイルも削除できます。",
    f"(S (VP (VB see) {FILE} (PP (IN for) (NP (NNS details)))) (. .))": "詳細については、ファイルを参照してください。",
    f"(S {IT} (VP (VBZ fails) (SBAR (IN if) (S {FILE} (VP (VBZ is) (ADJP (JJ empty)))))) (. .))": (
        "ファイルが空の場合、失敗します。"
    ),
    f"(S (VP (VB delete) (NP {FILE} (SBAR (WHNP (WDT that)) (S {USER} (VP (VBD created)))))) (. .))": (
        "ユーザが作成したファイルを削除します。"
    ),
    f"(S (VP (VP (VB open) {FILE}) (CC and) (VP (VB return) (NP (PRP$ its) (NN size)))) (. .))": (
        "ファイルを開き、そのサイズを返します。"
    ),
    f"(S (NP (DT this)) (VP (VBZ is) (NP (NP (DT the) (NN name)) (PP (IN of) {FILE}))) (. .))": (
        "これはファイルの名前です。"
    ),
    "(S (NP (EX there)) (VP (VBP are) (NP (DT no) (NNS errors))) (. .))": "エラーがありません。",
    f"(S {FILE} (VP (VBZ is) (ADJP (JJR bigger))) (. .))": "ファイルはより大きいです。",
    f"(S {IT} (VP (VBD depended) (PP (IN on) (NP (DT the) (NN operating) (NNS systems)))) (. .))": (
        "オペレーティングシステムに依存しました。"
    ),
    "(S (VP (VB turn) (NP (DT the) (NN motor)) (PRT (RP off))) (. .))": "モータをオフにします。",
    f"(S (VP (VB compare) {FILE} (PP (IN with) (NP (DT the) (NN copy)))) (. .))": "ファイルをコピーと比較します。",
    f"(S (VP (VB use) (NP (DT the) (NN list)) (PP (RB instead) (IN of) {FILE})) (. .))": (
        "ファイルの代わりにリストを使用します。"
    ),
    f"(S (VP (VB note) (SBAR (IN that) (S {FILE} (VP (VBZ is) (ADJP (JJ valid)))))) (. .))": (
        "ファイルが有効であることに注意してください。"
    ),
}


@pytest.fixture(scope="module")
def rules():
    return load_rules([ROOT / "rules/en-ja"], "transfer")


@pytest.fixture(scope="module")
def engine(tmp_path_factory, rules):
    return built(tmp_path_factory.mktemp("engine"), rules)


def built(folder, rules, user=(), corpus=None):
    folder.mkdir(exist_ok=True)
    for path in user:
        compile_dictionary(DictionaryFile(path), ("en", "ja"), folder / TRIE_FILE)
    dictionaries = open_compiled([(folder, 0) for _ in user])
    build_engine(folder, ("en", "ja"), rules, SHIPPED, dictionaries, corpus)
    return Engine(folder, dictionaries)


def parsed(texts):
    trees = [Tree.fromstring(text) for text in texts]
    return [tree.leaves() for tree in trees], from_trees([[(0.0, tree)] for tree in trees])


def translated(engine, *texts):
    return ["".join(tokens) for tokens in engine.translate(*parsed(texts))]


@pytest.mark.parametrize(("tree", "japanese"), SENTENCES.items())
def test_sentences(engine, tree, japanese):
    assert engine.translate(*parsed([tree])) == [segment(japanese, "ja")]


def test_the_batch_changes_nothing(engine):
    assert translated(engine, *SENTENCES) == list(SENTENCES.values())


@pytest.mark.parametrize("token", ["|||", "<s>", "[X]", "<past>", "<none>", "os.path", "3.5\u00a0mm", "zyx", "qxq"])
def test_protected_and_unknown_tokens_come_through_once_under_any_tag(engine, token):
    chance = random.Random(token)
    trees = [Tree.fromstring(text) for text in SENTENCES]
    for tree in trees:
        tree[chance.choice(tree.treepositions("leaves")[:-1])] = token
    outputs = engine.translate([tree.leaves() for tree in trees], from_trees([[(0.0, tree)] for tree in trees]))
    assert [output.count(token) for output in outputs] == [1] * len(trees)


def test_a_failed_parse_goes_word_by_word_and_an_empty_sentence_stays_empty(engine):
    sentences = [[], "the operating systems deleted <past> zyx .".split()]
    outputs = engine.translate(sentences, from_trees([[], []]))
    assert ["".join(tokens) for tokens in outputs] == ["", "オペレーティングシステム削除する<past>zyx。"]
    assert engine.translate([], from_trees([])) == []


def made_up_corpus():
    pairs = [
        ("(S (VP (VBZ frobs) (NP (NNS wugs))))", "ワグ を 混ぜ ます", [(0, 2), (1, 0)], 2),
        ("(S (VP (VB frob) (NP (NN wug) (NN box))))", "ワグ 箱 を 混ぜ て", [(0, 3), (1, 0), (2, 1)], 2),
        ("(NP (NN file))", "書類", [(0, 0)], 6),
        ("(NP (NN turtle))", "turtle", [(0, 0)], 6),
        ("(NP (NN user))", "利用 者", [(0, 0), (0, 1)], 2),  # too rare to replace a shipped entry
        ("(NP (NN blick))", "ブリック", [(0, 0)], 1),
    ]
    trees, targets, links = zip(*(pair[:3] for pair in pairs for _ in range(pair[3])), strict=True)
    sources, forest = parsed(trees)
    rows = Rows(np.array(sum(links, []), np.int16), offsets_of([len(row) for row in links]))
    return Corpus(sources, [target.split() for target in targets], forest, rows)


def test_terms_are_drawn_from_links(tmp_path, rules):
    engine = built(tmp_path, rules, corpus=made_up_corpus())
    assert read_dictionary(tmp_path / "terms.tsv") == [
        Entry("file", "書類", "noun"),
        Entry("frob", "混ぜる", "verb", "ichidan"),
        Entry("turtle", "turtle", "noun"),
        Entry("wug", "ワグ", "noun"),
        Entry("wug box", "ワグ箱", "noun"),
    ]
    assert translated(engine, f"(S {FILE} (VP (VBD was) (VP (VBN frobbed))))") == ["書類は混ぜられました"]


def test_user_entries_win_and_outlive_their_file(tmp_path, rules):
    user = tmp_path / "mine.csv"
    user.write_text("file,台帳\nwug,和具\nopen,開封,verb\nsalute,〜に敬礼する\ntag,<past>\n", encoding="utf-8")
    built(tmp_path / "engine", rules, [user], made_up_corpus())
    user.unlink()
    assert translated(
        Engine(tmp_path / "engine", open_compiled([(tmp_path / "engine", 0)])),
        f"(S (VP (VBD opened) {FILE}))",
        "(S (VP (VBZ salutes) (NP (NN wug) (NNS boxes))))",
        "(NP (NN tag))",
    ) == ["台帳を開封しました", "和具ボックスに敬礼します", "<past>"]


def test_a_pair_without_an_engine_is_refused(tmp_path, rules):
    with pytest.raises(InputError, match="no built-in RBMT engine for en-es"):
        build_engine(tmp_path, ("en", "es"), rules, SHIPPED)
