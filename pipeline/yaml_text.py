"""YAML in which every value is the text that was typed (`no`, `null` and `1.10` too) and knows its line."""

from pathlib import Path
from typing import Any

import yaml

from pipeline.errors import InputError
from pipeline.text.lines import read_text

MAX_DEPTH = 40
MAX_ALIASED_VALUES = 100_000


class Text(str):
    line: int


class Items(list[Any]):
    line: int


class Mapping(dict[Text, Any]):
    line: int


def read_yaml(path: Path) -> Any:
    """The file's one document as Text, Items and Mapping, or None if it is empty."""
    try:
        return _build(path, read_text(path))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        context = f" ({error.context})" if error.context else ""
        raise InputError(f"{path}:{line}: not valid YAML: {error.problem}{context}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not valid YAML: {error}") from None


def _build(path: Path, text: str) -> Any:
    """Builds from parser events, so that depth and alias growth are bounded before they cost anything."""
    documents: list[Any] = []
    open_nodes: list[tuple[list[Any], Any, int]] = [(documents, None, 0)]  # children, start event, size before it
    anchors: dict[str, tuple[Any, int]] = {}
    size = aliased = 0
    events: Any = yaml.parse(text, Loader=yaml.CBaseLoader)
    for event in events:
        where = f"{path}:{event.start_mark.line + 1}"
        value: Any
        if isinstance(event, yaml.CollectionStartEvent):
            if len(open_nodes) > MAX_DEPTH:
                raise InputError(f"{where}: nested more than {MAX_DEPTH} deep")
            open_nodes.append(([], event, size))
            continue
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise InputError(f"{where}: *{event.anchor} is not defined; quote text that starts with *")
            value, weight = anchors[event.anchor]
            size, aliased = size + weight, aliased + weight
            if aliased > MAX_ALIASED_VALUES:
                raise InputError(f"{where}: aliases expand to more than {MAX_ALIASED_VALUES:,} values")
            open_nodes[-1][0].append(value)
            continue
        if isinstance(event, yaml.ScalarEvent):
            value, start, size_before = Text(event.value), event, size
        elif isinstance(event, yaml.CollectionEndEvent):
            children, start, size_before = open_nodes.pop()
            value = Items(children) if isinstance(event, yaml.SequenceEndEvent) else _mapping(path, children)
        else:
            continue
        size += 1
        value.line = start.start_mark.line + 1  # type: ignore[union-attr]
        if start.anchor:
            anchors[start.anchor] = value, size - size_before
        open_nodes[-1][0].append(value)
    documents = [document for document in documents if document != ""]
    if len(documents) > 1:
        raise InputError(f"{path}:{documents[1].line}: a second YAML document; keep one a file")
    return documents[0] if documents else None


def _mapping(path: Path, children: list[Any]) -> Mapping:
    mapping = Mapping()
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key, Text):
            raise InputError(f"{path}:{key.line}: a key must be text; quote text that starts with a bracket")
        if key in mapping:
            raise InputError(f"{path}:{key.line}: the key '{key}' is given twice")
        mapping[key] = value
    return mapping
