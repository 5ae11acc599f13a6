import gzip
import subprocess
import sys

import pytest

from pipeline.errors import InputError
from pipeline.rbmt.dictionary_files import Entry, read_dictionary, write_dictionary

ENTRIES = [Entry("heat sink", "ヒートシンク", "noun"), Entry("no", "否"), Entry("run", "走る", "verb")]
CLEAN = "heat sink\tヒートシンク\tnoun\nno\t否\nrun\t走る\tverb\n"
COMMAS = CLEAN.replace("\t", ",")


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
        ("a.xlsx", "", "save it as CSV"),
    ],
)
def test_refusals_name_file_line_and_cause(tmp_path, name, text, message):
    (tmp_path / name).write_bytes(text.encode())
    with pytest.raises(InputError, match=message):
        read_dictionary(tmp_path / name)


def test_reading_imports_nothing_heavy(pytestconfig):
    code = "import sys, pipeline.rbmt.dictionary_files; assert not {'numpy', 'numba', 'MeCab'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=pytestconfig.rootpath)
