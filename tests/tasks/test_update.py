import json
import shutil

import pytest

from pipeline.errors import InputError
from pipeline.sealed import sealed
from pipeline.text.lines import stored_lines
from pipeline.text.pieces import load_text
from pipeline.translator import Translator
from pipeline.update import write_update
from pipeline.workdir import read_model

NEW = [("The zeppelin opens the valve.", "飛行船は弁を開く。"), ("Close the zeppelin.", "飛行船を閉じる。")] * 2


@pytest.fixture
def update(trained, new_project):
    """Four new pairs of two kinds in the middle, the first pair gone, and the rest turned round."""
    new = new_project(trained.folder.parent / "new")
    for side, language in enumerate(["en", "ja"]):
        old = trained.lines(f"train.{language}")[:0:-1]
        new.write(f"train.{language}", [*old[:50], *(pair[side] for pair in NEW), *old[50:]])
    trained.run()
    new.config = write_update(trained.workdir, [new.folder / "train"], new.workdir)
    return new


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "manifest.json"}


def test_an_update_works_on_new_lines_only_and_keeps_what_was_learnt(trained, update, capsys):
    before, made = files_of(trained.workdir), update.run()
    assert "4 are new; 1 old ones are gone" in capsys.readouterr().out
    assert files_of(trained.workdir) == before
    assert load_text(update.entry("Segment train into shards") / "0").lines == [pair[0] for pair in NEW[:2]]
    assert {title for title in made if title.startswith("Tune")} == {
        f"Tune {name} kept" for name in ("spe", "preorder-smt", "smt", "selection")
    }
    for old, new, name in [
        ("Segment train", "Segment train", "text.json"),
        ("Train rbmt", "Train rbmt kept", "terms.tsv"),
        ("Preorder preorder-smt train", "Preorder preorder-smt train", "precedence.npy"),
        ("Tune spe", "Tune spe kept", "report.json"),
    ]:
        assert (update.entry(new) / name).read_bytes() == (trained.entry(old) / name).read_bytes()

    shutil.rmtree(trained.workdir)
    assert "飛行船" in Translator(update.workdir, "smt").translate(["Close the zeppelin."])[0]
    sources = load_text(update.entry("Segment train")).lines
    afresh = Translator(update.workdir, "rbmt").translate(sources)
    stored = load_text(update.entry("Translate rbmt train")).joined()
    assert ["".join("".join(tokens).split()) for tokens in stored] == ["".join(line.split()) for line in afresh]


def links_by_pair(project, title):
    corpus, links = project.entry("Segment train"), stored_lines(project.entry(title) / "links.txt")
    return dict(
        zip(zip(*(load_text(corpus, side).lines for side in ("text", "target")), strict=True), links, strict=True)
    )


def test_old_pairs_keep_their_links_and_new_ones_get_some(trained, update):
    update.run()
    for title in "Align train", "Align spe train", "Align preorder-smt train":
        old, new = links_by_pair(trained, title), links_by_pair(update, title)
        assert {pair: links for pair, links in new.items() if pair not in NEW}.items() <= old.items()
        assert all(new[pair] for pair in NEW)


def test_a_rule_that_was_edited_since_is_not_ignored(project, new_project):
    project.write("own.yaml", ["rules: []"])
    project.configure(rules="own.yaml", systems=[{"name": "preorder-smt", "beam": 10, "tuning_rounds": 1}])
    project.run()
    project.write("own.yaml", ["rules:", "  - {id: swap, rule: NP => DT NN, order: 1 0}"])
    new = new_project(project.folder.parent / "new")
    new.config = write_update(project.workdir, [new.folder / "train"], new.workdir)
    assert {"Preorder train orders", "Tune preorder-smt"} <= new.run()


def test_an_update_replaces_no_other_run(trained, tmp_path):
    shutil.copytree(trained.workdir, tmp_path / "other")
    for workdir in trained.workdir, tmp_path / "other":
        with pytest.raises(InputError, match="holds another run"):
            write_update(trained.workdir, [trained.folder / "train"], workdir)


def test_a_damaged_earlier_entry_is_named(trained, update, capsys):
    (trained.entry("Translate rbmt train") / "text.tokens").write_text("x")
    update.run(succeeds=False)
    assert f"{trained.entry('Translate rbmt train')} is missing or was changed" in capsys.readouterr().err


def test_a_corpus_keeps_the_settings_of_the_one_in_its_place(trained, tmp_path):
    model = read_model(trained.workdir)
    model["origin"]["document"]["train"] = ["a", {"url": "https://example.com/b", "encoding": "cp932", "weight": "3"}]
    (trained.workdir / "model.json").write_text(json.dumps(sealed(model)))
    written = write_update(trained.workdir, [tmp_path / "a", tmp_path / "b"], tmp_path / "new").read_text()
    assert written.endswith(f"- path: {tmp_path}/a\n- path: {tmp_path}/b\n  encoding: cp932\n  weight: '3'\n")
