"""A rule set as arrays, for the labels of one forest and the words of its sentences."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, offsets_of
from pipeline.preorder.order import DROP, LIFT, POSTPONE, REVERSE, SHOW, Step
from pipeline.preorder.pattern import WORD_PLACES, Condition
from pipeline.preorder.rule import Rule
from pipeline.preorder.rules import SPAN_LISTS, RuleSet
from pipeline.text.spans import span_kind

NONE = -1
LANDING = -(1 << 24)  # in place of an inserted token: where lifted children go


def _record(numbers: str, flags: str) -> np.dtype:
    return np.dtype([(name, "i4") for name in numbers.split()] + [(name, "?") for name in flags.split()], align=True)


_CONDITION = _record("first_word stop_word sequence", "negated head here optional many lazy")
_WORD_CONDITION = _record("place word_set", "negated")
_SEQUENCE = _record("first stop fewest most", "")  # its conditions, and how many children it can match
_RULE = _record("node sequence parent first_step stop_step", "stops repeats")
_STEP = _record("item group", "reverse lift postpone show drop")  # a negative item is an inserted token


class Patterns(NamedTuple):
    conditions: Array
    sequences: Array
    word_conditions: Array
    label_fits: Array  # bool by condition and label
    word_fits: Array  # bool by word set and word


class Tables(NamedTuple):
    patterns: Patterns
    rules: Array
    steps: Array
    rules_by_label: Rows
    nested_by_label: Rows  # the sequences that some condition asks of the children of a node with the label


def build_tables(rule_set: RuleSet, labels: Sequence[str], words: Sequence[str]) -> Tables:
    builder = _PatternBuilder()
    rules: list[tuple[int, ...]] = []
    steps: list[tuple[int, ...]] = []
    for rule in rule_set.rules:
        first_step = len(steps)
        steps += [_step(step, rule_set.inserted) for step in rule["steps"]]
        rules.append(
            (*builder.add_rule(rule), first_step, len(steps), rule["then"] == "stop", rule["then"] == "repeat")
        )
    patterns, rule_table = builder.build(labels, words), np.array(rules, _RULE)
    has_children = patterns.conditions["sequence"] != NONE
    has_children[rule_table["parent"][rule_table["parent"] != NONE]] = False  # matched on demand, since `_` varies
    nested = np.zeros((len(patterns.sequences), len(labels)), bool)
    np.logical_or.at(nested, patterns.conditions["sequence"][has_children], patterns.label_fits[has_children])
    nodes = rule_table["node"]
    may_fit = patterns.label_fits[nodes] | patterns.conditions["negated"][nodes, None]
    return Tables(patterns, rule_table, np.array(steps, _STEP), _by_label(may_fit), _by_label(nested))


def _by_label(fits: Array) -> Rows:
    return Rows(np.nonzero(fits.T)[1].astype(np.int32), offsets_of(fits.sum(axis=0)))


def _step(step: Step, inserted: list[str]) -> tuple[int, ...]:
    item = step["item"]
    if item < 0:
        item = inserted.index(step["token"]) - len(inserted) if step["token"] else LANDING
    return item, step["group"], *(mark in step["marks"] for mark in (REVERSE, LIFT, POSTPONE, SHOW, DROP))


class _PatternBuilder:
    """Equal sequences and word sets are stored once, and so matched once."""

    def __init__(self) -> None:
        self.conditions: list[tuple[int, ...]] = []
        self.label_sets: list[tuple[str, ...]] = []
        self.word_conditions: list[tuple[int, int, bool]] = []
        self.word_sets: dict[tuple[str, ...], int] = {}
        self.sequences: list[tuple[int, int, int, int]] = []
        self.sequence_ids: dict[str, int] = {}

    def add_rule(self, rule: Rule) -> tuple[int, int, int]:
        parent = self._add([rule["parent"]]) if rule["parent"] else NONE
        return self._add([rule["node"]]), self._sequence(rule["children"]), parent

    def _add(self, conditions: list[Condition]) -> int:
        """Stores the conditions side by side, and returns the index of the first."""
        rows = [self._row(condition) for condition in conditions]
        self.conditions += rows
        self.label_sets += [tuple(condition["labels"]) or ("*",) for condition in conditions]
        return len(self.conditions) - len(rows)

    def _row(self, condition: Condition) -> tuple[int, ...]:
        sequence = self._sequence(condition["children"]) if condition["children"] else NONE
        first_word = len(self.word_conditions)
        for words in condition["words"]:
            word_set = self.word_sets.setdefault(tuple(map(str.lower, words["words"])), len(self.word_sets))
            self.word_conditions.append((WORD_PLACES.index(words["place"]), word_set, words["negated"]))
        count = condition["count"]
        lazy = count == "..." and not (condition["labels"] or condition["words"] or condition["head"])
        flags = condition["negated"], condition["head"], condition["here"], count in ("?", "..."), count in ("+", "...")
        return first_word, len(self.word_conditions), sequence, *flags, lazy

    def _sequence(self, conditions: list[Condition]) -> int:
        key = repr(conditions)
        if key not in self.sequence_ids:
            first, counts = self._add(conditions), [condition["count"] for condition in conditions]
            most = np.iinfo(np.int32).max if "+" in counts or "..." in counts else len(counts)
            self.sequence_ids[key] = len(self.sequences)
            self.sequences.append((first, first + len(counts), counts.count("") + counts.count("+"), most))
        return self.sequence_ids[key]

    def build(self, labels: Sequence[str], words: Sequence[str]) -> Patterns:
        word_fits = membership(list(self.word_sets), [word.lower() for word in words])
        for name, kind in SPAN_LISTS.items():
            word_fits[[name in word_set for word_set in self.word_sets]] |= np.array(
                [span_kind(word) == kind for word in words], bool
            )
        return Patterns(
            np.array(self.conditions, _CONDITION),
            np.array(self.sequences, _SEQUENCE),
            np.array(self.word_conditions, _WORD_CONDITION),
            membership(self.label_sets, labels),
            word_fits,
        )


def membership(sets: list[tuple[str, ...]], names: Sequence[str]) -> Array:
    """By set and name, whether the set holds the name. In a member, * stands for any text."""
    found: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        found.setdefault(name, []).append(index)
    for glob in {member for members in sets for member in members if "*" in member}:
        fits = re.compile(".*".join(map(re.escape, glob.split("*")))).fullmatch
        found[glob] = [index for index, name in enumerate(names) if fits(name)]
    table = np.zeros((len(sets), len(names)), bool)
    for row, members in zip(table, sets, strict=True):
        row[list(chain.from_iterable(found.get(member, ()) for member in members))] = True
    return table
