"""The rules on who may import what."""

import ast
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ONLY_IN = {
    "luigi": ["pipeline.tasks"],
    "torch": ["pipeline.neural", "wrappers.stanza_sampling"],
    "sentencepiece": ["pipeline.neural"],
    "numba": ["pipeline.kernel"],
    "stanza": ["wrappers"],
    "spacy": ["wrappers"],
    "subprocess": ["wrappers"],
    "pickle": [],
    "pipeline": ["pipeline"],
    "pipeline.commands": ["pipeline.commands", "pipeline.cli"],
    "pipeline.stages": ["pipeline.stages"],
    "pipeline.tasks": ["pipeline.tasks", "pipeline.commands", "pipeline.api", "pipeline.__init__"],
}


def is_in(module, package):
    return f"{module}.".startswith(f"{package}.")


def imports(*folders):
    for path in (path for folder in folders for path in ROOT.glob(f"{folder}/**/*.py")):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                parent = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((module, parent + alias.name) for alias in node.names)


def test_each_package_is_imported_only_where_it_may_be():
    found = list(imports("pipeline", "wrappers"))
    assert ("pipeline.kernel", "numba") in found
    assert [
        (module, imported)
        for module, imported in found
        for package, allowed in ONLY_IN.items()
        if is_in(imported, package) and not any(is_in(module, place) for place in allowed)
    ] == []


@pytest.mark.slow
def test_what_the_benchmarks_import_from_us_exists():
    """No test runs them, as they take hours."""
    names = {name for _, name in imports("benchmarks") if is_in(name, "pipeline") or is_in(name, "wrappers")}
    assert len(list(map(pkgutil.resolve_name, names))) > 20


@pytest.mark.parametrize(
    "code",
    [
        "import pipeline, pipeline.cli",
        "import pipeline; assert not pipeline.RunAll(workdir='work').complete()",
    ],
)
def test_starting_and_scheduling_load_nothing_heavy(code, tmp_path):
    check = "import sys; print(*{'numpy', 'numba', 'torch', 'nltk', 'kenlm'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", f"{code}; {check}"], cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout.split() == []
