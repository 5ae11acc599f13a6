"""What the wrappers of Python libraries share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import metadata

from wrappers.process import ToolError

Sentence = Sequence[str]
DependencyRow = tuple[str, str, str, int, str]
"""A word's form, universal part of speech, treebank tag, head (a position from 0; -1 for a root) and relation."""

_BATCH = 256


def library_version(name: str) -> str:
    """The version of the library that our extra of the same name installs. It is not imported."""
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        raise ToolError(f"{name} is not installed. Install it with: pip install 'hybridmt[{name}]'") from None


@contextmanager
def failing_as(message: str) -> Iterator[None]:
    """Turns whatever a library raises into a ToolError. A damaged model can raise nearly any type."""
    try:
        yield
    except ToolError:
        raise
    except Exception as error:
        raise ToolError(f"{message}: {type(error).__name__}: {error}") from error


def parse_in_batches[Item](
    name: str, parse: Callable[[list[Sentence]], list[list[Item]]], sentences: Sequence[Sentence], max_length: int
) -> Iterator[list[Item]]:
    """Each sentence's result in order. One that is empty or too long is not shown to `parse`, and gets []."""
    for start in range(0, len(sentences), _BATCH):
        batch = sentences[start : start + _BATCH]
        fitting = {index: tokens for index, tokens in enumerate(batch) if 0 < len(tokens) <= max_length}
        with failing_as(f"{name} failed on sentences {start + 1} to {start + len(batch)}"):
            results = dict(zip(fitting, parse(list(fitting.values())) if fitting else [], strict=True))
        yield from (results.get(index, []) for index in range(len(batch)))
