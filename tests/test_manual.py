"""The manual's commands, run as they are written."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import polib
import pytest
import yaml

from pipeline.experiment.plan import Plan

ROOT = Path(__file__).parent.parent


def run_blocks(page, folder, language="sh", leave_out=()):
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
    script = "".join(line for line in "".join(blocks).splitlines(True) if not any(word in line for word in leave_out))
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    command = ["bash", "-eo", "pipefail", "-c", script] if language == "sh" else [sys.executable, "-c", script]
    return subprocess.check_output(command, cwd=folder, env=environment).decode()


@pytest.mark.slow
def test_the_translators_tutorial(tmp_path):
    folder = shutil.copytree(ROOT / "examples" / "team", tmp_path / "team")
    assert "バルブ" in run_blocks("tutorial-translators.md", folder)
    subprocess.run(["msgfmt", "--check-format", "--use-fuzzy", "-o", "ja.mo", "ja.po"], cwd=folder, check=True)
    kept, matched, label, line, plural = polib.pofile(str(folder / "ja.po"))
    assert not kept.fuzzy and f"<seg>{matched.msgstr}</seg>" in (folder / "memory.tmx").read_text(encoding="utf-8")
    assert "フォルダー" in label.msgstr and "サーバー" in line.msgstr and "<b>%(count)d</b>" in plural.msgstr_plural[0]
    assert "ファイル" in run_blocks("serving.md", folder, "python")


@pytest.mark.slow
def test_the_researchers_tutorial_and_the_page_on_analysis(tmp_path, trained):
    shutil.copytree(ROOT / "examples" / "en-ja" / "corpus", tmp_path / "corpus")
    said = run_blocks("tutorial-researchers.md", tmp_path)
    assert re.search("Train hiero +missing", said) and "B gains most" in said and (tmp_path / "judge.xlsx").exists()
    shutil.copytree(trained.workdir, trained.folder / "other-work")
    for name in "ours", "theirs":
        shutil.copy(trained.folder / "test.ja", trained.folder / f"{name}.ja")
    assert run_blocks("analysis.md", trained.folder, leave_out=["--judged"]).count("NIST") == 3


@pytest.mark.parametrize("path", sorted((ROOT / "examples" / "wat2015").glob("*.yaml")), ids=lambda path: path.stem)
def test_the_papers_tasks_read_their_corpora(tmp_path, path):
    settings = yaml.safe_load(Path(shutil.copy(path, tmp_path)).read_text())
    for name in re.findall(r"(?:ASPEC|JPC)/[^,\s]+", path.read_text()):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        files = (
            {"": "A-1 ||| 0 ||| 訳 ||| text"} if "ASPEC" in name else {f".{settings['source']}": "text", ".ja": "訳"}
        )
        for ending, line in files.items():
            (tmp_path / f"{name}{ending}").write_text(f"{line}\n", encoding="utf-8")
    plan = Plan(tmp_path / path.name)
    assert set(plan.corpora.sources.source_lines("train")) == {"text"} and len(plan.chains) == 3


def test_links_between_pages_lead_somewhere():
    def anchors(page):
        titles = re.findall("(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
        return {"", *(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)}

    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or anchor and anchor not in anchors(target):
                broken.append((page.name, name, anchor))
    assert broken == []


@pytest.mark.slow
def test_the_example_of_adding_a_system(project):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    *modules, planning = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    package = shutil.copytree(ROOT / "pipeline", project.folder / "pipeline")
    for code in modules:
        (project.folder / code.split()[1]).write_text(code)
    for name, place, added in [
        ("parts.py", "PARTS = {\n", re.search('`("gloss": .*?)`', page)[1] + ","),
        ("experiment/schema.py", "SystemType = Literal[\n", '"gloss",'),
        ("experiment/plan.py", "chain = Chain.start(shared, system.name)\n", textwrap.indent(planning, " " * 8)),
    ]:
        (package / name).write_text((package / name).read_text().replace(place, place + added))
    project.configure(systems="gloss")
    run = project.command("hybridmt", "run", project.config, env={"PYTHONPATH": str(project.folder)})
    assert run.returncode == 0, run.stderr
    assert "モーター" in "".join(project.lines("work/output/gloss.ja"))
