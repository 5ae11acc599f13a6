"""The package as users get it: in a fresh environment, run from an empty folder."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder / "bin"


def wheel(folder):
    litter = shutil.ignore_patterns(".*", "build", "dist", "work", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, folder / "source", ignore=litter)
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, folder / "source"], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("origin", [wheel, git_url])
def test_run_all_from_an_empty_folder(programs, tmp_path, origin):
    subprocess.run([programs / "pip", "uninstall", "--yes", "hybridmt"], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", origin(tmp_path)], check=True, cwd=tmp_path)
    empty = tmp_path / "empty"
    empty.mkdir()
    subprocess.run([programs / "luigi", "--module", "pipeline", "RunAll"], cwd=empty, check=True)
    scores = json.loads((empty / "work" / "results.json").read_bytes())["systems"]
    assert list(scores) == ["rbmt", "spe", "preorder-smt", "selection"]
    assert min(system["bleu"] for system in scores.values()) > 35
    source = ROOT / "examples" / "en-ja" / "corpus" / "test.en"
    again = subprocess.check_output([programs / "hybridmt", "translate", "work", "--input", source], cwd=empty)
    assert again == (empty / "work" / "output" / "selection.ja").read_bytes()
    assert (empty / "work" / "report.html").exists()


def test_an_export_gives_the_same_bytes_in_the_fresh_environment(programs, trained, tmp_path):
    subprocess.run([programs / "pip", "install", "--quiet", wheel(tmp_path)], check=True, cwd=tmp_path)
    assert trained.command("hybridmt", "export", "work", "out").returncode == 0
    given, expected = ((trained.folder / name).read_bytes() for name in ("test.en", "work/output/selection.ja"))
    shutil.copytree(trained.folder / "out", tmp_path / "renamed")
    shutil.rmtree(trained.folder)
    command = [programs / "hybridmt", "translate", "renamed"]
    assert subprocess.check_output(command, input=given, cwd=tmp_path) == expected
