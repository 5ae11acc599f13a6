import random
import re

import polib
import pytest
from lxml import etree

from pipeline.errors import InputError
from pipeline.formats.content import as_typed, codes_in, parse_text
from pipeline.formats.segments import Job, translate_jobs

HEADER = 'msgid ""\nmsgstr ""\n"Language: ja\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n\n'


def unit(source, target):
    return f'<tu><tuv xml:lang="en-US"><seg>{source}</seg></tuv><tuv xml:lang="ja"><seg>{target}</seg></tuv></tu>'


@pytest.mark.parametrize(
    ("flag", "source", "expected"),
    [
        ("c-format", "copy %s to %d", "%2$d へ %1$s 複製"),
        ("c-format", "copy %s to %s", "%2$s へ %1$s 複製"),
        ("c-format", "copy %1$s to %2$s 5%%", "5%% %2$s へ %1$s 複製"),
        ("c-format", "copy %*d to %s", "%*d 複製 %s へ"),
        ("c-format", "open % d file", "ファイル % d 開く"),
        ("", "open 5% done", "done 5% 開く"),
        ("python-format", "copy %s to %s", "%s 複製 %s へ"),
        ("python-format", "copy %(a)s to %(b)s", "%(b)s へ %(a)s 複製"),
        ("python-brace-format", "copy {} to {}", "{} 複製 {} へ"),
        ("python-brace-format", "copy {1} to {a!r: >9} {1}", "{1} {a!r: >9} へ {1} 複製"),
        ("", "\n  open file\n\tsave  file\n", "\n  ファイル 開く\n\t保存  ファイル\n"),
        ("", 'click <a href="a b">open file</a>', '<a href="a b">ファイル 開く</a> 押す'),
        ("", "<b>big</b> deal file", "ファイル deal <b>big</b>"),
        ("", "open <b>file</b> to file", "ファイル へ <b>ファイル</b> 開く"),
        ("", "<p>open file</p><p><i>save <b>%s</b></i></p>", "<p>ファイル 開く</p><p><i><b>%s</b> 保存</i></p>"),
        ("", "open <file> <code>a to b</code>", "<code>a to b</code> <file> 開く"),
        ("", "_Open file:", "file: 開く(_O)"),
        ("", "Sa&ve", "保存(&V)"),
        ("", "R&D _private", "_private R&D"),
        ("", '"quoted" \\ file', 'ファイル \\ "quoted"'),
    ],
)
def test_a_po_entry_keeps_its_placeholders_and_layout(fill, flag, source, expected):
    text = HEADER + (f"#, {flag}\n" if flag else "") + f'msgid "{polib.escape(source)}"\nmsgstr ""\n'
    (entry,) = polib.pofile(fill("a.po", text))
    assert (entry.msgid, entry.msgstr, entry.flags) == (source, expected, ["fuzzy", *filter(None, [flag])])


KEPT = """# A translator's note
#: a.c:1
msgctxt "menu"
msgid "open"
msgstr ""
"そのまま"

#, fuzzy
#| msgid "old"
msgid "save"
msgstr "仮"

#~ msgid "gone"
#~ msgstr ""

"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_nothing_else_in_a_po_file_changes(fill, line_end):
    entry = '#. hint\n{}#| msgid "files"\nmsgid ""\n"open "\n"file"\nmsgstr "{}"\n'
    given, expected = (HEADER + KEPT + entry.format(*parts) for parts in (("", ""), ("#, fuzzy\n", "ファイル 開く")))
    filled = fill("a.po", given.replace("\n", line_end))
    assert filled == expected.replace("\n", line_end) == fill("b.po", filled)


def test_a_template_gets_its_header_and_plural_forms(fill):
    header = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset={}\\n"\n"Plural-Forms: nplurals={};\\n"\n\n'
    entry = 'msgid "caf\xe9 file"\nmsgid_plural "%d files"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    filled = polib.pofile(fill("a.pot", header.format("CHARSET", "INTEGER") + entry))
    assert filled[0].msgstr_plural == {0: "ファイル群 %d"} and filled.metadata["Language"] == "ja"
    assert filled.metadata["Plural-Forms"] == "nplurals=1; plural=0;"
    filled = polib.pofile(
        fill("a.po", (header.format("ISO-8859-1", 3) + entry).encode("latin-1"), languages=("en", "cs"))
    )
    assert list(filled[0].msgstr_plural.values()) == ["ファイル café", *["ファイル群 %d"] * 2]
    assert polib.pofile(fill("a.po", 'msgid "open"\nmsgstr ""')).metadata["Content-Type"].endswith("UTF-8")


def old_xliff(body, attributes='source-language="en-US"'):
    space = 'xmlns="urn:oasis:names:tc:xliff:document:1.2"'
    return f'<xliff {space} version="1.2"><file {attributes}><body>{body}</body></file></xliff>'


def targets(text):
    return re.findall("<target[^>]*>(.*?)</target>", text, re.DOTALL)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('click <g id="1" ctype="bold">open file</g>', '<g id="1" ctype="bold">ファイル 開く</g> 押す'),
        ('copy <x id="1"/>to<ph id="2">&lt;br&gt;</ph>', '<ph id="2">&lt;br&gt;</ph> へ <x id="1"/> 複製'),
        ('open <bpt id="1">[</bpt>file<ept id="1">]</ept>', '<bpt id="1">[</bpt>ファイル<ept id="1">]</ept> 開く'),
        ('open <mrk mtype="protected">to file</mrk>', '<mrk mtype="protected">to file</mrk> 開く'),
        ("open\n   file &amp; &lt;b&gt;save&lt;/b&gt;", "&lt;b&gt;保存&lt;/b&gt; &amp; ファイル 開く"),
        ("copy %s to %s", "%s 複製 %s へ"),
    ],
)
def test_xliff_keeps_its_inline_elements(fill, source, expected):
    filled = fill("a.xlf", old_xliff(f'<trans-unit id="1"><source>{source}</source><note>n</note></trans-unit>'))
    assert targets(filled) == [expected] and f"<source>{source}</source><target " in filled
    assert (
        'state="needs-review-translation" state-qualifier="mt-suggestion"' in filled
        and 'target-language="ja"' in filled
    )


def test_only_what_xliff_lacks_is_filled(fill):
    units = [
        '<source>open</source><target state="needs-review-translation">仮</target>',
        '<source>open</source><target state="final">open</target>',
        '<source>open</source><target state="new">open</target>',
        "<source>save</source><target/><alt-trans><target>other</target></alt-trans>",
        '<source>a</source><seg-source><mrk mtype="seg" mid="1">open.</mrk> '
        '<mrk mtype="seg" mid="2">save.</mrk></seg-source>',
    ]
    body = "".join(f'<trans-unit id="{number}">{own}</trans-unit>' for number, own in enumerate(units))
    body += '<!-- c --><group translate="no"><trans-unit id="9"><source>open</source></trans-unit></group>'
    filled = fill("a.xlf", old_xliff(body).encode("utf-16"))
    segments = '<mrk mtype="seg" mid="1">開く</mrk> <mrk mtype="seg" mid="2">保存</mrk>'
    assert targets(filled) == ["仮", "open", "開く", "保存", "other", segments] and "<!-- c -->" in filled
    assert fill("b.xlf", filled) == filled


def test_xliff_2(fill):
    source = 'open <pc id="1">file</pc> <sc id="2"/>to <ph id="3"/><ec startRef="2"/>'
    given = (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en"><file id="f"><unit id="u">'
        f"<segment><source>{source}</source></segment><ignorable><source> </source></ignorable></unit></file></xliff>"
    )
    filled = fill("a.xliff", given)
    assert targets(filled) == ['<sc id="2"/><ph id="3"/> へ<ec startRef="2"/> <pc id="1">ファイル</pc> 開く']
    assert '<segment state="initial" subState="hybridmt:needs-review">' in filled
    assert etree.fromstring(filled.encode()).get("trgLang") == "ja"


def test_an_exact_match_wins_and_takes_the_files_own_tags(fill):
    bold = '<bpt i="1">b</bpt>{}<ept i="1">/b</ept>'
    memory = unit(f"copy <ph x='1'/> to {bold.format('file')}", f"{bold.format('書類')}に<ph x='1'/>を写す")
    memory += unit("open %s", "%sを開け") + unit("save %s", "保存せよ")
    sources = ['copy <x id="7"/> to <bx id="8"/>file<ex id="8"/>', " open %s", "save %s", "Open %s"]
    filled = fill(
        "a.xlf", old_xliff("".join(f"<trans-unit><source>{one}</source></trans-unit>" for one in sources)), memory
    )
    assert targets(filled) == ['<bx id="8"/>書類<ex id="8"/>に<x id="7"/>を写す', " %sを開け", "%s 保存", "%s 開く"]
    assert filled.count("leveraged-tm") == 2


BOMB = (
    '<!DOCTYPE x [<!ENTITY a0 "aaaaaaaaaa">'
    + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
    + "]>"
)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.po", HEADER.replace("ja", "de") + 'msgid "a"\nmsgstr ""\n', "its target language is de, not ja"),
        ("a.po", HEADER + 'msgid "a"\nmsgstr ""\nrubbish\n', "line 8"),
        ("a.po", HEADER.encode() + b'msgid "\xff"\nmsgstr ""\n', "not UTF-8"),
        ("a.xlf", old_xliff("", 'source-language="fr"'), "its source language is fr, not en"),
        ("a.po", HEADER.replace("UTF-8", "CP1251") + 'msgid "é"\nmsgstr ""\n', "says CP1251, but it is UTF-8"),
        ("a.xlf", "<html/>", "not XLIFF"),
        ("a.xlf", old_xliff("\n<trans-unit>"), "a.xlf:2: not valid XML"),
        ("a.xlf", BOMB + old_xliff("&a9;"), "not valid XML"),
        ("a.xlf", '<!DOCTYPE x [<!ENTITY a SYSTEM "memory.tmx">]>' + old_xliff("&a;"), "not valid XML"),
    ],
)
def test_refusals(fill, tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        fill(name, content)
    assert not list(tmp_path.glob("*filled*"))


@pytest.mark.parametrize("seed", range(4))
def test_any_markup_comes_through_once_and_well_nested_whatever_the_engine_does(seed):
    chance = random.Random(seed)
    pieces = ["a", "b", " ", " ", "<b>", "</b>", "<i>", "</i>", "<br/>", "%s", "%d", "{1}", "{2}", "{x}", "\n", "&amp;"]
    texts = ["".join(chance.choices(pieces, k=chance.randint(0, 14))) for _ in range(300)]

    def careless(lines):
        return [" ".join(chance.choices(line.split(), k=len(line.split()))) for line in lines]

    for text, result in zip(
        texts, translate_jobs(careless, None, [Job(parse_text(text), True) for text in texts]), strict=True
    ):
        before, after = (codes_in(parse_text(own)) for own in (text, as_typed(result.content)))
        assert sorted(code.value for code in before) == sorted(code.value for code in after)
        assert [code.value for code in before if code.is_positional] == [
            code.value for code in after if code.is_positional
        ]
        assert text.count("\n") == as_typed(result.content).count("\n")
