import gzip
import subprocess
import sys

import pytest
from openpyxl import Workbook

from pipeline.errors import InputError
from pipeline.stages.collect import gather
from pipeline.text.held_out import hold_out

PAIRS = [['"Open," he said.', "「開け」と言った。"], ["# a, b; c", "あ、い"], ["=SUM(1)", "ごうけい"]]


def collected(path, content, languages=("en", "ja"), **settings):
    from pipeline.formats.kinds import kind_of

    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    corpus = {"path": path, "format": kind_of(path), "encoding": "utf-8", "first": None, "weight": 1} | settings
    splits, skipped = gather([corpus], list(languages), [])
    return [list(row) for row in splits["train"]], dict(skipped)


def tu(attributes="", notes="", **sides):
    variants = (f'<tuv xml:lang="{code.replace("_", "-")}"><seg>{text}</seg></tuv>' for code, text in sides.items())
    return f"<tu {attributes}>{notes}{''.join(variants)}</tu>\n"


def tmx(*units, encoding="UTF-8"):
    start = f'<?xml version="1.0" encoding="{encoding}"?>\n<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n<tmx version="1.4">'
    return f'{start}<header srclang="en-US"/><body>{"".join(units)}</body></tmx>'.encode(encoding)


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "Shift_JIS"])
def test_tmx_as_tools_write_it(tmp_path, encoding):
    content = tmx(
        tu('changedate="20240101T000000Z"', ja_JP="新しい", de="neu", EN_US="New\n  one"),
        tu('creationdate="20200101T000000Z"', EN_US="New one", ja_JP="古い"),
        tu(
            en='Press <bpt i="1">&lt;b></bpt>it<ept i="1">&lt;/b></ept> <ph x="5">a</ph> <ph x="6"/>',
            ja='<ph x="6"/><hi>それ</hi><ph x="5"/>',
        ),
        tu(en="Alone", de="allein"),
        tu(en="Blank", ja=" "),
        tu('creationid="MT!"', en="By machine", ja="機械"),
        tu('creationid="MT!" changeid="tanaka"', en="Edited", ja="編集"),
        tu(notes='<prop type="x-ConfirmationLevel">Draft</prop>', en="Draft", ja="下書き"),
        encoding=encoding,
    )
    rows = [["New one", "新しい"], ["Press it {1} {2}", "{2}それ{1}"], ["Edited", "編集"]]
    skipped = {"replaced": 1, "lacking_a_side": 2, "machine_filled": 1, "fuzzy": 1}
    assert collected(tmp_path / "a.tmx", content) == (rows, skipped)
    assert collected(tmp_path / "a.TMX.gz", gzip.compress(content), ("de", "ja_JP"))[0] == [["neu", "新しい"]]


def test_regions_are_told_apart(tmp_path):
    content = tmx(tu(en_US="color", en_GB="colour", zh_CN="颜色"), tu(en_US="red", zh_TW="紅"))
    assert collected(tmp_path / "a.tmx", content, ("en-US", "en-GB"))[0] == [["color", "colour"]]
    assert collected(tmp_path / "a.tmx", content, ("en_US", "zh-TW"))[0] == [["red", "紅"]]
    for languages, message in (("en", "zh-CN"), "en could be en-US or en-GB"), (("en-US", "zh"), "zh-TW or zh-CN"):
        with pytest.raises(InputError, match=message):
            collected(tmp_path / "a.tmx", content, languages)
    with pytest.raises(InputError, match="no usable translation from fr to ja; its languages are en-US, en-GB"):
        collected(tmp_path / "a.tmx", content, ("fr", "ja"))


def test_tmx_is_streamed(tmp_path):
    (tmp_path / "a.tmx").write_bytes(tmx(tu(en="word " * 400, ja="語" * 400) * 10_000))
    script = (
        "import pathlib, psutil; from pipeline.formats.units import read_units;"
        "units = enumerate(read_units(pathlib.Path('a.tmx'), ['en', 'ja']));"
        "print(*(psutil.Process().memory_info().rss for number, _ in units if number in (0, 9999)))"
    )
    first, last = map(int, subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).split())
    assert last - first < (tmp_path / "a.tmx").stat().st_size / 10


def test_entities_that_expand_are_refused(tmp_path):
    entities = '<!ENTITY a0 "aaaaaaaaaa">' + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
    with pytest.raises(InputError, match="not valid XML"):
        collected(tmp_path / "a.tmx", f"<!DOCTYPE tmx [{entities}]><tmx><body>{tu(en='&a9;', ja='あ')}</body></tmx>")


def test_xliff_and_po_in_either_direction(tmp_path):
    targets = ['state="final">良', 'state="needs-review-translation">仮', 'state-qualifier="mt-suggestion">機']
    old = "".join(
        f"<trans-unit><source>s{n}</source><target {own}</target></trans-unit>" for n, own in enumerate(targets)
    )
    old = (
        f'<xliff version="1.2"><file source-language="en-US" target-language="ja-JP"><body>{old}</body></file></xliff>'
    )
    assert collected(tmp_path / "a.xlf", old, ("ja", "en")) == ([["良", "s0"]], {"fuzzy": 1, "machine_filled": 1})
    segments = "<segment><source>a</source><target>あ</target></segment><segment><source>b</source></segment>"
    new = f'<xliff version="2.1" srcLang="en" trgLang="ja"><file><unit>{segments}</unit></file></xliff>'
    assert collected(tmp_path / "a.xliff", new) == ([["a", "あ"]], {"lacking_a_side": 1})
    po = 'msgid ""\nmsgstr "Language: ja_JP\\n"\n\nmsgid "_Open\\n"\nmsgstr "開く(_O)\\n"\n\n'
    po += '#, fuzzy\nmsgid "b"\nmsgstr "い"\n\n'
    po += 'msgid "one"\nmsgid_plural "%d files"\nmsgstr[0] "%d 個"\n\n#~ msgid "c"\n#~ msgstr "う"\n'
    assert collected(tmp_path / "a.po", po) == ([["Open", "開く"], ["%d files", "%d 個"]], {"fuzzy": 1})
    assert collected(tmp_path / "a.po", po, ("ja", "en"))[0][0] == ["開く", "Open"]


def quoted(rows, delimiter):
    return "".join(delimiter.join('"' + cell.replace('"', '""') + '"' for cell in row) + "\r\n" for row in rows)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "".join("\t".join(row) + "\n" for row in PAIRS)),
        ("a.tsv", "".join("\t".join(row[::-1]) + "\n\n" for row in PAIRS)),
        ("a.tsv", quoted([["source", "target"], *PAIRS], "\t")),
        (
            "a.csv",
            "\ufeffOur memory\n" + quoted([["id", "ja_JP", "en-US"], *(["1", *row[::-1]] for row in PAIRS)], ";"),
        ),
        ("a.csv", quoted(PAIRS, ",")),
    ],
)
def test_tables(tmp_path, name, content):
    assert collected(tmp_path / name, content) == (PAIRS, {})


def test_a_workbook_with_a_weight(tmp_path):
    book = Workbook()
    for row in [["English", "Japanese"], *PAIRS[:2], ["Alone"]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    rows = [PAIRS[0], PAIRS[0], PAIRS[1], PAIRS[1]]
    assert collected(tmp_path / "a.xlsx", None, weight=2) == (rows, {"lacking_a_side": 1})


def test_aspec(tmp_path):
    lines = (
        "0.9 ||| A-01 ||| 0 ||| 一です。 ||| It is one.\nB-02 ||| 3 ||| 二 a|b。 ||| Two.\nC-03 ||| 三。 ||| Three.\n"
    )
    assert collected(tmp_path / "t.txt", lines, format="aspec", first=2)[0] == [
        ["It is one.", "一です。"],
        ["Two.", "二 a|b。"],
    ]
    assert collected(tmp_path / "t.txt", lines, ("ja", "en"), format="aspec")[0][2] == ["三。", "Three."]
    with pytest.raises(InputError, match="t.txt:4: a line of ASPEC has 3 to 5 fields"):
        collected(tmp_path / "t.txt", lines + "四 ||| four\n", format="aspec")


def test_held_out_sets_last_as_the_corpus_grows_and_leak_nothing(monkeypatch):
    rows = [(f"Line {number}", f"行{number}") for number in range(3000)]
    small = hold_out(rows[:1000], ["dev", "test"])
    leaks = [(small["test"][0][0].upper(), "別"), ("Other", small["dev"][0][1])]
    large = hold_out([*leaks, *rows[::-1]], ["dev", "test"])
    for split in "dev", "test":
        assert 25 < len(small[split]) < 55 and set(small[split]) == set(large[split]) & set(rows[:1000])
    assert sorted(large["train"] + large["dev"] + large["test"]) == sorted(rows)
    monkeypatch.setattr("pipeline.text.held_out.MOST", 20)
    assert hold_out(rows, ["test"])["test"] == small["test"][:20]
    assert list(map(len, hold_out(rows[:3], ["dev", "test"]).values())) == [1, 1, 1]
