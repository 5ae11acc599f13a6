import pytest

from pipeline.errors import InputError
from pipeline.experiment.plan import Plan
from pipeline.yaml_text import read_yaml
from wrappers.process import ToolError

FIVE_KEYS = ["source: en", "target: ja", "train: train", "dev: dev", "test: test"]


def plan(project, *lines, first=FIVE_KEYS):
    project.write("experiment.yaml", [*first, *lines])
    return Plan(project.config)


def test_the_default_is_the_papers_three_systems(project):
    assert list(plan(project).chains) == ["rbmt", "spe", "preorder-smt"]


def test_file_endings_may_name_a_region(project):
    for path in [*project.folder.glob("*.en"), *project.folder.glob("*.ja")]:
        path.rename(path.with_suffix({".en": ".en-US", ".ja": ".ja_JP"}[path.suffix]))
    regional = plan(project, "source: en-US", "target: ja_JP", first=FIVE_KEYS[2:])
    assert regional.corpora.train.arguments["languages"] == ("en", "ja") and not regional.left_out


def test_dictionaries_that_no_engine_could_use_are_refused(project):
    with pytest.raises(InputError, match="there is none for ja-en"):
        plan(project, "source: ja", "target: en", "dictionaries: train.en", first=FIVE_KEYS[2:])


def test_an_ablation_shares_what_it_can(project):
    ablation = plan(project, "systems: [smt, {name: wide, type: smt, distortion_limit: 12}]")
    assert (len(ablation.steps_of("Train")), len(ablation.steps_of("Tune"))) == (1 + 1, 2 + 1)  # and selection


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["sistems: [smt]"], ":6: unknown key 'sistems'; did you mean 'systems'"),
        (["systems:", "  - smt", "  - hero"], ":8: systems: unknown system 'hero'; did you mean 'hiero'"),
        (["systems:", "  - name: smt", "    baem: 3"], ":8: systems: unknown key 'baem'; did you mean 'beam'"),
        (["systems:", "  - name: smt", "    beam: 0"], ":8: systems.beam: should be greater than or equal to 1"),
        (["systems: [smt, smt]"], "the name 'smt' is taken"),
        (["systems: [{name: ../x, type: smt}]"], "will name a file"),
        (["systems: [{name: hiero, backends: {decoder: {ini: train.en}}}]"], "only phrase-based models are converted"),
        (["backends:", "  decoder: mozes"], ":7: backends.decoder: unknown backend 'mozes'; did you mean 'moses'"),
        (["backends:", "  lm: {order: 7}"], ":7: backends.lm.order: should be less than or equal to 6"),
        (["backends:", "  parser: berkeley"], ":7: backends.parser: the key 'jar' is missing"),
        (["backends: moses"], ":6: backends: expected a map"),
        (["rules: [none.yaml]"], "none.yaml does not exist"),
        (["monolingual: {path: train, encoding: base64}"], "unknown encoding 'base64'"),
        (["dev: again"], ":6: the key 'dev' is given twice"),
        (["pretokenized: [", "x"], "not valid YAML"),
    ],
)
def test_faults_are_named_with_their_line(project, lines, message):
    with pytest.raises(InputError, match=message):
        plan(project, *lines)


def test_missing_things_are_named(project):
    with pytest.raises(InputError, match="the key 'train' is missing"):
        plan(project, first=FIVE_KEYS[:2])
    with pytest.raises(InputError, match="tset.en does not exist"):
        plan(project, "test: tset", first=FIVE_KEYS[:4])
    with pytest.raises(ToolError, match="moses.*not found in"):
        plan(project, "backends: {decoder: {name: moses, home: nowhere}}")
    with pytest.raises(InputError, match="did you mean 'test'"):
        plan(project).steps_of("Parse", split="tset")


@pytest.mark.parametrize(
    ("setting", "name", "lines", "message"),
    [
        ("rules", "bad.yaml", ["rules:", "  - rule: NP => DT NN", "    order: 0 0"], "bad.yaml:3"),
        ("dictionaries", "bad.tsv", ["file\tファイル", "lonely"], "bad.tsv:2"),
    ],
)
def test_a_bad_rule_or_entry_stops_the_run_before_any_work(project, capsys, setting, name, lines, message):
    project.write(name, lines)
    project.configure(**{setting: name})
    assert project.run(succeeds=False) == set()
    assert message in capsys.readouterr().err


def test_yaml_values_are_the_text_that_was_typed(project):
    project.write("file.yaml", ["no: [on, null, 1.10, ',', ~, 0x1F]"])
    assert read_yaml(project.folder / "file.yaml") == {"no": ["on", "null", "1.10", ",", "~", "0x1F"]}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["[" * 50_000], "nest(ed|ing)"),
        (["[" * 50 + "]" * 50], "nested more than"),
        (["a0: &a0 [x]", *(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(30))], "aliases expand"),
        (["a: &a [*a]"], "is not defined"),
    ],
)
def test_yaml_without_bound_is_refused(project, lines, message):
    project.write("file.yaml", lines)
    with pytest.raises(InputError, match=message):
        read_yaml(project.folder / "file.yaml")
