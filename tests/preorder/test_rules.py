"""Loading: which rule wins, what is stored, and what is refused."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from pipeline.errors import InputError
from pipeline.preorder.rules import RuleSet, load_rules

TREE = "(X a/A b/B c/C)"
SHIPPED = """
priority: -1
words: {early: a}
rules:
  - id: general
    rule: X => [$early] ... 1 0
  - X => ... ~0
"""


@pytest.fixture
def load(tmp_path):
    """Loads a shipped folder and then a user's file."""

    def write_and_load(user="", dropped_in=None, purpose="preorder"):
        (tmp_path / "shipped").mkdir(exist_ok=True)
        for name, text in {"general.yaml": SHIPPED, "notes.txt": "[", **(dropped_in or {})}.items():
            (tmp_path / "shipped" / name).write_text(text)
        (tmp_path / "user.yaml").write_text(user)
        return load_rules([tmp_path / "shipped", tmp_path / "user.yaml"], purpose)

    return write_and_load


@pytest.mark.parametrize(
    ("user", "expected"),
    [
        ("", "b c a"),
        ("- X => A B C 0 2 1", "a c b"),
        ("priority: -5\nrules: [X => A B C 0 2 1]", "a c b"),
        ("- {id: general, rule: X => C ... 1 0}", "c b a"),
        ("disable: [general]", "c b a"),
        ("words: {early: z}", "c b a"),
        ("words: {early: z $early}", "b c a"),
        ("for: transfer\nrules: [X => A B C 0 2 1]", "b c a"),
        ("for: both\nrules: [X => A B C 0 2 1]", "a c b"),
    ],
)
def test_users_file(load, reordered, user, expected):
    assert reordered(load(user), TREE) == expected


@pytest.mark.parametrize("name", ["a.yaml", "z.yml"])
def test_dropped_in_file_wins_whatever_its_name(load, reordered, name):
    assert reordered(load(dropped_in={name: "- X => A B C 0 2 1"}), TREE) == "a c b"


def test_transfer_takes_only_its_own_files(load):
    assert len(load("for: both\nrules: [X => A B C 0 2 1]", purpose="transfer")) == 1


def test_stored_form_works_alone_and_ignores_layout(load, reordered):
    stored = json.dumps(load("- X => A B C 0 は 2 1").to_json())
    assert reordered(RuleSet.from_json(json.loads(stored)), TREE) == "a は c b"
    assert stored == json.dumps(load("# moved down\n\n- rule: X ⇒ A  B C\n  order: 0 は 2 1").to_json())
    assert stored != json.dumps(load("- X => A B C 0 が 2 1").to_json())


def test_loading_imports_no_array_library():
    check = "import sys, pipeline.preorder.rules; sys.exit('numpy' in sys.modules or 'numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=Path(__file__).parents[2])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("- rule: X => A B\n  order: 0 0", 2, "not a permutation of 0 to 1: 0 is used more than once"),
        ("- X => A B 1 2", 1, "there is no item 2"),
        ("- X => A B 1", 1, "0 is missing"),
        ("- {rule: X => A B 1 0, drop: 1}", 1, "1 is used more than once"),
        ("- rule: X => A B\n  drop: A", 2, "must be numbers"),
        ("- X => A B (1 (0))", 1, "cannot be nested"),
        ("- X => A B (1 0", 1, "'(' is not closed"),
        ("- X => A B", 1, "has no order"),
        ("- {rule: X => A B 1 0, order: 1 0}", 1, "given twice"),
        ("- X A B 1 0", 1, "has no arrow"),
        ("- order: 1 0", 1, "'rule' is missing"),
        ("- rule: X => A B\n  ordr: 1 0", 2, "unknown key 'ordr'; did you mean 'order'?"),
        ("- rule: X => A 0\n  then: contine", 2, "did you mean 'continue'?"),
        ("- rule: {X: Y}", 1, "must be text"),
        ("- X Y => A 0", 1, "one node"),
        ("- X+ => A 0", 1, "one node"),
        ("- => A 0", 1, "a label is missing"),
        ("- X => A(B 0", 1, "'(' is not closed"),
        ("- X => A) 0", 1, "closes nothing"),
        ("- X => A (B) 0", 1, "must follow its label"),
        ("- X => A[b 0", 1, "'[' is not closed"),
        ("- X => A[] 0", 1, "single words"),
        ("- X => A[frist=b] 0", 1, "did you mean 'first'?"),
        ("- X => A|| 0", 1, "empty alternative"),
        ("- X => A?+ 0", 1, "unexpected '+'"),
        ("- X => ? 0", 1, "needs a label"),
        ("- X => " + "A(" * 30 + "A" + ")" * 30 + " 0", 1, "nested more than"),
        ("- X => _ 0", 1, "belongs in 'parent'"),
        ("- rule: X => A 0\n  parent: Y(_ _)", 2, "can stand once"),
        ("- rule: X => A 0\n  parent: !Y", 2, "quote a value"),
        ("- X => [$erly] 0", 1, "unknown word list '$erly'; did you mean '$early'?"),
        ("- X => $verb 0", 1, "unknown label list"),
        ("- {id: a, rule: X => A 0}\n- {id: a, rule: X => B 0}", 2, "also on line 1"),
        ("\ndisable: [genral]", 2, "unknown rule id 'genral'; did you mean 'general'?"),
        ("rule: X => A 0", 1, "did you mean 'rules'?"),
        ("for: transfr", 1, "did you mean 'transfer'?"),
        ("priority: high", 1, "not a whole number"),
        ("rules: X => A 0", 1, "must be a list"),
        ("words: [a]", 1, "must be a map"),
        ("words:\n  w:", 2, "is empty"),
        ("X => A 0", 1, "expected a list of rules"),
    ],
)
def test_refusal_names_file_line_and_cause(load, tmp_path, text, line, cause):
    with pytest.raises(InputError) as refusal:
        load(text)
    assert str(refusal.value).startswith(f"{tmp_path / 'user.yaml'}:{line}: ")
    assert cause in str(refusal.value)
