"""A translation team's way: from a memory to filled files, and a model to hand on."""

import json
import shutil
from xml.sax.saxutils import escape

import pytest

import pipeline
from pipeline import InputError, RunError, Translator, run_experiment


def write_memory(path, pairs):
    sides = '<tu><tuv xml:lang="en-US"><seg>{}</seg></tuv><tuv xml:lang="ja-JP"><seg>{}</seg></tuv></tu>'
    units = "\n".join(sides.format(*map(escape, pair)) for pair in pairs)
    path.write_text(f'<tmx><header srclang="en-US"/><body>{units}</body></tmx>', encoding="utf-16")


def test_left_out_sets_come_from_train_and_stay_out_of_every_model(project, awkward_lines):
    pairs = list(zip(project.lines("train.en"), project.lines("train.ja"), strict=True))
    awkward = [(line, f"まず {span} を開く{at}") for at, (line, span) in enumerate(awkward_lines[:22])]
    write_memory(project.folder / "our memory.tmx", [*pairs, *awkward, ("Alone", "")])
    project.configure(
        train="our memory.tmx", dev=None, test=None, monolingual="train.ja", systems=project.settings["systems"][3:]
    )
    results = run_experiment(project.config, project.workdir)
    collected = next(step for step in results["steps"] if step["step"] == "Segment train files")
    assert collected["skipped"] == {"lacking_a_side": 1} and sum(collected["collected"].values()) == 142
    held_out = set(project.lines("work/scored-sets/test.ja"))
    assert len(held_out) == results["lines"] > 1 and results["also_in_train"] == 0
    learnt = (project.entry("Segment train") / "target.raw", project.entry("Segment monolingual ja") / "text.raw")
    assert not held_out & {line for path in learnt for line in project.lines(path)}
    assert {line for line, _ in awkward} <= {
        line for path in project.entry("Segment train files").glob("*.en") for line in project.lines(path)
    }


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["m.tmx", "--glossary", "train.en"], {"source": "en-US", "target": "ja-JP", "dev": None}),
        (["m.tmx", "--target", "en"], {"source": "ja-JP", "target": "en"}),
        (["train.en", "train.ja", "--source", "ja", "--dev", "dev"], {"source": "ja", "target": "en", "test": None}),
        (["train"], "the corpus has en, ja; choose with --source and --target"),
        (["gone.tmx"], "neither a file nor the prefix of one"),
        (["m.tmx", "--output", "train.en"], "name a new file"),
    ],
)
def test_init(project, arguments, expected):
    from pipeline.experiment.plan import Plan

    write_memory(project.folder / "m.tmx", [("a", "あ")])
    project.config.unlink()
    finished = project.command("hybridmt", "init", *arguments)
    if isinstance(expected, str):
        assert finished.returncode == 1 and expected in finished.stderr and not project.config.exists()
    else:
        experiment = Plan(project.config).experiment
        assert {key: getattr(experiment, key) for key in expected} == expected and len(experiment.train) == 1


def test_the_api_gives_every_candidate_and_the_memory_wins(trained):
    lines = trained.lines("test.en")
    write_memory(trained.folder / "m.tmx", [(lines[1], "古い"), (f" {lines[1]}", "記憶から")])
    translations = pipeline.Translator(str(trained.workdir), memories=[trained.folder / "m.tmx"]).translations(lines)
    assert translations[1] == ("記憶から", "memory", [])
    for number in 0, 2:
        text, _, candidates = translations[number]
        outputs = {name: trained.lines(f"work/output/{name}.ja")[number] for name in trained.results()["systems"]}
        assert text == outputs.pop("selection") and {one.system: one.text for one in candidates} == outputs
        assert [one.score for one in candidates] == sorted((one.score for one in candidates), reverse=True)
    for given, error in ("one string", TypeError), (["a" * 100_001], InputError), (["\ud800"], InputError):
        with pytest.raises(error):
            Translator(trained.workdir).translate(given)
    trained.configure(train="gone")
    with pytest.raises(RunError, match="gone.en does not exist"):
        run_experiment(trained.config, trained.workdir)


def test_a_pipe_is_answered_line_by_line(trained):
    process = trained.start("hybridmt", "translate", "work", "--system", "smt")
    for line, expected in zip(trained.lines("test.en")[:2], trained.lines("work/output/smt.ja"), strict=False):
        process.stdin.write(f"{line}\n".encode())
        process.stdin.flush()
        assert process.stdout.readline().decode() == f"{expected}\n"
    process.stdin.write(b"\xff\n")
    process.stdin.flush()
    assert process.wait() == 1 and process.stderr.read().startswith(b"error: standard input:3: not UTF-8")


def test_explain_shows_every_step(trained):
    text = Translator(trained.workdir).explain("Open the file a_b first.")
    titles = [line.strip() for line in text.split("\n") if line.endswith(":")]
    assert titles == [
        *["tokens:", "rbmt:", "tree and transfer rules:", "dictionary entries:", "output:"],
        *["spe:", "phrase pairs:", "output:"],
        *["preorder-smt:", "tree and reorder rules:", "order:", "phrase pairs:", "output:"],
        *["smt:", "phrase pairs:", "output:", "selection:", titles[-1]],
    ]
    assert "file -> ファイル (noun)" in text and "VP => @VB" in text and "  * " in text
    assert text.split("\n")[-1].strip() == Translator(trained.workdir).translate(["Open the file a_b first."])[0]
    pairs = text.split("phrase pairs:\n")[-1].split("  output:\n")
    assert "".join(line.split(" -> ")[1].removesuffix("(unknown)") for line in pairs[0].splitlines()).replace(
        " ", ""
    ) == pairs[1].split("\n")[0].replace(" ", "")


def test_an_export_needs_nothing_else_and_holds_no_corpus(trained, tmp_path):
    trained.write("terms.csv", ["file,書類箱"])
    trained.configure(glossary="terms.csv")
    trained.run()
    lines = [*trained.lines("test.en"), "Open the file."]
    expected, secret = Translator(trained.workdir).translate(lines), max(trained.lines("train.ja"), key=len)
    assert trained.command("hybridmt", "export", "work", "out").returncode == 0
    assert "exists" in trained.command("hybridmt", "export", "work", "out").stderr
    moved = shutil.copytree(trained.folder / "out", tmp_path / "別の名前")
    shutil.rmtree(trained.folder)
    assert Translator(moved).translate(lines) == expected and "書類箱" in expected[-1]
    contents = b"".join(path.read_bytes() for path in moved.rglob("*") if path.is_file()).replace(b" ", b"")
    assert secret.replace(" ", "").encode() not in contents and bytes(trained.folder) not in contents
    assert json.loads((moved / "model.json").read_bytes())["format_version"] == 1
