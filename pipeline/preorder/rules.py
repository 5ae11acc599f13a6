"""Rule files to one ordered rule set. This runs in the scheduling process, so it must not import NumPy or Numba."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pipeline.errors import InputError
from pipeline.preorder.pattern import Lists, expand
from pipeline.preorder.rule import Rule, check_known, located, read_examples, read_rule, text_of
from pipeline.yaml_text import Items, Mapping, Text, read_yaml

Purpose = Literal["preorder", "transfer"]

# The two kinds of protected token, as word lists whose members are found when rules are applied.
SPAN_LISTS = {"$code": "code", "$number": "number"}

_KEYS = ("for", "priority", "labels", "words", "disable", "rules")
_SERVES = {"preorder": {"preorder"}, "transfer": {"transfer"}, "both": {"preorder", "transfer"}}


class Example(NamedTuple):
    rule: int
    text: str
    expected: str
    origin: str


@dataclass(frozen=True)
class RuleSet:
    rules: list[Rule]  # in the order in which they are tried
    # The rest is not stored.
    origins: list[str] = field(default_factory=list, compare=False)  # FILE:LINE of each rule
    examples: list[Example] = field(default_factory=list, compare=False)
    listed_labels: set[str] = field(default_factory=set, compare=False)  # the members of named lists
    compiled: list[Any] = field(default_factory=list, compare=False, repr=False, init=False)  # by build_tables

    def __len__(self) -> int:
        return len(self.rules)

    def title(self, rule: int) -> str:
        name, origin = self.rules[rule]["id"], self.origins[rule] if self.origins else f"rule {rule + 1}"
        return f"{name} ({origin})" if name and self.origins else name or origin

    def without(self, rule: int) -> RuleSet:
        return RuleSet(self.rules[:rule] + self.rules[rule + 1 :])

    @cached_property
    def inserted(self) -> list[str]:
        """The tokens that rules insert. The number -n in an order is inserted[-n]."""
        return sorted({step["token"] for rule in self.rules for step in rule["steps"]} - {""})

    def to_json(self) -> dict[str, Any]:
        """Plain lists and dicts, free of paths, line numbers and comments."""
        return {"rules": self.rules}

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> RuleSet:
        return cls(value["rules"])


class _File(NamedTuple):
    path: Path
    strength: tuple[int, int]  # the place of its path in the list, then its priority
    serves: set[str]
    sections: dict[Any, Any]

    def section(self, key: str, kind: type) -> Any:
        value = self.sections.get(key) or kind()
        if not isinstance(value, kind):
            shape = "a map from names to lists" if kind is Mapping else "a list"
            raise InputError(f"{self.path}:{value.line}: '{key}' must be {shape}")
        return value


def load_rules(paths: Sequence[Path], purpose: Purpose) -> RuleSet:
    """The rules for one purpose in files and folders. Later paths win, and within a folder higher priorities."""
    found = (_read_file(path, place) for place, given in enumerate(paths) for path in _rule_files(given))
    every_file = sorted(found, key=lambda file: file.strength)
    files = [file for file in every_file if purpose in file.serves]
    labels = _named_lists(files, "labels", {})
    words = _named_lists(files, "words", {name: [name] for name in SPAN_LISTS})
    strengths: dict[str | int, tuple[int, int]] = {}  # a replacement takes the turn of the rule that it replaces
    active: dict[str | int, tuple[Rule, Path, Any]] = {}
    for file in files:
        for name in _disabled(file, every_file):
            active.pop(name, None)
        for rule, entry in _rules(file, labels, words):
            key = rule["id"] or len(strengths)
            strengths.setdefault(key, file.strength)
            active[key] = rule, file.path, entry
    turns = [active[key] for key in sorted(strengths, key=strengths.__getitem__, reverse=True) if key in active]
    examples = [
        Example(number, text, expected, f"{path}:{text.line}")
        for number, (_, path, entry) in enumerate(turns)
        for text, expected in read_examples(path, entry)
    ]
    origins = [f"{path}:{entry.line}" for _, path, entry in turns]
    return RuleSet([rule for rule, _, _ in turns], origins, examples, set().union(*labels.values()))


def _rule_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.iterdir() if file.suffix in (".yaml", ".yml") and file.name[0] != ".")


def _read_file(path: Path, place: int) -> _File:
    document = read_yaml(path)
    if isinstance(document, Text):
        raise InputError(f"{path}:{document.line}: expected a list of rules, as in '- VP => ADVP VBN PP 2 0 1'")
    if not isinstance(document, Mapping):
        return _File(path, (place, 0), _SERVES["preorder"], {"rules": document})
    sections: dict[Any, Any] = document
    check_known(path, sections, "key", _KEYS)
    check_known(path, [sections["for"]] if "for" in sections else [], "purpose", _SERVES)
    priority = text_of(path, sections["priority"], "'priority'") if "priority" in sections else "0"
    if not re.fullmatch("[-+]?[0-9]{1,9}", priority):
        raise InputError(f"{path}:{sections['priority'].line}: the priority '{priority}' is not a whole number")
    purpose = text_of(path, sections["for"], "'for'") if "for" in sections else "preorder"
    return _File(path, (place, int(priority)), _SERVES[purpose], sections)


def _named_lists(files: list[_File], key: str, lists: Lists) -> Lists:
    """The strongest definition of a name holds in every file. It may name itself, to extend the weaker one."""
    for file in files:
        for name, value in file.section(key, Mapping).items():
            members = text_of(file.path, value, f"the list '{name}'").split()
            with located(file.path, name):
                if not members:
                    raise InputError(f"the list '{name}' is empty")
                lists[f"${name}"] = expand(members, lists, key.removesuffix("s"))
    return lists


def _disabled(file: _File, every_file: list[_File]) -> list[str]:
    value = file.sections.get("disable")
    if not value:
        return []
    names = value if isinstance(value, Items) else [value]
    known = [
        text_of(other.path, entry["id"], "'id'")
        for other in every_file[: every_file.index(file)]
        if other.serves & file.serves
        for entry in other.section("rules", Items)
        if isinstance(entry, dict) and "id" in entry
    ]
    check_known(file.path, names, "rule id", known)
    return [text_of(file.path, name, "a rule id") for name in names]


def _rules(file: _File, labels: Lists, words: Lists) -> Iterator[tuple[Rule, Any]]:
    lines: dict[str, int] = {}
    for entry in file.section("rules", Items):
        rule = read_rule(file.path, entry, labels, words)
        if rule["id"] and rule["id"] in lines:
            raise InputError(f"{file.path}:{entry.line}: the id '{rule['id']}' is also on line {lines[rule['id']]}")
        lines[rule["id"]] = entry.line
        yield rule, entry
