"""What it means for a translation to conserve the protected tokens of its source."""

from collections.abc import Callable, Sequence

IsProtected = Callable[[str], object]


def conserves(source: Sequence[str], target: Sequence[str], is_protected: IsProtected) -> bool:
    """Whether both sides hold each protected token equally often.

    A target may add bare digits that its source lacks, as `one` and `May` are written with them in many languages.
    """
    kept = sorted(filter(is_protected, source))
    return kept == sorted(token for token in filter(is_protected, target) if token in kept or not token.isdigit())
