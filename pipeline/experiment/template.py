"""A commented experiment file for the user's data."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from pipeline.errors import InputError
from pipeline.formats.kinds import COMPRESSED, kind_of
from pipeline.formats.units import languages_in
from pipeline.text.codes import language_of

_TEXT = """\
# Run this with `hybridmt run {name}`. Paths are relative to this file.
source: {source}
target: {target}

# TMX, XLIFF, PO, TSV, CSV or xlsx files, or prefixes of two plain text files.
# One that is written as {{path: FILE, weight: 3}} counts three times.
train:
{train}

# Left out, dev and test are taken from train by a hash of each source.
{dev}
{test}

# Terms that every translation must use: a spreadsheet, CSV, TSV or TBX file with the source and the target.
{glossary}
# do_not_translate: [Acme]

# More text in the target language, a sentence a line, makes the output more fluent.
# monolingual: [manuals.{target}]

# The default depends on the pair. `selection` chooses among those that run.
# systems: [rbmt, spe, preorder-smt, smt, hiero, tree-to-string]
"""


def _prefix(path: Path) -> Path:
    """One side of a plain corpus stands for both."""
    if kind_of(path) or not path.is_file():
        return path
    return (path.with_suffix("") if path.suffix in COMPRESSED else path).with_suffix("")


def _languages(path: Path) -> list[str]:
    if kind_of(path) and path.is_file():
        return languages_in(path, kind_of(path))
    names = (
        file.name.removeprefix(f"{path.name}.")
        for file in path.parent.iterdir()
        if file.name.startswith(f"{path.name}.")
    )
    if not (endings := sorted(name.split(".")[0] for name in names)):
        raise InputError(f"{path} is neither a file nor the prefix of one")
    return endings


def _pair(corpora: Sequence[Path], source: str, target: str) -> tuple[str, str]:
    """A memory names its source first, but plain files do not say which way they go."""
    found: dict[str, set[str]] = {}
    for code in (code for path in corpora for code in _languages(path)):
        found.setdefault(language_of(code), set()).add(code)
    codes = [min(own) if len(own) == 1 else language for language, own in found.items()]
    others = [code for code in codes if language_of(code) not in map(language_of, (source, target))]
    if not source and others and (kind_of(corpora[0]) and not target or len(others) == 1):
        source = others.pop(0)
    if not source or not (target := target or (others[0] if len(others) == 1 else "")):
        has = f"the corpus has {', '.join(codes)}" if codes else "the corpus does not name its languages"
        raise InputError(f"{has}; choose with --source and --target")
    return source, target


def experiment_text(
    output: Path,
    train: Sequence[Path],
    sets: dict[str, Path | None],
    glossaries: Sequence[Path],
    source: str,
    target: str,
) -> str:
    def quoted(path: Path) -> str:
        return json.dumps(
            os.path.relpath(path.parent.resolve() / path.name, output.parent.resolve()), ensure_ascii=False
        )

    if missing := [path for path in glossaries if not path.exists()]:
        raise InputError(f"{missing[0]} does not exist")
    corpora = list(dict.fromkeys(map(_prefix, train)))
    source, target = _pair(corpora, source, target)
    return _TEXT.format(
        name=output.name,
        source=source,
        target=target,
        train="\n".join(f"  - {quoted(path)}" for path in corpora),
        glossary=f"glossary: [{', '.join(map(quoted, glossaries))}]" if glossaries else "# glossary: [terms.xlsx]",
        **{
            name: f"{name}: {quoted(_prefix(path))}" if path else f"# {name}: {name}.tmx" for name, path in sets.items()
        },
    )
