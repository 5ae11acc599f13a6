"""One rule: from its YAML entry to the plain form that models store."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypedDict

from pipeline.errors import InputError, unknown
from pipeline.preorder.order import Step, read_order
from pipeline.preorder.pattern import Condition, Lists, PatternReader, count_here
from pipeline.yaml_text import Items, Mapping, Text

THEN = ("stop", "continue", "repeat")

_KEYS = ("id", "rule", "parent", "order", "drop", "then", "examples")
_ARROW = re.compile("=>|⇒|->|→")
_INLINE_ORDER = re.compile(r"\s\(?[~^>@]*[0-9]+(?![^\s)])(?![^\[]*\])")


class Rule(TypedDict):
    id: str  # empty if none was typed
    node: Condition
    children: list[Condition]
    parent: Condition | None
    steps: list[Step]
    then: str  # one of THEN


@contextmanager
def located(path: Path, value: Any) -> Iterator[None]:
    """Put the file, and the line of a YAML value, before the cause of a refusal."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}:{value.line}: {error}") from None


def text_of(path: Path, value: Any, what: str) -> str:
    """A value as one text. A YAML list is the same as its members with spaces between."""
    parts = value if isinstance(value, Items) else [value]
    if not all(isinstance(part, Text) for part in parts):
        raise InputError(f"{path}:{value.line}: {what} must be text; quote it if it holds ': ' or starts with a sign")
    return " ".join(parts)


def check_known(path: Path, values: Iterable[Any], kind: str, known: Iterable[str]) -> None:
    for value in values:
        text = text_of(path, value, kind)
        if text not in known:
            raise InputError(f"{path}:{value.line}: {unknown(kind, text, known)}")


def read_rule(path: Path, entry: Any, labels: Lists, words: Lists) -> Rule:
    """An entry is a map, or just the text of its `rule` with the order at the end."""
    fields: Any = entry if isinstance(entry, Mapping) else {"rule": entry}
    check_known(path, fields if fields is entry else [], "key", _KEYS)
    check_known(path, [fields["then"]] if "then" in fields else [], "value of 'then'", THEN)
    texts = {str(key): text_of(path, value, f"'{key}'") for key, value in fields.items() if key != "examples"}
    if "rule" not in texts:
        raise InputError(f"{path}:{entry.line}: the key 'rule' is missing, as in 'rule: VP => ADVP VBN PP'")
    with located(path, fields["rule"]):
        left, right, order = _split(texts)
        node, children = _one_node(left, labels, words), PatternReader(right, labels, words).read()
        if count_here([node, *children]):
            raise InputError("'_' belongs in 'parent'; write * for any one child")
    with located(path, fields.get("parent", entry)):
        parent = _read_parent(texts["parent"], labels, words) if "parent" in texts else None
    with located(path, fields.get("order", fields.get("drop", fields["rule"]))):
        steps = read_order(order, texts.get("drop", ""), len(children))
    then = texts.get("then", "stop")
    return Rule(id=texts.get("id", ""), node=node, children=children, parent=parent, steps=steps, then=then)


def read_examples(path: Path, entry: Any) -> Iterator[tuple[Text, str]]:
    """Raw sentences, each with the tokens that all the rules together should give."""
    examples = entry.get(Text("examples")) if isinstance(entry, Mapping) else None
    if examples and not isinstance(examples, Mapping):
        raise InputError(
            f"{path}:{examples.line}: 'examples' must map sentences to orders, as in 'open it: it を open'"
        )
    for text, expected in (examples or {}).items():
        yield text, text_of(path, expected, "an example's order")


def _split(texts: dict[str, str]) -> tuple[str, str, str | None]:
    """The two sides of the arrow, and the order, wherever it was typed."""
    sides = _ARROW.split(texts["rule"], maxsplit=1)
    if len(sides) < 2:
        raise InputError(f"the rule '{texts['rule']:.200}' has no arrow, as in 'VP => ADVP VBN PP'")
    left, right = sides
    if inline := _INLINE_ORDER.search(right):
        if "order" in texts:
            raise InputError("the order is given twice: after the pattern and under 'order'")
        return left, right[: inline.start()], right[inline.start() :].strip()
    if "order" not in texts and "drop" not in texts:
        raise InputError(f"the rule '{texts['rule']:.200}' has no order, as in 'order: 2 0 1'")
    return left, right, texts.get("order")


def _one_node(text: str, labels: Lists, words: Lists) -> Condition:
    node, *others = PatternReader(text, labels, words).read()
    if others or node["count"] or node["head"]:
        raise InputError(f"'{text.strip()}' must describe one node, with no @, ?, + or ...")
    return node


def _read_parent(text: str, labels: Lists, words: Lists) -> Condition:
    parent = _one_node(text, labels, words)
    direct = sum(child["here"] for child in parent["children"])
    if direct > 1 or count_here([parent]) > direct:
        raise InputError("'_' can stand once, among the parent's own children, as in 'S(... NP _ ...)'")
    return parent
