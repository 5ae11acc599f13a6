import re

import pytest

from pipeline.dictionary.entry import Entry
from pipeline.experiment.dictionaries import inflections
from pipeline.glossary.binding import bind, term_accuracy
from pipeline.glossary.forms import replacements
from pipeline.glossary.terms import Glossary
from pipeline.rbmt.conjugation import Predicate, conjugate
from pipeline.translator import Translator


def glossary(*entries, pair=("en", "ja")):
    return Glossary([Entry(*entry) for entry in entries], pair, inflections(pair[0]), False)


def bound(terms, source, table):
    """With a system that knows the lines of the table, in which X stands for a holder."""

    def translate(lines):
        shown = [" ".join(re.sub(r"qzTerm\d+x", "X", line).split()) for line in lines]
        return [
            table[key].replace("X", "".join(re.findall(r"qzTerm\d+x", line)[:1]))
            for key, line in zip(shown, lines, strict=True)
        ]

    (line,) = bind(terms, [source], translate([source]), translate)
    assert term_accuracy(terms, [source], [line])["term_accuracy"] == 100
    return line


def test_matches_are_longest_inflected_and_outside_code():
    terms = glossary(("file", "書類"), ("file system", "書庫"), ("turn off", "切る"), ("US", "米国"), ("C++", "C++"))
    line = "Files on file systems: file_name isn’t  turned off for us in the US, or in C++."
    found = [" ".join(line.split())[start:stop] for start, stop, _ in terms.matches(line)]
    assert found == ["Files", "file systems", "turned off", "US", "C++"]


def test_chinese_terms_match_across_tokens():
    terms = glossary(("套接字", "ソケット"), ("字", "文字"), pair=("zh", "ja"))
    assert [match.term.target for match in terms.matches("套接字和字符串")] == ["ソケット"]


def test_the_usual_translation_gives_way():
    table = {"file": "ファイル。", "Open the files.": "ファイルを開きます。"}
    assert bound(glossary(("file", "書類")), "Open the files.", table) == "書類を開きます。"


def test_a_holder_serves_where_the_usual_translation_is_ambiguous():
    table = {
        "error": "エラー",
        "An error is no fault.": "エラーはエラーではない。",
        "An X is no fault.": "X はエラーではない。",
    }
    assert bound(glossary(("error", "誤り")), "An error is no fault.", table) == "誤りはエラーではない。"


def test_part_of_another_word_is_not_taken_for_the_term():
    table = {"line": "行", "Run the line.": "ラインを実行します。", "Run the X .": "X を実行します。"}
    assert bound(glossary(("line", "系統")), "Run the line.", table) == "系統を実行します。"


def test_a_term_that_is_not_to_be_translated():
    table = {"Windows": "窓", "Use Windows 10.": "10 窓を使う。"}
    assert bound(glossary(("Windows", "Windows")), "Use Windows 10.", table) == "10 Windowsを使う。"


def test_targets_with_spaces_keep_their_plural_and_capital():
    table = {"Datei": "file", "Dateien: Datei im Profil": "Files in the profile"}
    terms = glossary(("Datei", "record"), pair=("de", "en"))
    assert bound(terms, "Dateien: Datei im Profil", table) == "Records in the profile"


VERBS = [
    Predicate("実行する", "suru"),
    Predicate("書き込む", "godan"),
    Predicate("閉じる", "ichidan"),
    Predicate("返す", "godan"),
]
MARKS = [
    "",
    "<polite>",
    "<not>",
    "<past>",
    "<te>",
    "<passive> <polite>",
    "<conditional>",
    "<request>",
    "<causative>",
    "<must>",
]


@pytest.mark.parametrize("new", VERBS)
@pytest.mark.parametrize("old", VERBS)
def test_a_verb_takes_the_form_of_the_one_that_it_replaces(old, new):
    for marks in map(frozenset, map(str.split, MARKS)):
        table = {"run": conjugate(old, frozenset({"<polite>"})), "It runs.": f"それが{conjugate(old, marks)}。"}
        assert bound(glossary(("run", new.text, "verb")), "It runs.", table) == f"それが{conjugate(new, marks)}。"


def test_can_becomes_the_potential_form():
    assert replacements(VERBS[0], VERBS[1])["実行でき"] == "書き込め"


def test_accuracy_counts_each_match():
    terms = glossary(("file", "書類"), ("run", "走る"))
    assert term_accuracy(terms, ["A file ran a file.", "no"], ["書類が走った。", ""]) == pytest.approx(
        {"terms": 3, "term_accuracy": 200 / 3}
    )


def test_every_system_of_a_run_is_bound_and_translate_agrees(trained):
    trained.write("terms.csv", ["file,台帳", "error,瑕疵", "value,値打ち", "return,返納する", "function,働き"])
    trained.configure(glossary="terms.csv", do_not_translate=["list", "module"])
    computed = trained.run()
    assert not [
        title
        for title in computed
        if title.startswith(("Train", "Tune")) and title not in ("Train glossary", "Tune selection")
    ]
    for split in trained.results(), trained.results()["dev"]:
        assert {(scores["terms"] > 1, scores["term_accuracy"]) for scores in split["systems"].values()} == {(True, 100)}
    for system in "spe", "selection":
        assert Translator(trained.workdir, system).translate(trained.lines("test.en")) == trained.lines(
            f"work/output/{system}.ja"
        )


@pytest.mark.parametrize("system", ["rbmt", "spe", "preorder-smt", "smt", "selection"])
def test_a_glossary_needs_no_retraining(trained, system, awkward_lines):
    trained.write("terms.csv", ["file,台帳"])
    lines = [line for line, _ in awkward_lines[:12]]
    outputs = Translator(trained.workdir, system, [trained.folder / "terms.csv"]).translate(lines)
    assert [
        (output.count("台帳"), output.count(span)) for output, (_, span) in zip(outputs, awkward_lines, strict=False)
    ] == [(1, 1)] * 12
