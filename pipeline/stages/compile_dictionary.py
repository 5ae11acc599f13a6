"""Train, for one of the user's dictionaries."""

from pathlib import Path

from pipeline.dictionary.compiled import TRIE_FILE, compile_dictionary
from pipeline.dictionary.files import DictionaryFile
from pipeline.text.lines import write_json


def compile_file(out: Path, path: Path, encoding: str, reverse: bool, pair: list[str]) -> None:
    entries = compile_dictionary(DictionaryFile(path, encoding, reverse), pair, out / TRIE_FILE)
    write_json(out / "report.json", {"entries": entries})
