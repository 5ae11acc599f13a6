"""Where the rules, dictionaries, grammars and example that come with the package lie."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_DATA = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent  # installed, or a checkout

EXAMPLE = _DATA / "examples" / "en-ja" / "experiment.yaml"


def shipped_folder(kind: str, source: str, target: str) -> list[Path]:
    """The pair's folder of `rules` or `dictionaries`, if it has one."""
    folder = _DATA / kind / f"{source}-{target}"
    return [folder] if folder.is_dir() else []


def shipped_grammar(language: str) -> Path | None:
    path = _PACKAGE / "syntax" / "grammars" / f"{language}.npz"
    return path if path.is_file() else None
