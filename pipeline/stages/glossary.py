"""Train and Translate, for the glossary: its terms gathered, and one system's output made to use them."""

from pathlib import Path
from typing import Any

from pipeline.dictionary.entry import Entry
from pipeline.dictionary.files import DictionaryFile, located_entries
from pipeline.glossary.terms import GLOSSARY_FILE, Glossary
from pipeline.systems.running import Links, Runner
from pipeline.text.language import Language
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_text, save_text


def gather(
    out: Path, files: list[dict[str, Any]], kept: list[str], pair: list[str], forms: list[Any], pretokenized: bool
) -> None:
    entries = [
        entry._replace(priority=entry.priority + file["priority"])
        for file in files
        for _, entry in located_entries(DictionaryFile(file["path"], file["encoding"], file["reverse"]), pair)
    ]
    entries += [Entry(term, term) for term in kept]
    write_json(out / GLOSSARY_FILE, {"entries": entries, "pair": pair, "forms": forms, "pretokenized": pretokenized})
    write_json(out / "report.json", {"entries": len(entries)})


def use_terms(out: Path, glossary: Path, links: Links, languages: list[Language], source: Path, output: Path) -> None:
    save_text(out, Runner(*languages).with_terms(links, Glossary.load(glossary), load_text(source), load_text(output)))
