"""Language codes as people write them."""

import re

from pipeline.errors import InputError

_ALSO_CALLED = {"jp": "ja", "jpn": "ja", "cn": "zh", "zho": "zh", "kr": "ko", "kor": "ko", "eng": "en"}


def language_of(ending: str) -> str:
    """ja for ja_JP, JA or jp, which would otherwise be segmented as if they had spaces."""
    code = re.split("[-_]", ending)[0].lower()
    return _ALSO_CALLED.get(code, code)


def split_pair(pair: str) -> tuple[str, str]:
    source, _, target = pair.partition("-")
    if not source.isalpha() or not target.isalpha():
        raise InputError(f"'{pair}' is not a pair of language codes, such as en-ja")
    return language_of(source), language_of(target)
