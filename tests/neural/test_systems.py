import sys

import numpy as np
import pytest
import sacrebleu

from pipeline import Translator
from pipeline.experiment.plan import Plan
from pipeline.experiment.steps import with_ancestors

TINY = {"width": 64, "epochs": 2, "beam": 2}


def test_without_the_extra_nothing_runs(project, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "torch", None)
    project.configure(systems=["smt", "nmt"])
    assert project.run(succeeds=False) == set() and "pip install '.[neural]'" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["hierro", "neural-combination"])
def test_an_input_must_be_a_system(project, capsys, name):
    project.configure(systems=[{"name": "neural-combination", "inputs": ["smt", name]}])
    assert project.run(succeeds=False) == set() and f"unknown input '{name}'" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "halved", "networks"),
    [
        ({}, {"smt", "hiero"}, 2),
        ({"guided": False}, {"smt", "hiero", "nmt"}, 4),
        ({"with_source": False}, {"smt", "hiero", "nmt"}, 4),
        ({"inputs": "nmt"}, {"nmt"}, 4),
    ],
)
def test_nmt_is_trained_on_the_halves_only_if_its_output_is_read(project, settings, halved, networks):
    project.configure(systems=["nmt", {"name": "neural-combination", **settings}])
    steps = with_ancestors(Plan(project.config).final_steps())
    assert {step.system for step in steps if step.detail == "by halves"} == halved
    assert sum(step.function.endswith(":member") for step in steps) == networks


@pytest.mark.slow
def test_a_reviser_starts_from_each_network_of_nmt_in_turn_and_has_its_width(project, capsys):
    nmt = {"name": "nmt", "width": 64, "ensemble": 2}
    project.configure(systems=[nmt, {"name": "neural-combination", "ensemble": 3}])
    links = {name: chain.links[-1]["link"].arguments for name, chain in Plan(project.config).chains.items()}
    starts, revisers = [step.name for step in links["nmt"]["members"]], links["neural-combination"]["members"]
    assert [step.arguments["nmt"].name for step in revisers] == [*starts, starts[0]]
    assert {step.arguments["shape"]["width"] for step in revisers} == {64}
    project.configure(systems=[nmt, {"name": "neural-combination", "width": 128}])
    assert project.run(succeeds=False) == set() and "whose width is 64" in capsys.readouterr().err
    project.configure(systems=[nmt, {"name": "neural-combination", "width": 128, "revises": False}])
    (gru,) = Plan(project.config).chains["neural-combination"].links[-1]["link"].arguments["members"]
    assert gru.arguments["nmt"] is None and gru.arguments["shape"]["width"] == 128


@pytest.mark.slow
def test_neural_systems_through_a_run(project, awkward_lines):
    combination = TINY | {"name": "neural-combination", "inputs": ["smt", "rbmt", "nmt"], "ensemble": 2}
    project.write("terms.tsv", ["file\t書類箱"])
    paper = combination | {"name": "paper", "type": "neural-combination", "guided": False, "ensemble": 1}
    project.configure(
        systems=[project.settings["systems"][3], TINY | {"name": "nmt"}, combination, paper], glossary="terms.tsv"
    )
    project.run()
    for system in "nmt", "neural-combination", "paper":
        translator = Translator(project.workdir, system)
        assert translator.translate(project.lines("test.en")) == project.lines(f"work/output/{system}.ja")
        lines = translator.translate([line for line, _ in awkward_lines])
        assert [span for line, (_, span) in zip(lines, awkward_lines, strict=True) if line.count(span) != 1] == []
        (line,) = translator.translate([", ".join(f"open f_{number}_" for number in range(60))])
        assert [line.count(f"f_{number}_") for number in range(60)] == [1] * 60 and "書類箱" in lines[0]
    assert not list((project.workdir / "cache" / "progress").iterdir())

    # The guidance that is best on dev is the one that translates.
    tuned = {step["step"]: step for step in project.results()["steps"] if "bleu_by_guidance" in step}
    assert list(tuned) == ["Tune neural-combination"]
    bleus = tuned["Tune neural-combination"]["bleu_by_guidance"]
    dev = Plan(project.config).chains["neural-combination"].output("dev")
    written = project.lines(f"work/cache/{dev.name}/text.raw")
    bleu = sacrebleu.corpus_bleu(written, [project.lines("dev.ja")], tokenize="ja-mecab").score
    assert bleu == pytest.approx(bleus["strong"]) and bleu > max(bleus[name] for name in ("faint", "light", "firm"))

    # The second reviser has another seed than nmt, so only its start can make the two alike.
    second = Plan(project.config).chains["neural-combination"].links[-1]["link"].arguments["members"][1]
    with (
        np.load(project.workdir / "cache" / second.name / "weights.npz") as reviser,
        np.load(project.workdir / "cache" / second.arguments["nmt"].name / "weights.npz") as nmt,
    ):
        assert np.corrcoef(reviser["nmt.embedding.weight"].ravel(), nmt["embedding.weight"].ravel())[0, 1] > 0.8

    # Whatever made a translation for the combiner has learnt only from the half that the translation is not of.
    joins = [step for step in with_ancestors(Plan(project.config).final_steps()) if step.detail == "by halves"]
    assert len(joins) == 3
    for translation in (step for join in joins for step in join.arguments["translations"]):
        learnt = with_ancestors([step for step in translation.inputs if step.stage in ("Train", "TrainLM", "Tune")])
        corpora = {
            one.name
            for step in learnt
            if step.stage in ("Align", "TrainLM", "Train")
            for one in step.inputs
            if one.title.startswith("Segment train")
        }
        (own,), other = corpora, translation.arguments["source"].name
        halves = [set(project.lines(f"work/cache/{name}/text.raw")) for name in (own, other)]
        assert not halves[0] & halves[1] and halves[0] | halves[1] == set(project.lines("train.en"))
