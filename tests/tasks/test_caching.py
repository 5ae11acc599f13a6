import os
import shutil

import pytest

from pipeline import shipped_data
from pipeline.sources import reachable

RULE = ["rules:", "  - rule: NP => DT NN", "    order: 1 0"]


def stages(titles):
    return {title.split()[0] for title in titles}


def test_a_repeat_run_computes_nothing_and_restores_its_files(trained):
    expected = trained.lines("work/output/spe.ja")
    (trained.workdir / "output" / "spe.ja").write_text("edited")
    (trained.workdir / "model.json").unlink()
    assert trained.run() == set()
    assert trained.lines("work/output/spe.ja") == expected
    assert (trained.workdir / "model.json").exists()


@pytest.mark.parametrize("place", ["named", "dropped among the shipped"])
def test_a_rule_edit_reruns_preordering_but_no_parsing_and_no_spe(trained, tmp_path, monkeypatch, place):
    before = (trained.entry("Preorder preorder-smt train") / "text.tokens").read_text()
    if place == "named":
        trained.write("mine.yaml", RULE)
        trained.configure(rules=["mine.yaml"])
    else:
        for folder in "rules", "dictionaries":
            shutil.copytree(shipped_data._DATA / folder, trained.folder / folder)
        monkeypatch.setattr(shipped_data, "_DATA", trained.folder)
        trained.write("rules/en-ja/zz.yaml", RULE)
    made = trained.run()
    assert {"Preorder preorder-smt train", "Train preorder-smt", "Select selection test"} <= made
    assert {title.split()[1] for title in made - {"Preorder train orders"}} == {"preorder-smt", "selection"}
    assert (trained.entry("Preorder preorder-smt train") / "text.tokens").read_text() != before


def test_a_dictionary_reruns_rbmt_and_spe_only(trained):
    trained.write("test.en", ["Open the file."] * 10)
    trained.run()
    trained.write("terms.csv", ["file,書類"])
    trained.configure(dictionaries="terms.csv")
    assert {title.split()[1] for title in trained.run()} == {"terms.csv", "rbmt", "spe", "selection"}
    assert "書類" in trained.lines("work/output/rbmt.ja")[0]


def test_editing_the_test_set_retrains_nothing(trained):
    trained.write("test.ja", trained.lines("test.ja")[::-1])
    assert stages(trained.run()) == {"Evaluate"}
    trained.write("test.en", trained.lines("test.en")[::-1])
    made = trained.run()
    assert all(" test" in title for title in made) and "Translate spe test" in made


def rewrite_unnoticeably(path, old, new):
    status = path.stat()
    with path.open("r+b") as file:
        content = file.read()
        assert old in content and len(old) == len(new)
        file.seek(0)
        file.write(content.replace(old, new))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_a_file_edited_in_place_is_never_served_stale(trained):
    trained.write("test.en", ["Call old_name first."] * 10)
    trained.run()
    rewrite_unnoticeably(trained.folder / "test.en", b"old_name", b"new_name")
    trained.run()
    assert "new_name" in trained.lines("work/output/selection.ja")[0]
    rewrite_unnoticeably(trained.entry("Select selection test") / "text.raw", b"new_name", b"bad_name")
    assert trained.run() == {"Select selection test"}
    assert "new_name" in trained.lines("work/output/selection.ja")[0]


def test_a_file_edited_during_its_stage_is_not_cached(project, monkeypatch, capsys):
    from pipeline.stages import segment

    def editing(files, read=segment.read_side):
        project.write("train.ja", project.lines("train.ja")[:-1] + ["編集"])
        return read(files)

    monkeypatch.setattr(segment, "read_side", editing)
    assert project.run("Segment", succeeds=False, split="train") == set()
    assert "train.ja was changed during the run" in capsys.readouterr().err


def test_a_damaged_entry_is_made_again_and_what_follows_is_kept(trained):
    table = trained.entry("Train smt") / "scores.npy"
    table.write_bytes(table.read_bytes()[:-100])
    assert trained.run() == {"Train smt"}


def test_force_reaches_later_stages_only_if_the_output_changes(trained, monkeypatch):
    from pipeline.smt.phrase import features

    assert trained.run("Train", system="spe", force=True) == {"Train spe"}
    assert trained.run() == set()
    monkeypatch.setitem(features.COUNTED, "words", -3)
    assert trained.run("Tune", system="smt", force=True) == {"Tune smt"}
    assert {"Translate smt test", "Evaluate smt test", "Select selection test"} <= trained.run()


def test_each_stage_runs_alone(project):
    assert project.run("Parse", split="dev") == {"Segment train", "Segment dev en", "Parse grammar.npz", "Parse dev"}
    assert project.run("Align", system="smt") == {"Align train"}
    for stage in "Segment", "Parse", "Preorder", "Align", "TrainLM", "Train", "Tune", "Translate", "Select", "Evaluate":
        assert stage in stages(project.run(stage))
    assert project.run() == set()


def test_outputs_show_the_last_run_only(trained):
    trained.write("work/output/notes.txt", ["mine"])
    trained.write("plain.en", ["Open the file."])
    trained.configure(systems=trained.settings["systems"][3:], test={"test": "test", "again": "train", "new": "plain"})
    trained.run()
    found = {str(path.relative_to(trained.workdir / "output")) for path in trained.workdir.glob("output/**/*.*")}
    names = {f"{folder}{system}.ja" for folder in ("", "again/", "new/") for system in ("smt", "selection")}
    assert found == {"notes.txt", *names}
    results = trained.results()
    assert list(results["systems"]) == ["smt", "selection"] and results["chosen"] == {"smt": 10}
    assert (results["also_in_train"], results["sets"]["again"]["also_in_train"]) == (0, 120)
    assert results["sets"]["again"]["systems"]["smt"]["bleu"] > 3 * results["systems"]["smt"]["bleu"]
    assert results["sets"]["new"]["systems"] == {}


def test_a_key_covers_the_code_that_a_stage_reaches():
    assert {"pipeline.lm.query", "pipeline.smt.heap", "numba"} <= reachable("pipeline.stages.tune_phrase")
    assert "pipeline.smt.phrase.features" in reachable("pipeline.stages.train_phrase")
    assert "pipeline.lm.query" not in reachable("pipeline.stages.segment")
