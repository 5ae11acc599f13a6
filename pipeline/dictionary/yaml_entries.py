"""Entries in YAML."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pipeline.dictionary.entry import Entry, Row
from pipeline.errors import InputError, unknown
from pipeline.yaml_text import Items, Mapping, Text, read_yaml

PATTERNS = "sentence patterns"  # the key under which a file holds those


def yaml_rows(path: Path) -> Iterator[Row]:
    """A list of entries, or a map from each source to its target, to the rest of its entry, or to a list of those."""
    document = read_yaml(path)
    if isinstance(document, Mapping):
        for source, value in document.items():
            for item in [] if source == PATTERNS else value if isinstance(value, Items) else [value]:
                yield _row(path, item.line, {"source": source, **_fields(item, "target")})
    elif document is not None:
        for item in document if isinstance(document, Items) else [document]:
            yield _row(path, item.line, _fields(item, "source"))


def _fields(item: Any, lone_field: str) -> dict[Any, Any]:
    if isinstance(item, Items) and lone_field == "source":
        return dict(zip(Entry._fields, item, strict=False))
    return item if isinstance(item, Mapping) else {lone_field: item}


def _row(path: Path, line: int, fields: dict[Any, Any]) -> Row:
    for key, value in fields.items():
        if key not in (*Entry._fields, "note"):
            raise InputError(f"{path}:{line}: {unknown('key', key, Entry._fields)}")
        if not isinstance(value, Text):
            raise InputError(f"{path}:{line}: the {key} must be text; quote text that starts with a bracket")
    return line, [str(fields.get(field, "")) for field in Entry._fields]
