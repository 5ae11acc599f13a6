"""The settings of the phrase-based engine, and models to and from Moses' formats, through the experiment file."""

import gzip
import shutil

import pytest

from pipeline.experiment.plan import Plan
from pipeline.translator import Translator

QUICK = {"name": "smt", "beam": 30, "tuning_rounds": 1}


def weights(project, system="smt"):
    return next(step["weights"] for step in project.results()["steps"] if step["step"] == f"Tune {system}")


def test_further_language_models_are_features(project):
    project.write("more.ja", project.lines("dev.ja"))
    project.configure(
        systems=[QUICK | {"tuning_rounds": 4}], backends={"lm": {"arpa": True, "order": 3, "prune": [0, 0, 1]}}
    )
    project.run()
    alone = project.results()["dev"]["systems"]["smt"]["bleu"]
    shutil.copy(project.entry("TrainLM") / "lm.arpa", project.folder)
    project.configure(language_models={"answers": {"text": "more.ja"}, "ready": {"model": "lm.arpa"}})
    assert "Train smt" not in project.run()
    assert weights(project)["lm:answers"] > weights(project)["lm:ready"]
    assert project.results()["dev"]["systems"]["smt"]["bleu"] > alone + 2
    assert Translator(project.workdir).translate(project.lines("test.en")) == project.lines("work/output/smt.ja")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"backends": {"lm": {"prune": [1, 1]}}}, "from 0 for single words"),
        ({"backends": {"lm": {"prune": [0, 2, 1]}}}, "never falling"),
        ({"language_models": {"news": {"order": 3}}}, "either `text`"),
        ({"language_models": {"news": {"text": "dev"}}, "systems": "rbmt"}, "there is none"),
        ({"systems": [{"name": "smt", "tune_for": "ter"}]}, "ribes"),
    ],
)
def test_refused_settings(project, capsys, settings, message):
    project.configure(**settings)
    assert project.run(succeeds=False) == set() and message in capsys.readouterr().err


def test_a_language_model_of_blank_lines_is_refused(project, capsys):
    project.write("blank.ja", ["", " "])
    project.configure(systems=[QUICK], language_models={"blank": {"text": "blank.ja"}})
    project.run("TrainLM", succeeds=False)
    assert "TrainLM blank: the text of this language model has only blank lines" in capsys.readouterr().err


@pytest.mark.parametrize(("source", "target", "limit"), [("en", "ja", 10), ("ja", "zh", 10), ("ja", "ko", 6)])
def test_the_distortion_limit_suits_the_pair(project, source, target, limit):
    for split in "train", "dev", "test":
        for language in "zh", "ko":
            shutil.copy(project.folder / f"{split}.en", project.folder / f"{split}.{language}")
    project.configure(source=source, target=target, systems="smt")
    assert Plan(project.config).chains["smt"].links[0]["link"].arguments["distortion_limit"] == limit


@pytest.fixture
def exported(project):
    project.configure(systems=[QUICK | {"phrase_scores": "moses", "class_lm": False, "joint_lm": False}])
    project.configure(backends={"lm": {"order": 3}})
    project.run()
    assert project.command("hybridmt", "export-moses", "work", "for moses").returncode == 0
    project.configure(systems=[QUICK], backends={"decoder": {"ini": "for moses/moses.ini"}})
    return project.folder / "for moses"


def test_a_model_survives_the_way_through_moses_formats(project, exported):
    before = project.results()["dev"]["systems"]["smt"]["chrf"], weights(project)
    again = project.command("hybridmt", "export-moses", "work", "for moses")
    assert again.returncode == 1 and "exists" in again.stderr
    table = exported / "phrase-table"
    (exported / "phrase-table.gz").write_bytes(gzip.compress(table.read_bytes().replace(b"\n", b"\r\n")))
    table.unlink()
    assert not {"Tune smt", "Align train"} & project.run()
    step = next(step for step in project.results()["steps"] if step["step"] == "Train smt")
    assert step["weights"] == pytest.approx(before[1])
    assert project.results()["dev"]["systems"]["smt"]["chrf"] == pytest.approx(before[0], abs=1)
    shutil.rmtree(exported)
    assert Translator(project.workdir).translate(project.lines("test.en")) == project.lines("work/output/smt.ja")


def test_models_that_cannot_be_imported(project, exported, capsys):
    for name, old, new, message in [
        ("moses.ini", "PhraseDictionaryMemory", "ProbingPT", "it uses ProbingPT"),
        ("moses.ini", "wbe-msd", "wbe-mslr", "its reordering model is wbe-mslr"),
        ("moses.ini", "output-factor=0", "output-factor=0,1", "factors"),
        ("moses.ini", "Distortion0=", "Distortion1=", "lacks 'Distortion0'"),
        ("moses.ini", "Reordering0= ", "Reordering0= 1 ", "7 weights for 6 features"),
        ("moses.ini", "path=lm0.bin", "path=gone", "gone, which was not found"),
        ("phrase-table", " |||\n", " 0.5 |||\n", "not a phrase pair with 4 probabilities"),
    ]:
        whole = (exported / name).read_bytes()
        (exported / name).write_bytes(whole.replace(old.encode(), new.encode()))
        project.run(succeeds=False)
        assert message in capsys.readouterr().err
        (exported / name).write_bytes(whole)


def test_export_names_what_moses_lacks(trained):
    finished = trained.command("hybridmt", "export-moses", "work", "out", "--system", "spe")
    assert b"class_lm, joint_lm" in finished.stdout and "hier-msd" in (trained.folder / "out/moses.ini").read_text()
    refused = trained.command("hybridmt", "export-moses", "work", "other", "--system", "rbmt")
    assert refused.returncode == 1 and "phrase-based engine" in refused.stderr
