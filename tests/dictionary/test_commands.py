import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from typer.testing import CliRunner

from pipeline.cli import app
from pipeline.dictionary.files import read_dictionary
from pipeline.errors import InputError
from pipeline.experiment.plan import Plan


@pytest.fixture
def command(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(project.folder / "user-cache"))

    def run(*arguments, status=0):
        result = CliRunner().invoke(app, list(arguments), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stdout.splitlines()

    return run


def test_lookup_undoes_inflection_and_marks_the_winner(project, command):
    project.write("mine.csv", ["source,target,domain", "valve,バルブ栓,plumbing", "valve,真空管,radio"])
    lines = command("dict", "lookup", "Valves", "--dictionary", "mine.csv", "--domain", "plumbing")
    assert lines[-2:] == ["* valve\tバルブ栓\tplumbing, mine.csv:2", "  valve\t真空管\tradio, mine.csv:3"]
    assert "nouns.tsv:" in lines[0] and lines[0].startswith("  valve")
    assert command("dict", "lookup", "zyx", status=1) == ["zyx: no entry"]


def test_check_lists_every_fault_and_conflict(project, command):
    project.write("a.tsv", ["run\t走る\tverb", "lonely", "run\t実行\tnoun", "pump\tポンプ", "fan\t扇\tnuon"])
    project.write("b.yaml", ["pump: ポンプ", "run: {target: 動かす, pos: verb}"])
    assert command("dict", "check", "b.yaml") == ["Entries: 2. Malformed: 0. Conflicts: 0."]
    first, second, conflict, summary = command("dict", "check", "a.tsv", "b.yaml", status=1)
    assert first.startswith("a.tsv:2: 'lonely'") and second.startswith("a.tsv:5: unknown part of speech")
    assert conflict == "b.yaml:2: 'run' is '動かす' here, but '走る' at a.tsv:1"
    assert summary == "Entries: 5. Malformed: 2. Conflicts: 1."


def test_extracted_terms_are_those_of_the_run_and_read_back(trained, command):
    command("dict", "extract", "experiment.yaml", "--output", "terms.tsv")
    used = read_dictionary(trained.entry("Train rbmt") / "terms.tsv")
    assert used and sorted(read_dictionary(trained.folder / "terms.tsv")) == sorted(used)
    counts = [int(line.split("\t")[4]) for line in trained.lines("terms.tsv")[1:]]
    assert counts == sorted(counts, reverse=True)


def test_translate_needs_no_corpus(project, command):
    project.write("mine.tsv", ["wug\tワグ"])
    project.write("terms.tsv", ["file\t台帳"])
    project.write("in", ["The wugs open the file.", "", "Call a_b."])
    command(
        "translate",
        "--pair",
        "en-ja",
        "--dictionary",
        "mine.tsv",
        "--glossary",
        "terms.tsv",
        "--input",
        "in",
        "--output",
        "out",
    )
    assert project.lines("out") == ["ワグは台帳を開きます。", "", "a_bを呼び出します。"]
    for arguments, message in (["--pair", "en-es"], "no built-in RBMT engine"), (["work", "--pair", "en-ja"], "either"):
        with pytest.raises(InputError, match=message):
            command("translate", *arguments)


def test_a_dictionary_by_url_must_have_its_digest(project, command):
    project.write("far.tsv", ["wug\tワグ"])
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=project.folder))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    url, digest = f"http://127.0.0.1:{server.server_port}/far.tsv", hashlib.sha256("wug\tワグ\n".encode()).hexdigest()
    project.configure(dictionaries={"url": url, "sha256": "0" * 64})
    with pytest.raises(InputError, match="does not match"):
        Plan(project.config)
    project.configure(dictionaries={"url": url, "sha256": digest})
    first = Plan(project.config).chains["rbmt"].output("dev").name
    server.shutdown()
    server.server_close()
    project.configure(dictionaries="far.tsv")
    assert Plan(project.config).chains["rbmt"].output("dev").name == first
