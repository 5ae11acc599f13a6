import gzip
import subprocess
import sys

import openpyxl
import pytest

from pipeline.dictionary.entry import Entry
from pipeline.dictionary.files import DictionaryFile, located_entries, read_dictionary, write_dictionary
from pipeline.errors import InputError

ENTRIES = [Entry("heat sink", "ヒートシンク", "noun"), Entry("no", "否"), Entry("run", "走る", "verb")]
CLEAN = "heat sink\tヒートシンク\tnoun\nno\t否\nrun\t走る\tverb\n"
COMMAS = CLEAN.replace("\t", ",")
TBX_2008 = """<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd"><martif><text><body>
<termEntry><langSet xml:lang="ja-JP">
  <tig><term>放熱器</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
  <tig><term>ヒート<hi>シンク</hi></term></tig></langSet>
  <langSet xml:lang="en-US"><tig><term>heat sink</term><termNote type="partOfSpeech">noun</termNote></tig></langSet>
</termEntry>
<termEntry><langSet xml:lang="en"><ntig><termGrp><term>no</term></termGrp></ntig></langSet>
  <langSet xml:lang="ja-JP"><tig><term>いいえ</term></tig>
  <tig><term>否</term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></tig></langSet>
</termEntry>
<termEntry><langSet xml:lang="en"><tig><term>alone</term></tig></langSet></termEntry>
<termEntry><langSet xml:lang="en"><tig><term>run</term></tig></langSet>
  <langSet xml:lang="ja-JP"><tig><term>走る</term><termNote type="partOfSpeech">verb</termNote></tig></langSet>
</termEntry>
</body></text></martif>"""
TBX_2019 = (
    TBX_2008.replace("<martif>", '<tbx xmlns="urn:iso:std:iso:30042:ed-2">')
    .replace("</martif>", "</tbx>")
    .replace("termEntry", "conceptEntry")
    .replace("langSet", "langSec")
    .replace("<tig>", "<termSec>")
    .replace("</tig>", "</termSec>")
)
ENTITIES = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
LAUGHS = f'<!DOCTYPE a [<!ENTITY e0 "ha">{ENTITIES}]><a>&e9;</a>'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", CLEAN),
        ("a.tsv", "\ufeff" + CLEAN.replace("\n", "\r\n").rstrip()),
        ("a.tsv", '# a "comment, with; marks\n' + CLEAN),
        ("a.csv", COMMAS),
        ("a.csv", COMMAS.replace("\n", "\r")),
        ("a.csv", CLEAN.replace("\t", ";")),
        ("a.csv", "Our terms,,\n,,\n" + COMMAS + ",,\n"),
        ("a.csv", "Terms, 2024\n\nSource,Target,Part of Speech\n" + COMMAS),
        ("a.csv", 'note,品詞,訳語,原語\n"two\nlines",名詞,ヒートシンク, heat  sink\n,,否,no\n,V,走る,run\n'),
        ("a.csv", "Japanese,English,POS\nヒートシンク,heat sink,n\n否,no,\n走る,run,v\n"),
        ("a.csv", "ヒートシンク,heat sink,n\n否,no\n走る,run,v\n"),
        ("a.csv", "ja-JP,en_US,POS\nヒートシンク,heat sink,n\n否,no,\n走る,run,v\n"),
        ("a.tbx", TBX_2008),
        ("a.tbx", TBX_2019),
        ("a.utx", "#UTX-S 1.00; en-US/ja-JP; 2020-01-01\n#src\ttgt\tsrc:pos\n" + CLEAN),
        (
            "a.txt",
            "#UTX 1.20; lang: ja/en\n# a note\n#term:ja\tterm:en\tpos:en\tterm status:ja\n"
            "ヒートシンク\theat sink\tnoun\tapproved\n放熱器\theat sink\tnoun\tforbidden\n否\tno\n走る\trun\tverb\n",
        ),
        ("a.yaml", "heat sink: {target: ヒートシンク, pos: noun}\nno: 否\nrun: [{target: 走る, pos: verb}]\n"),
        ("a.yaml", "- [heat sink, ヒートシンク, noun]\n- {source: no, target: 否}\n- [run, 走る, verb]\n"),
    ],
)
def test_saved_forms_give_the_same_entries(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_dictionary(tmp_path / name, languages=("en", "ja")) == ENTRIES


def test_compressed_in_a_named_encoding(tmp_path):
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(COMMAS.encode("cp932")))
    assert read_dictionary(tmp_path / "a.csv.gz", "cp932") == ENTRIES
    with pytest.raises(InputError, match="a.csv.gz:1: not UTF-8"):
        read_dictionary(tmp_path / "a.csv.gz")


def test_a_workbook_gives_the_same_entries(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for name, rows in (
        ("nouns", [["Our terms"], [], [None, "English", "Japanese", "POS"], [None, *ENTRIES[0][:3]]]),
        (
            "others",
            [entry[:3] for entry in ENTRIES[1:]] + [[404, "未検出"], [True, "真"]],
        ),
    ):
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "a.xlsx.gz").write_bytes(gzip.compress((tmp_path / "a.xlsx").read_bytes()))
    places, entries = zip(*located_entries(DictionaryFile(tmp_path / "a.xlsx.gz"), ("en", "ja")), strict=True)
    assert list(entries) == [*ENTRIES, Entry("404", "未検出"), Entry("true", "真")]
    assert places[:2] == ("nouns:4", "others:1")


def test_edict_is_read_in_both_directions(tmp_path):
    lines = [
        "疾走 [しっそう] /(n,vs) (1) sprint/run (fast)/",
        "走る;奔る(oK) [はしる] /(v5r,vi) to run/(P)/EntL1402540X/",
    ]
    (tmp_path / "edict2").write_text(
        "\n".join([*lines, "静か /(adj-na) quiet/", "ねえ /(int) hey/"]), encoding="euc-jp"
    )
    expected = [
        ("run", "疾走", "noun"),
        ("sprint", "疾走", "noun"),
        ("quiet", "静かな", "adjective"),
        ("run", "走る", "verb"),
    ]
    assert read_dictionary(tmp_path / "edict2", "euc-jp") == [Entry(*entry, priority=-1) for entry in expected]
    assert read_dictionary(tmp_path / "edict2", "euc-jp", ("ja", "en"))[-1] == Entry("走る", "run", "verb", priority=-1)


def test_senses_lose_their_usage_notes(tmp_path):
    (tmp_path / "a.tsv").write_text("hue,tint\t〈C〉『色』,色調 / 《古》(…を)染める / =dye\n" * 6, encoding="utf-8")
    expected = [("hue", "染める"), ("tint", "染める"), ("hue", "色"), ("tint", "色")]
    assert [entry[:2] for entry in read_dictionary(tmp_path / "a.tsv")] == expected * 6


def test_characters_alone_do_not_show_a_direction(tmp_path):
    (tmp_path / "a.tsv").write_text("関数\t函数\n", encoding="utf-8")
    ((_, entry),) = located_entries(DictionaryFile(tmp_path / "a.tsv", reverse=True), ("zh", "ja"))
    assert entry == Entry("函数", "関数")


def test_written_entries_read_back(tmp_path):
    entries = [*ENTRIES, Entry('"a" b', "甲,乙;丙"), Entry("# of", "数"), Entry("cut", "切る", "verb", "godan")]
    write_dictionary(tmp_path / "a.tsv", entries)
    assert read_dictionary(tmp_path / "a.tsv") == entries


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tsv", CLEAN + "\nlonely\n", "a.tsv:5: 'lonely' has no target"),
        ("a.tsv", "a b\nc d\n", "a.tsv:1: 'a b' has no target"),
        ("a.tsv", "run\t走る\tvreb\n", "a.tsv:1: unknown part of speech 'vreb'; did you mean 'verb'"),
        ("a.tsv", "run\t走る\tverb\tsuru\n", "a.tsv:1: '走る' is not the dictionary form"),
        ("a.csv", 'a,甲\n"b,乙\nc,丙\n', "a.csv:2: unexpected end of data"),
        ("a.csv", "a,b;甲\n", "a.csv:1: both commas and semicolons"),
        ("a.csv", "source,target\na,b,甲\n", "a.csv:2: more cells than the header"),
        ("a.yaml", "- {source: a, targt: 甲}\n", "a.yaml:1: unknown key 'targt'; did you mean 'target'"),
        ("a.yaml", "a: 甲\nb:\n", "a.yaml:2: 'b' has no target"),
        ("a.csv", "target,pos\n甲,noun\n", "a.csv:1: the header must name both"),
        ("a.xls", "", "save it as xlsx"),
        ("a.xlsx", "a,b", "a.xlsx: is not an xlsx workbook"),
        ("a.csv", "source,target,priority\na,甲,high\n", "a.csv:2: the priority 'high' is not a whole number"),
        ("a.tbx", "<martif>\n<text></martif>", "a.tbx:2: not valid XML"),
        ("a.tbx", TBX_2008.replace("ja-JP", "de"), "no concept has terms in both en and ja"),
        ("a.tbx", LAUGHS, "not valid XML"),
        ("a.utx", "#UTX 1.20; lang: en/de\n#src:en\ttgt:de\n", "a.utx:2: no column holds terms in 'ja'"),
        ("a.txt", "猫 [ねこ] /(n) cat/\n犬 /(n) dog/\n鳥 bird\n", "a.txt:3: '鳥 bird' has no"),
    ],
)
def test_refusals_name_file_line_and_cause(tmp_path, name, text, message):
    (tmp_path / name).write_bytes(text.encode())
    with pytest.raises(InputError, match=message):
        read_dictionary(tmp_path / name)


def test_reading_imports_nothing_heavy(pytestconfig):
    code = "import sys, pipeline.dictionary.files; assert not {'numpy', 'numba', 'MeCab'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=pytestconfig.rootpath)
