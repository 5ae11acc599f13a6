"""Inputs that are named by a URL and its SHA-256."""

from functools import cache
from pathlib import Path

from pipeline.errors import InputError
from pipeline.experiment.schema import Input


@cache
def _downloaded(url: str, sha256: str) -> Path:
    import pooch
    from platformdirs import user_cache_path

    try:
        return Path(pooch.retrieve(url, f"sha256:{sha256}", path=user_cache_path("hybridmt") / "downloads"))
    except (OSError, ValueError) as error:
        raise InputError(f"{url}: {error}") from None


def local_path(given: Input) -> Path:
    return given.path or _downloaded(given.url, given.sha256)
