import pytest

from pipeline.experiment.plan import Plan
from pipeline.tasks.make_entry import MakeEntry
from pipeline.translator import Translator

RESULTS = {
    "Preorder preorder-smt train": ["text.tokens", "precedence.npy"],
    "Train rbmt": ["terms.tsv"],
    "Translate rbmt train": ["text.tokens"],
    "Translate spe test": ["text.raw", "text.nbest"],
    "Translate preorder-smt dev": ["text.raw", "text.nbest"],
    "Select selection test": ["text.raw", "choices.tsv"],
}


def contents(project):
    return {(title, name): (project.entry(title) / name).read_bytes() for title in RESULTS for name in RESULTS[title]}


def test_shards_change_no_result_and_a_crash_loses_one(trained, monkeypatch):
    whole, run = contents(trained), MakeEntry.run
    trained.configure(shard_size=(trained.folder / "test.en").stat().st_size // 2)

    def crashing(task):
        if task.step.title.startswith("Parse train shard 2 "):
            raise OSError("crashed")
        run(task)

    with monkeypatch.context() as patch:
        patch.setattr(MakeEntry, "run", crashing)
        first = trained.run(succeeds=False)
    second = trained.run()
    parsed = [[title for title in own if title.startswith("Parse train shard")] for own in (first, second)]
    assert len(parsed[0]) > 5 and len(parsed[1]) == 1
    assert "Translate spe test shard 2 of 2" in second
    assert contents(trained) == whole


@pytest.mark.parametrize(("corpus", "count"), [("train", 4), ({"path": "train", "first": 20}, 1)])
def test_the_number_of_shards_follows_the_size_of_the_source(project, corpus, count):
    project.write("train.en", ["x" * 99] * 120)
    project.configure(train=corpus, shard_size=3000)
    assert Plan(project.config).corpora.shard_count("train") == count


def test_other_processes_give_the_same_terms_and_translations(trained, monkeypatch):
    monkeypatch.setenv("HYBRIDMT_THREADS", "2")
    for name, value in ("parallel._WORTH_PROCESSES", 100), ("rbmt.terms._BLOCK", 50), ("systems.rbmt._BLOCK", 50):
        monkeypatch.setattr(f"pipeline.{name}", value)
    whole = contents(trained), (trained.entry("Train rbmt") / "lexicon.json").read_bytes()
    lines, translator = (
        ["Stop it.", "The valve of claim 1, wherein the motor stops."],
        Translator(trained.workdir, "rbmt"),
    )
    assert translator.translate(lines * 60) == translator.translate(lines) * 60
    assert trained.run("Train", system="rbmt", force=True) == {"Train rbmt"}
    assert trained.run("Translate", system="spe", split="train", force=True) == {"Translate rbmt train"}
    assert (contents(trained), (trained.entry("Train rbmt") / "lexicon.json").read_bytes()) == whole
