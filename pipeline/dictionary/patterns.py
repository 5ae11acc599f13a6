"""Sentence patterns: a source template with slots, and the target template that takes the slots' translations."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from pipeline.dictionary.files import YAML, format_of
from pipeline.dictionary.yaml_entries import PATTERNS
from pipeline.errors import InputError, unknown
from pipeline.yaml_text import Items, Mapping, Text, read_yaml

SLOT = re.compile(r"\{(\w+)\}")
MAX_SLOTS = 8


class Pattern(TypedDict):
    source: str
    target: str


def read_patterns(path: Path) -> Iterator[Pattern]:
    document = read_yaml(path) if format_of(path) in YAML else None
    listed = document.get(Text(PATTERNS)) if isinstance(document, Mapping) else None
    for item in listed if isinstance(listed, Items) else [listed] if listed else []:
        if fault := _fault(item):
            raise InputError(f"{path}:{item.line}: {fault}")
        yield Pattern(source=str(item["source"]), target=str(item["target"]))


def _fault(item: object) -> str:
    if not isinstance(item, Mapping) or not all(
        isinstance(item.get(Text(side)), Text) for side in Pattern.__annotations__
    ):
        return "a sentence pattern needs a `source` and a `target`; quote text that starts with {"
    if strange := [key for key in item if key not in ("source", "target", "note")]:
        return unknown("key", strange[0], Pattern.__annotations__)
    source, target = (Counter(SLOT.findall(item[Text(side)])) for side in ("source", "target"))
    if twice := [name for name, count in source.items() if count > 1]:
        return f"the source has the slot {{{twice[0]}}} twice"
    if lone := sorted(source.keys() ^ target.keys()):
        return f"the slot {{{lone[0]}}} must be in both the source and the target"
    if re.search(r"\}\s*\{", item[Text("source")]) or not SLOT.sub("", item[Text("source")]).strip():
        return "the source needs words of its own, and some between every two slots"
    return f"a pattern may have {MAX_SLOTS} slots at most" if len(source) > MAX_SLOTS else ""
