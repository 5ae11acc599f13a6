import json
import re

import jsonschema
import pytest
import yaml
from nltk import Tree
from typer.testing import CliRunner

from pipeline.cli import app
from pipeline.errors import InputError
from pipeline.preorder import rule, rules
from tests.conftest import ROOT


@pytest.fixture
def command(project, monkeypatch):
    monkeypatch.chdir(project.folder)

    def run(*arguments, given=None, status=0):
        if given is not None:
            project.write("given", given)
            arguments += "--input", "given", "--output", "out"
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stdout.splitlines() if given is None else project.lines("out")

    return run


def test_parse(command):
    tree, empty, long = command("parse", given=["Call f(x) (now).", "", "a " * 101])
    assert Tree.fromstring(tree).leaves() == ["call", "f-LRB-x-RRB-", "-LRB-", "now", "-RRB-", "."]
    assert empty == "(())" and Tree.fromstring(long).leaves() == ["a"] * 101
    *scored, end = command("parse", "--kbest", 3, given=["Call f(x) (now)."])
    scores, trees = zip(*(line.split("\t") for line in scored), strict=True)
    assert (trees[0], len(set(trees)), end) == (tree, 3, "") and sorted(scores, key=float)[::-1] == list(scores)


def test_reorder_and_explain(project, command):
    assert command("reorder", given=["Open the file. Close it.", ""]) == ["file を open . it を close .", ""]
    project.write("mine.yaml", ["# mine", "- {id: verb-first, rule: VP => VB NP 0 へ 1}"])
    lines = command("reorder", "--rules", "mine.yaml", "--explain", given=["Open the file.", "a " * 9 + "b"])
    at = lines.index("    VP => @VB NP")
    assert lines[at + 1 : at + 3] == ["      * verb-first (mine.yaml:2)", "      VB: open"]
    assert lines[lines.index("") - 1] == "open へ file ."
    with pytest.raises(InputError, match="no reorder rules for en-fr"):
        command("reorder", "--pair", "en-fr", given=[])


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        (["- VP => VB NP|PPP 1 0"], "1: unknown label 'PPP'; did you mean 'PP'"),
        (["- {rule: VP => VB NP 1 0, parent: S(NPP _)}"], "1: unknown label 'NPP'"),
        (["- VB => NP PP 1 0"], "1: it can never fire, as a tag has no children"),
        (["- VP => @VB @NP 1 0"], "1: it can never fire, as a phrase has one head"),
        (["- VP => VB NP 1 0", "- VP => VB NP 0 1"], "2: it can never fire, as mine.yaml:1 comes first"),
        (["- QP|X => ... ~0", "- X => SYM CD 1 0"], "2: it can never fire, as mine.yaml:1 comes first"),
        (["- rule: VP => VB NP 1 0", "  examples: {Open it.: open it .}"], "2: the example gives 'it open .'"),
        (["- rule: VP => VB PP 1 0", "  examples: {Open it.: it を open .}"], "2: the rule does not fire"),
    ],
)
def test_check_finds(project, command, lines, fault):
    project.write("mine.yaml", lines)
    assert any(line.startswith(f"mine.yaml:{fault}") for line in command("rules", "check", "mine.yaml", status=1))


def test_check_passes_the_shipped_rules_and_those_that_only_look_shadowed(project, command):
    shadowed = ["- {rule: VP => VB NP 1 0, parent: S}", "- rule: VP => VB NP 1 を 0"]
    regrouped = ["- X => NP 0 の", "- {rule: X => NP PP (0 1), then: continue}", "- X => NP 0"]
    project.write("mine.yaml", shadowed + regrouped)
    assert command("rules", "check", "mine.yaml")[-1].endswith("Faults: 0.")


def test_stats_finds_the_harmful_rule_and_trains_nothing(trained, command):
    trained.write("mine.yaml", ["- {id: harmful, rule: PP => IN NP 0 1}", "- {id: idle, rule: X => SYM SYM SYM 2 1 0}"])
    trained.configure(rules="mine.yaml")
    entries = set((trained.workdir / "cache").iterdir())
    lines = command("rules", "stats", "experiment.yaml")
    assert set((trained.workdir / "cache").iterdir()) == entries
    fires, change, _, _, name, _ = lines[3].split()
    assert name == "harmful" and int(fires) > 50 and "source:" in lines[4] and "target:" in lines[7]
    assert next(line for line in lines if "idle" in line).split()[:2] == ["0", "+0.00000"]
    trained.configure(rules=None)
    clean = command("rules", "stats", "experiment.yaml", "--cases", 0)
    with_rule, without = (float(report[0].split()[-4]) for report in (lines, clean))
    assert with_rule - without == pytest.approx(float(change), abs=2e-4) and with_rule < without


def test_learnt_rules_give_any_pair_preordering(project, command):
    for split in "train", "dev", "test":
        (project.folder / f"{split}.ko").write_bytes((project.folder / f"{split}.ja").read_bytes())
    for language, original in ("en", "en"), ("ko", "ja"):
        lines = (ROOT / "examples/en-ja/corpus" / f"train.{original}").read_text(encoding="utf-8").splitlines()
        project.write(f"train.{language}", lines[:800])
    project.configure(target="ko", systems=None)
    (summary,) = command("rules", "learn", "experiment.yaml", "--output", "learnt.yaml")
    before, after = map(float, re.findall(r"-?0\.\d+", summary))
    assert after > before + 0.2
    assert command("rules", "check", "learnt.yaml", "--pair", "en-ko")[-1].endswith("Faults: 0.")
    assert command("reorder", "--pair", "en-ko", "--rules", "learnt.yaml", given=["Open it."]) == ["it open ."]
    with pytest.raises(InputError, match="a new file"):
        command("rules", "learn", "experiment.yaml", "--output", "learnt.yaml")


def test_the_schema_takes_the_shipped_files_and_the_keys_that_we_read():
    schema = json.loads((ROOT / "rules/schema.json").read_bytes())
    assert set(schema["$defs"]["file"]["properties"]) == set(rules._KEYS)
    assert set(schema["$defs"]["rule"]["properties"]) == set(rule._KEYS)
    for path in (ROOT / "rules").glob("*/*.yaml"):
        jsonschema.validate(yaml.safe_load(path.read_bytes()), schema)
    jsonschema.validate(["VP => ADVP VBN PP 2 0 1"], schema)
    for wrong in {"rule": []}, [{"order": "1 0"}], [{"rule": "VP => VB NP 1 0", "then": "go"}], ["VP VB NP"]:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, schema)


def test_the_tutorial(project, command):
    page = (ROOT / "docs/workbench.md").read_text(encoding="utf-8")
    project.write("mine.yaml", re.findall("(?s)```yaml\n(.*?)```", page))
    steps = re.findall(r"\$ echo '(.*)' \| hybridmt (.*)\n(.*)", page)
    assert len(steps) == 2 and all(command(*words.split(), given=[line]) == [shown] for line, words, shown in steps)
    assert command("rules", "check", "mine.yaml")[-1].endswith("Examples: 1. Faults: 0.")
