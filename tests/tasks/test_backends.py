"""Each backend through the whole pipeline, chosen by the experiment file."""

import os
import re
import shutil
import sys
from pathlib import Path

import kenlm
import pytest

from pipeline.text.lines import read_tokens
from pipeline.translator import Translator
from tests.wrappers import tiny_berkeley, tiny_stanza
from wrappers.moses.model import INI, Model, write_ini

slow, backends = pytest.mark.slow, pytest.mark.backends
CONLLU = ["1 Open _ VERB VB _ 0 root _ _", "2 files _ NOUN NNS _ 1 obj _ _", "3 . _ PUNCT . _ 1 punct _ _"]
PREFIXER = "import sys\nfor line in sys.stdin.buffer: sys.stdout.buffer.write('訳 '.encode() + line)"


def systems(*names):
    return [{"name": name, "beam": 30, "tuning_rounds": 1} for name in names]


def report(project, title):
    return next(step for step in project.results()["steps"] if step["step"] == title)


def python(project, code):
    project.write("tool.py", [code])
    return {"name": "command", "command": [sys.executable, "tool.py"]}


@pytest.fixture
def check(project, awkward_lines):
    """Runs with awkward text in every split. It must come through each system, in the run and in `translate`."""

    def run(*names, translated=(), **chosen):
        source, target = ([pair[side] for pair in awkward_lines] for side in (0, 1))
        for split in "train", "dev", "test":
            project.write(f"{split}.en", project.lines(f"{split}.en") + source)
            project.write(f"{split}.ja", project.lines(f"{split}.ja") + [span and f"{span} です" for span in target])
        project.configure(systems=systems(*names), backends=chosen)
        project.run()
        for name in *names, "selection":
            lines = project.lines(f"work/output/{name}.ja")
            broken = [(line, span) for line, span in zip(lines[10:], target, strict=True) if line.count(span) != 1]
            assert [(line, span) for line, span in broken if span not in translated] == []
            assert Translator(project.workdir, name).translate(project.lines("test.en")) == lines
        return {name: scores["chrf"] for name, scores in project.results()["systems"].items()}

    return run


def test_a_command_feeds_spe_and_stands_in_selection(project, check):
    scores = check("rbmt", "spe", rbmt=python(project, PREFIXER))
    assert project.lines("work/output/rbmt.ja")[0] == f"訳 {project.lines('test.en')[0]}"
    assert scores["spe"] > scores["rbmt"]
    python(project, PREFIXER.replace("訳", "別"))
    assert "Translate rbmt train" in project.run()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("raise SystemExit('no licence')", "(?s)exited with code 1.*no licence"),
        ("import os; os.kill(os.getpid(), 9)", "killed by signal 9"),
        ("import sys; print(*sys.stdin.readlines()[1:], sep='', end='')", "wrote 9 lines for the 10"),
    ],
)
def test_a_tool_that_fails_caches_nothing(project, code, message):
    project.configure(systems="rbmt", backends={"rbmt": python(project, code)})
    finished = project.command("luigi", "--module", "pipeline", "RunAll", "--config", project.config)
    assert finished.returncode != 0 and re.search(message, finished.stderr) and "python" in finished.stderr
    assert not list(project.workdir.glob("cache/translate-*")) and not (project.workdir / "results.json").exists()
    assert (project.workdir / "logs" / "Translate-rbmt-test.log").exists()


def test_a_missing_tool_is_found_before_the_first_stage(project, capsys):
    project.configure(backends={"aligner": {"name": "fast_align", "folder": "."}})
    assert project.run(succeeds=False) == set()
    assert "github.com/clab/fast_align" in capsys.readouterr().err
    doctor = project.command("hybridmt", "doctor", "experiment.yaml")
    assert doctor.returncode == 1 and re.search(rb"aligner +fast_align +MISSING .*github", doctor.stdout)
    project.configure(backends=None)
    assert project.command("hybridmt", "doctor", "experiment.yaml").returncode == 0


def test_an_engine_joins_through_files(project, capsys):
    def answer(request, drop=0):
        project.write(request.with_suffix(".ja"), [f"訳 {line}" for line in project.lines(request)][drop:])

    project.configure(systems=systems("rbmt", "spe", "smt"), backends={"rbmt": {"name": "files", "folder": "out"}})
    assert "Evaluate smt test" in project.run(succeeds=False)
    requests, said = list(project.folder.glob("out/*.en")), capsys.readouterr().err
    assert len(requests) == 3 and all(str(request) in said for request in requests)
    for request in requests:
        answer(request, drop=request.name.startswith("dev"))
    project.run(succeeds=False)
    assert "has 11 lines, but the file that it translates has 12" in capsys.readouterr().err
    answer(next(project.folder.glob("out/dev-*.en")))
    assert "Train smt" not in project.run()
    assert project.lines("work/output/rbmt.ja") == [f"訳 {line}" for line in project.lines("test.en")]
    assert Translator(project.workdir).translate(project.lines("test.en")) == project.lines("work/output/selection.ja")

    project.write("test.en", ["Other text."] * 10)
    assert "Train spe" not in project.run(succeeds=False)
    assert len(list(project.folder.glob("out/*.en"))) == 4


def test_a_command_segments_one_language(project, check):
    by_character = "import sys\nfor line in sys.stdin.buffer: sys.stdout.buffer.write(' '.join(line.decode()).encode())"
    check("smt", segmenter=python(project, by_character) | {"language": "ja"})
    sentences = read_tokens(project.entry("Segment train") / "target.tokens")
    assert (
        max(len(token) for tokens in sentences for token in tokens if not token.isascii() and "\xa0" not in token) == 1
    )


def test_the_users_links_and_language_model(trained, capsys):
    expected = trained.lines("work/output/smt.ja")
    trained.configure(systems=systems("smt"), backends={"lm": {"arpa": True}})
    trained.run()
    shutil.copy(trained.entry("TrainLM") / "lm.arpa", trained.folder)
    shutil.copy(trained.entry("TrainLM") / "lm.bin", trained.folder)
    shutil.copy(trained.entry("Align train") / "links.txt", trained.folder)
    for model in "lm.arpa", "lm.bin":
        trained.configure(
            backends={"lm": {"name": "file", "path": model}, "aligner": {"name": "file", "path": "links.txt"}}
        )
        assert "TrainLM" in trained.run()
        assert trained.lines("work/output/smt.ja") == expected
    trained.write("links.txt", ["0-0", "0-99", *trained.lines("links.txt")[2:]])
    trained.run(succeeds=False)
    assert "links.txt:2: a link lies outside the pair" in capsys.readouterr().err


@pytest.mark.parametrize(
    "job, lines, message",
    [
        ("lm", ["\\data\\", *(f"ngram {order}=1" for order in range(1, 8))], "own:8: the kenlm module reads no order"),
        ("aligner", ["0-0", "0-40000"], "own:2: a word position is over"),
    ],
)
def test_a_users_model_or_links_are_refused_before_any_step(project, capsys, job, lines, message):
    project.write("own", lines)
    project.configure(systems=systems("smt"), backends={job: {"name": "file", "path": "own"}})
    assert project.run(succeeds=False) == set() and message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("brackets", ["(ROOT (S (VP (VB Open) (NP (NNS files))) (. .)))"]),
        ("conllu", [*(row.replace(" ", "\t") for row in CONLLU), ""]),
    ],
)
def test_the_users_trees(project, kind, content):
    project.write("trees", content)
    project.write("test.en", ["Open files."] * 9 + ["Close files."])
    project.configure(systems=systems("rbmt"), backends={"parser": {"name": kind, "path": "trees"}})
    project.run()
    assert project.lines("work/output/rbmt.ja")[0] == "ファイルを開きます。"
    assert report(project, "Parse test")["failed"] == 1


@slow
def test_apertium(project, check):
    check("rbmt", "spe", rbmt={"name": "apertium", "mode": "eng-spa"}, translated=["Hi/Hello"])
    assert Translator(project.workdir, "rbmt").translate(["The house is red."]) == ["La casa es roja."]


@pytest.mark.parametrize("name", [pytest.param("eflomal", marks=slow), pytest.param("fast_align", marks=backends)])
def test_aligners(project, check, name):
    check("smt", aligner=name)
    assert report(project, "Align train")["pairs_without_links"] < 20
    assert project.results()["systems"]["smt"]["chrf"] > 20


def test_the_chart_decoder(check):
    assert min(check("hiero", "tree-to-string").values()) > 20


@slow
@pytest.mark.parametrize("name", ["spacy", "stanza"])
def test_outside_dependencies_regroup_the_trees(project, tmp_path_factory, name):
    parser = {"name": name}
    if name == "stanza":
        parser["folder"] = str(tiny_stanza.trained_models(tmp_path_factory.getbasetemp()).folder)
    (plain,) = systems("tree-to-string")
    project.configure(systems=[plain, plain | {"name": "own", "type": "tree-to-string", "dependencies": parser}])
    project.run()
    assert 0 < abs(report(project, "Train own")["rules"] / report(project, "Train tree-to-string")["rules"] - 1) < 0.5
    assert Translator(project.workdir, "own").translate(project.lines("test.en")) == project.lines("work/output/own.ja")


@slow
def test_spacy(project, check):
    assert min(check("rbmt", "preorder-smt", parser="spacy").values()) > 20
    assert Translator(project.workdir, "rbmt").translate(["The user opens the file."]) == [
        "ユーザはファイルを開きます。"
    ]


@slow
@pytest.mark.parametrize("trees", ["constituency", "dependency"])
def test_stanza(project, check, tmp_path_factory, trees):
    stanza = {"name": "stanza", "folder": str(tiny_stanza.trained_models(tmp_path_factory.getbasetemp()).folder)}
    check("preorder-smt", parser=stanza | {"trees": trees, "kbest": 3}, segmenter=stanza)
    assert report(project, "Parse train")["failed"] < 10


@backends
def test_berkeley(project, check, tmp_path_factory):
    jar, grammar = tiny_berkeley.jar_and_grammar(tmp_path_factory.getbasetemp())
    check("preorder-smt", parser={"name": "berkeley", "jar": str(jar), "grammar": str(grammar)})
    assert 0 < report(project, "Parse train")["failed"] < report(project, "Parse train")["sentences"]


@backends
def test_kenlms_programs_give_our_model(project, check):
    check("smt", lm="kenlm")
    theirs = kenlm.Model(str(project.entry("TrainLM") / "lm.bin"))
    project.configure(backends=None)
    project.run()
    ours = kenlm.Model(str(project.entry("TrainLM") / "lm.bin"))
    lines = [" ".join(tokens) for tokens in read_tokens(project.entry("Segment dev ja") / "text.tokens")[:12]]
    assert [ours.score(line) for line in lines] == pytest.approx([theirs.score(line) for line in lines], abs=1e-3)


@backends
@pytest.mark.parametrize("decoder", ["moses", "moses2"])
def test_moses(project, check, decoder):
    moses = {"name": decoder, "home": os.environ["MOSES_HOME"]}
    assert min(check("spe", "preorder-smt", "smt", "hiero", decoder=moses).values()) > 20

    expected, weights = project.lines("work/output/smt.ja"), report(project, "Tune smt")["weights"]
    model = Model(project.entry("Train smt"), project.entry("TrainLM for Moses") / "lm.bin", weights)
    (project.folder / "mine").mkdir()
    write_ini(model, project.folder / "mine")
    project.configure(systems="smt", backends={"decoder": moses | {"ini": str(Path("mine", INI))}})
    assert {title.split()[0] for title in project.run()} == {"Translate", "Select", "Evaluate"}
    assert sum(map(str.__eq__, project.lines("work/output/smt.ja"), expected, strict=True)) > 0.8 * len(expected)
