"""Which of a file's language codes is the one that was asked for."""

from collections.abc import Collection
from pathlib import Path

from pipeline.errors import InputError
from pipeline.text.codes import language_of

_TRADITIONAL = {"tw", "hk", "mo", "hant"}


def _plain(code: str) -> str:
    return code.lower().replace("_", "-")


def _is_traditional(code: str) -> bool:
    return bool(_TRADITIONAL.intersection(_plain(code).split("-")))


def fits(code: str, wanted: str) -> bool:
    """en-US fits en, and en fits en-US, but en-GB does not."""
    own, asked = (set(_plain(one).split("-")[1:]) for one in (code, wanted))
    return language_of(code) == language_of(wanted) and (own <= asked or asked <= own)


def require_language(path: Path, side: str, code: str | None, wanted: str) -> None:
    if code and language_of(code) != language_of(wanted):
        raise InputError(f"{path}: its {side} language is {code}, not {wanted}")


class Chooser:
    """For the units of one file."""

    def __init__(self, path: Path, wanted: str) -> None:
        self._path, self._wanted, self._chosen = path, wanted, dict[tuple[str, ...], str | None]()

    def __call__(self, codes: Collection[str]) -> str | None:
        if (key := tuple(codes)) not in self._chosen:
            found = [code for code in key if _plain(code) == _plain(self._wanted)]
            found = found or [code for code in key if fits(code, self._wanted)]
            earlier = [code for code in self._chosen.values() if code and language_of(code) == "zh"]
            found += [code for code in earlier if found and _is_traditional(code) != _is_traditional(found[0])]
            if len(set(map(_plain, found))) > 1:
                raise InputError(
                    f"{self._path}: {self._wanted} could be {found[0]} or {found[-1]}; name the one you mean"
                )
            self._chosen[key] = found[0] if found else None
        return self._chosen[key]
