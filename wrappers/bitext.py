"""The files that outside aligners read and write."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from wrappers.process import ToolError, read_output, write_lines

Sentences = Iterable[Sequence[str]]


def write_bitext(path: Path, source: Sentences, target: Sentences) -> list[bool]:
    """Write `source ||| target` lines, and say for each pair whether it was written.

    Words are written as numbers, so that no aligner splits one at U+00A0, folds its case or takes it for the separator.
    A pair with an empty side is left out: eflomal refuses it, and it spoils fast_align's length ratio.
    """
    sources, targets = _numbered(source), _numbered(target)
    if len(sources) != len(targets):
        raise ToolError(f"The aligner was given {len(sources)} source and {len(targets)} target sentences")
    pairs = list(zip(sources, targets, strict=True))
    write_lines(path, map(" ||| ".join, filter(all, pairs)))
    return list(map(all, pairs))


def copy_links(name: str, found: Path, links: Path, written: list[bool], log: Path) -> None:
    """Copy an aligner's links, with an empty line for each pair that it was not given."""
    lines = iter(read_output(name, found, sum(written), log) if any(written) else ())
    write_lines(links, (next(lines) if was_written else "" for was_written in written))


def _numbered(sentences: Sentences) -> list[str]:
    numbers: dict[str, int] = {}
    return [" ".join([str(numbers.setdefault(token, len(numbers))) for token in tokens]) for tokens in sentences]
