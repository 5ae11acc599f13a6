"""A dictionary file as a trie that is mapped, not loaded, so that its size costs nothing at start-up."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import marisa_trie
from filelock import FileLock
from platformdirs import user_cache_path

from pipeline.dictionary.entry import Entry
from pipeline.dictionary.files import DictionaryFile, located_entries
from pipeline.digests import digest_of, file_digest
from pipeline.errors import InputError
from pipeline.sources import source_digest
from pipeline.text.segment import segment
from pipeline.text.width import normalise

LARGE = 10_000  # entries: nobody has weighed so many one by one against their own texts
TRIE_FILE = "entries.marisa"
RUN_TOGETHER = ("zh", "ja", "ko")  # an entry matches any run of tokens that spells it


class Found(NamedTuple):
    entry: Entry
    line: str


def source_key(source: str, language: str) -> str:
    """The source as look-up spells a run of tokens."""
    source = normalise(source)
    if language in RUN_TOGETHER:
        return source.replace(" ", "")
    is_plain = source.isascii() and source.replace(" ", "").replace("-", "").isalpha() or source.startswith("'")
    return source if is_plain or " " not in source else " ".join(segment(source, language))


def compile_dictionary(file: DictionaryFile, languages: Sequence[str], path: Path) -> int:
    """Returns the number of entries."""
    rows = [
        (
            source_key(source, languages[0]),
            "\t".join([f"{number:x}", str(line), normalise(target), *rest, str(priority)]).encode(),
        )
        for number, (line, (source, target, *rest, priority)) in enumerate(located_entries(file, languages))
    ]
    marisa_trie.BytesTrie(rows).save(str(path))
    return len(rows)


class Compiled:
    def __init__(self, path: Path, priority: int = 0) -> None:
        """`priority` is added to that of each entry."""
        self._trie, self._priority = marisa_trie.BytesTrie().mmap(str(path)), priority
        self.is_large = len(self._trie) > LARGE
        self.is_deliberate = priority > 0 or priority == 0 and not self.is_large

    def find(self, key: str) -> list[Found]:
        """In the order of the file."""
        rows = sorted(
            (value.decode().split("\t") for value in self._trie.get(key, ())), key=lambda row: int(row[0], 16)
        )
        return [
            Found(Entry(key, target, pos, conjugation, domain, int(priority) + self._priority), line)
            for _, line, target, pos, conjugation, domain, priority in rows
        ]

    def has_prefix(self, prefix: str) -> bool:
        return next(self._trie.iterkeys(prefix), None) is not None


def open_compiled(folders: Sequence[tuple[Path, int]]) -> list[Compiled]:
    """From each one's folder and priority."""
    return [Compiled(folder / TRIE_FILE, priority) for folder, priority in folders]


def compile_once(file: DictionaryFile, languages: Sequence[str]) -> Path:
    """The folder of the compiled file in the user's cache, for commands that have no experiment."""
    if not file.path.is_file():
        raise InputError(f"{file.path} does not exist")
    key = digest_of([file_digest(file.path), file.path.suffixes[-2:], *file[1:], *languages, source_digest(__name__)])
    folder = user_cache_path("hybridmt") / "dictionaries" / key[:24]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / TRIE_FILE).exists():
            compile_dictionary(file, languages, folder / "unfinished")
            (folder / "unfinished").rename(folder / TRIE_FILE)
    return folder
