"""The systems on the chart decoder, and the LSH model, through the experiment file."""

import shutil

import pytest

from pipeline import InputError, Translator

QUICK = {"beam": 20, "tuning_rounds": 1}
SYSTEMS = ["hiero", "tree-to-string", "multi-target"]


@pytest.fixture(scope="module")
def charted(tmp_path_factory, new_project, awkward_lines):
    """Its second target is the source in capitals, which every rule can have."""
    project = new_project(tmp_path_factory.mktemp("charted"))
    project.write("train.de", [*(line.upper() for line in project.lines("train.en")[:-1]), ""])
    project.write("awkward.en", [line for line, _ in awkward_lines])
    systems = [QUICK | {"name": name} for name in SYSTEMS]
    systems[2] |= {"second": {"target": "de", "monolingual": "train.de"}, "search": "sequential"}
    project.configure(systems=systems, test={"test": "test", "awkward": "awkward"})
    project.run()
    return project


@pytest.mark.parametrize("system", SYSTEMS)
def test_translate_agrees_with_the_run_and_keeps_spans_and_terms(charted, awkward_lines, tmp_path, system):
    assert charted.results()["systems"][system]["bleu"] > 5
    lines = charted.lines(f"work/output/awkward/{system}.ja")
    assert [span for line, (_, span) in zip(lines, awkward_lines, strict=True) if line.count(span) != 1] == []
    translator = Translator(charted.workdir, system)
    assert translator.translate(charted.lines("test.en")) == charted.lines(f"work/output/{system}.ja")
    (line,) = translator.translate([", ".join(f"open the file f_{number}_" for number in range(150))])
    assert [line.count(f"f_{number}_") for number in range(150)] == [1] * 150
    assert " -> " in translator.explain("Open the file.").split("derivation:")[1]
    (tmp_path / "terms.tsv").write_text("file\t書類箱\n", encoding="utf-8")
    assert "書類箱" in Translator(charted.workdir, system, [tmp_path / "terms.tsv"]).translate(["Open the file."])[0]


def test_both_targets_are_written(charted):
    second = charted.lines("work/output/multi-target.de")
    assert Translator(charted.workdir, "multi-target", target="de").translate(charted.lines("test.en")) == second
    assert sum("THE" in line for line in second) > 5 and not any("の" in line for line in second)
    with pytest.raises(InputError, match="hiero does not translate into de"):
        Translator(charted.workdir, "hiero", target="de")


@pytest.mark.parametrize(
    ("system", "message"),
    [
        ("multi-target", "needs its second target"),
        ({"name": "multi-target", "second": "ja"}, "must be a third language"),
        ({"name": "multi-target", "second": "fr"}, "train.fr does not exist"),
        ({"name": "multi-target", "second": "short"}, "train.short has 10"),
        ({"name": "hiero", "distortion_limit": 3}, "`distortion_limit` is a setting of spe, preorder-smt, smt only"),
        ({"name": "tree-to-string", "backends": {"decoder": "moses"}}, "does not run on Moses"),
        ({"name": "tree-to-string", "dependencies": {"name": "spacy", "model": "absent"}}, "spa"),
    ],
)
def test_refused_settings(project, capsys, system, message):
    shutil.copy(project.folder / "test.en", project.folder / "train.short")
    project.configure(systems=[system])
    assert project.run(succeeds=False) == set() and message in capsys.readouterr().err


def test_one_setting_gives_every_decoder_and_selection_the_lsh_model(trained):
    before = trained.results()
    trained.configure(backends={"lm": "lsh"}, systems=[*trained.settings["systems"], QUICK | {"name": "hiero"}])
    assert {"TrainLM", "Tune smt", "Tune selection"} <= trained.run()
    assert (trained.entry("TrainLM") / "lm.bin").read_bytes().startswith(b"hybridmt LSH")
    assert trained.results()["systems"]["spe"]["chrf"] == pytest.approx(before["systems"]["spe"]["chrf"], abs=3)
    assert Translator(trained.workdir).translate(trained.lines("test.en")) == trained.lines("work/output/selection.ja")
    assert "Moses cannot read" in trained.command("hybridmt", "export-moses", "work", "out").stderr
