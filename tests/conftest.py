import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parent.parent
CORPUS = ROOT / "examples" / "en-ja" / "corpus"


def pytest_sessionfinish(session):
    """A skipped test would hide a missing tool."""
    if session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


class Project:
    """A user's folder: a small experiment on the first lines of the bundled corpus."""

    def __init__(self, folder, train=120):
        self.folder, self.config, self.workdir = folder, folder / "experiment.yaml", folder / "work"
        folder.mkdir(exist_ok=True)
        for split, size in ("train", train), ("dev", 12), ("test", 10):
            for language in "en", "ja":
                lines = (CORPUS / f"{split}.{language}").read_text(encoding="utf-8").splitlines()
                self.write(f"{split}.{language}", lines[:size])
        quick = [{"name": name, "beam": 30, "tuning_rounds": 1} for name in ("rbmt", "spe", "preorder-smt", "smt")]
        self.settings = {"source": "en", "target": "ja", "train": "train", "dev": "dev", "test": "test"}
        self.configure(systems=quick)

    def configure(self, **settings):
        self.settings = {key: value for key, value in (self.settings | settings).items() if value is not None}
        self.config.write_text(yaml.safe_dump(self.settings, sort_keys=False), encoding="utf-8")

    def write(self, name, lines):
        (self.folder / name).write_bytes("".join(f"{line}\n" for line in lines).encode())

    def lines(self, name):
        return (self.folder / name).read_bytes().decode().split("\n")[:-1]

    def results(self):
        return json.loads((self.workdir / "results.json").read_bytes())

    def entry(self, title):
        return self.workdir / "cache" / next(step["entry"] for step in self.results()["steps"] if step["step"] == title)

    def _entries(self):
        paths = (self.folder / self.settings.get("cache", "work/cache")).glob("*/manifest.json")
        records = {path.parent.name: json.loads(path.read_bytes())["made_from"] for path in paths}
        return {(name, record["run"], record["step"]) for name, record in records.items()}

    def run(self, task="RunAll", succeeds=True, **parameters):
        """Runs a task in this process, and returns the titles of the steps that were computed."""
        import luigi

        import pipeline
        from pipeline.tasks.run import unlock_workdir

        before = self._entries()
        luigi.task_register.Register.clear_instance_cache()
        goal = getattr(pipeline, task)(config=str(self.config), workdir=str(self.workdir), **parameters)
        status = luigi.build([goal], detailed_summary=True).status
        unlock_workdir(self.workdir)
        assert (status == luigi.LuigiStatusCode.SUCCESS) == succeeds
        return {title for _, _, title in self._entries() - before}

    def start(self, program, *arguments, **options):
        """One of the commands that were installed beside this interpreter."""
        command = [Path(sys.executable).with_name(program), *map(str, arguments)]
        environment = os.environ | options.pop("env", {})
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=self.folder, env=environment, **pipes | options)

    def command(self, *arguments, given=b"", **options):
        process = self.start(*arguments, **options)
        output, errors = process.communicate(given)
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors.decode(errors="replace"))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture(scope="session")
def new_project():
    return Project


@pytest.fixture(scope="session")
def _trained(tmp_path_factory):
    original = Project(tmp_path_factory.mktemp("trained"))
    original.run()
    return original


@pytest.fixture
def trained(_trained, project):
    """A copy of a finished run of all four systems."""
    shutil.copytree(_trained.workdir, project.workdir)
    return project


@pytest.fixture(scope="session")
def server(_trained):
    """The address of a server of that run."""
    arguments = "serve", "work", "--port", 0, "--max-characters", 1000
    process = _trained.start("hybridmt", *arguments, env={"HYBRIDMT_API_KEY": "open sesame"})
    yield process.stdout.readline().decode().split()[-1]
    process.terminate()
    assert process.communicate()[1] == b""


@pytest.fixture(scope="session")
def awkward_lines():
    """Lines with the text that must come through once, as typed."""
    spans = [
        *["a | b", "|||", "[]", "(((", "[X]", "-LRB-", "<s>", "</s>", "<unk>", "&amp;", "1 < 2", "Hi/Hello", "x@y"],
        *["^a$", "\\", "os.path.join()", "--force", "%s", "{name}", "3.5 mm", "H2O", "https://example.com/a?b=1"],
    ]
    lines = [(f"Open the file with {span} first.", span) for span in spans] + [(span, span) for span in spans]
    lines += [(f"Check a_b{space}and the motor 13.", "a_b") for space in "\r\u2028\x85\x0c\t\0\u3000\u00a0"]
    return [*lines, ("Stop the motor １３.", "13"), ("", ""), (" \t", "")]
