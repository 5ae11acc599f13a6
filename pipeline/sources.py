"""Which of our source files a module runs, for the keys of the stage cache and of the compile cache."""

import hashlib
import re
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parent.parent
_IMPORT = re.compile(r"^\s*(?:from ([\w.]+) import (\([^)]*\)|.+)|import ([\w.]+))", re.MULTILINE)


@cache
def _source(module: str) -> str | None:
    """The text of one of our modules; None for a package, a library or a name inside a module."""
    path = _ROOT.joinpath(*module.split(".")).with_suffix(".py")
    return (
        path.read_text(encoding="utf-8") if module.startswith(("pipeline.", "wrappers.")) and path.is_file() else None
    )


@cache
def _imports(module: str) -> list[str]:
    found = []
    for parent, names, plain in _IMPORT.findall(_source(module) or ""):
        found += [plain] if plain else [parent, *(f"{parent}.{name}" for name in re.findall(r"\w+", names))]
    return found


@cache
def reachable(module: str) -> frozenset[str]:
    """The module and every name that it imports, directly or through our other modules. Imports nothing."""
    seen, pending = {module}, [module]
    while pending:
        fresh = set(_imports(pending.pop())) - seen
        seen |= fresh
        pending += fresh
    return frozenset(seen)


@cache
def source_digest(module: str) -> str:
    """Changes whenever the module, or one of ours that it reaches, is edited."""
    texts = filter(None, map(_source, sorted(reachable(module))))
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()
