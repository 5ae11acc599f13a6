import unicodedata

import pytest

from pipeline.text.segment import segment
from pipeline.translator import Translator

SYSTEMS = ["rbmt", "spe", "preorder-smt", "smt", "selection"]


def report(project, title):
    return next(step for step in project.results()["steps"] if step["step"] == title)


def assert_intact(lines, awkward_lines):
    assert len(lines) == len(awkward_lines)
    assert [(line, span) for line, (_, span) in zip(lines, awkward_lines, strict=True) if line.count(span) != 1] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_awkward_text_comes_through_translate(trained, awkward_lines, system):
    assert_intact(Translator(trained.workdir, system).translate([line for line, _ in awkward_lines]), awkward_lines)


def test_awkward_text_in_every_split(project, awkward_lines):
    source = [line for line, _ in awkward_lines]
    target = [f"まず {span} で\u2028ファイルを開きます。" if span != line else line for line, span in awkward_lines]
    for split in "train", "dev", "test":
        keep = slice(0 if split == "test" else None)
        project.write(f"{split}.en", project.lines(f"{split}.en")[keep] + source)
        project.write(f"{split}.ja", project.lines(f"{split}.ja")[keep] + target)
    project.run()
    for system in SYSTEMS:
        assert_intact(project.lines(f"work/output/{system}.ja"), awkward_lines)
        assert Translator(project.workdir, system).translate(source) == project.lines(f"work/output/{system}.ja")


def test_files_as_windows_and_macs_save_them(trained):
    expected = {system: trained.lines(f"work/output/{system}.ja") for system in SYSTEMS}, trained.results()["systems"]
    for path in [*trained.folder.glob("*.en"), *trained.folder.glob("*.ja"), trained.config]:
        text = unicodedata.normalize("NFD", "\r\n".join(trained.lines(path.name)))
        path.write_bytes(text.encode("utf-8-sig"))
    assert "Segment train" in trained.run()
    assert {system: trained.lines(f"work/output/{system}.ja") for system in SYSTEMS} == expected[0]
    assert trained.results()["systems"] == expected[1]


@pytest.mark.parametrize(("distinct", "copies"), [(20, 1), (3, 40)])
def test_tiny_and_repetitive_corpora(project, distinct, copies):
    for language in "en", "ja":
        project.write(f"train.{language}", project.lines(f"train.{language}")[:distinct] * copies)
        project.write(f"dev.{language}", project.lines(f"dev.{language}")[:distinct])
        project.write(f"test.{language}", project.lines(f"train.{language}")[:distinct])
    project.run()
    assert all(scores["bleu"] > 15 for scores in project.results()["systems"].values())


def test_unusable_pairs_are_dropped_and_failed_parses_counted(project):
    pairs = [("", "空"), ("Blank", " "), ("word " * 121, "語 " * 121), ("One", "語 " * 10), ("b a " * 55, "語 " * 50)]
    for side, language in enumerate(["en", "ja"]):
        project.write(f"train.{language}", [*project.lines(f"train.{language}"), *(pair[side] for pair in pairs)])
    words = (segment(line, "en") for line in project.lines("train.en")[:9])
    leaves = ("".join(f"(W {word.replace('(', '-LRB-').replace(')', '-RRB-')})" for word in line) for line in words)
    project.write("trees", map("(X {})".format, leaves))
    parser = {"name": "brackets", "path": "trees"}  # so every later sentence has no parse
    project.configure(
        cleaning={"max_length": 120}, systems=project.settings["systems"][2:3], backends={"parser": parser}
    )
    project.run()
    assert report(project, "Segment train")["dropped"] == {"empty": 2, "too_long": 1, "length_ratio": 1}
    assert (
        report(project, "Parse train")["failed"]
        == report(project, "Preorder preorder-smt train")["failed_parses"]
        == 121 - 9
    )
    assert (project.entry("Preorder preorder-smt train") / "text.tokens").read_text().endswith("b a " * 54 + "b a\n")


def test_a_long_line_is_translated_in_pieces_and_loses_nothing(trained):
    translator = Translator(trained.workdir, "spe")
    sentences = ["Open the file a_b first.", "The motor 13 does not stop."]
    assert translator.translate([" ".join(sentences)]) == ["".join(translator.translate(sentences))]
    (line,) = translator.translate([", ".join(f"open the file f_{number}_" for number in range(200))])
    assert [line.count(f"f_{number}_") for number in range(200)] == [1] * 200


def test_any_pair_runs_from_the_five_keys_and_names_what_it_left_out(project, capsys):
    project.configure(source="ja", target="en", systems=None, test="train")
    project.run()
    said, results = capsys.readouterr().out, project.results()
    assert list(results["systems"]) == ["preorder-smt", "selection"] and results["systems"]["selection"]["bleu"] > 50
    assert "spe was left out: there is no RBMT engine for ja-en" in said
    lines = project.lines("work/output/preorder-smt.en")
    assert sum(line[0].isupper() for line in lines) > 110 and not any(" ," in line for line in lines)


@pytest.mark.parametrize(
    ("source", "frame", "systems"),
    [("zh", "打开{}。", ["rbmt", "spe", "preorder-smt"]), ("ko", "{}를 엽니다.", ["rbmt", "spe", "smt"])],
)
def test_chinese_and_korean_run_their_own_engines(project, source, frame, systems):
    words = {"zh": ["文件", "窗口", "目录", "壳体"], "ko": ["트리", "모터", "서버", "디렉터리"]}[source]
    for split, times in ("train", 10), ("dev", 1), ("test", 1):
        project.write(f"{split}.{source}", [frame.format(word) for word in words] * times)
        project.write(f"{split}.ja", [f"{word}を開けます。" for word in ("書類", "窓", "名簿", "容器")] * times)
    project.configure(source=source, systems=None)
    project.run()
    assert list(project.results()["systems"]) == [*systems, "selection"]
    assert project.results()["left_out"] == (
        {"preorder-smt": "there are no reorder rules for ko-ja"} if source == "ko" else {}
    )
    assert project.lines("work/output/spe.ja") == project.lines("test.ja")
    assert Translator(project.workdir).translate(project.lines(f"test.{source}")) == project.lines(
        "work/output/selection.ja"
    )


def test_more_text_and_other_encodings(trained):
    (trained.folder / "more.ja").write_bytes("これは別の文です。\n".encode("cp932") * 7)
    trained.configure(monolingual={"path": "more", "encoding": "cp932", "first": 5})
    made = trained.run()
    assert report(trained, "TrainLM")["sentences"] == 120 + 5 and "Train smt" not in made
