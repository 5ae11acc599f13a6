"""A rule set as arrays, for the labels of one forest and the words of its sentences."""

import re
from collections.abc import Sequence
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


class _Compiled:
    """What a rule set's tables owe to neither the labels nor the words of a batch."""

    def __init__(self, rule_set: RuleSet) -> None:
        builder = _PatternBuilder()
        rules: list[tuple[int, ...]] = []
        steps: list[tuple[int, ...]] = []
        for rule in rule_set.rules:
            first_step = len(steps)
            steps += [_step(step, rule_set.inserted) for step in rule["steps"]]
            rules.append(
                (*builder.add_rule(rule), first_step, len(steps), rule["then"] == "stop", rule["then"] == "repeat")
            )
        self.rules, self.steps = np.array(rules, _RULE), np.array(steps, _STEP)
        self._rows = (
            np.array(builder.conditions, _CONDITION),
            np.array(builder.sequences, _SEQUENCE),
            np.array(builder.word_conditions, _WORD_CONDITION),
        )
        self._label_sets, self._word_sets = _Sets(builder.label_sets), _Sets(list(builder.word_sets))
        self._of_spans = {kind: [name in own for own in builder.word_sets] for name, kind in SPAN_LISTS.items()}

    def patterns(self, labels: Sequence[str], words: Sequence[str]) -> Patterns:
        word_fits = self._word_sets.holding([word.lower() for word in words])
        for kind, sets in self._of_spans.items():
            word_fits[sets] |= np.array([span_kind(word) == kind for word in words], bool)
        return Patterns(*self._rows, self._label_sets.holding(labels), word_fits)


def build_tables(rule_set: RuleSet, labels: Sequence[str], words: Sequence[str]) -> Tables:
    """Compiling the rules would take half the time of translating one sentence, so the set keeps the result."""
    if not rule_set.compiled:
        rule_set.compiled.append(_Compiled(rule_set))
    compiled = rule_set.compiled[0]
    patterns, rule_table = compiled.patterns(labels, words), compiled.rules
    has_children = patterns.conditions["sequence"] != NONE
    has_children[rule_table["parent"][rule_table["parent"] != NONE]] = False  # matched on demand, since `_` varies
    nested = np.zeros((len(patterns.sequences), len(labels)), bool)
    np.logical_or.at(nested, patterns.conditions["sequence"][has_children], patterns.label_fits[has_children])
    nodes = rule_table["node"]
    may_fit = patterns.label_fits[nodes] | patterns.conditions["negated"][nodes, None]
    return Tables(patterns, rule_table, compiled.steps, _by_label(may_fit), _by_label(nested))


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


class _Sets:
    """In a member, * stands for any text."""

    def __init__(self, sets: list[tuple[str, ...]]) -> None:
        self._size, self._rows = len(sets), dict[str, list[int]]()
        for row, members in enumerate(sets):
            for member in members:
                self._rows.setdefault(member, []).append(row)
        globs = (member for member in self._rows if "*" in member)
        self._globs = {glob: re.compile(".*".join(map(re.escape, glob.split("*")))).fullmatch for glob in globs}

    def holding(self, names: Sequence[str]) -> Array:
        """By set and name, whether the set holds the name."""
        table = np.zeros((self._size, len(names)), bool)
        for index, name in enumerate(names):
            if name in self._rows:
                table[self._rows[name], index] = True
        for glob, fits in self._globs.items():
            if fitting := [index for index, name in enumerate(names) if fits(name)]:
                table[np.ix_(self._rows[glob], fitting)] = True
        return table


def membership(sets: list[tuple[str, ...]], names: Sequence[str]) -> Array:
    return _Sets(sets).holding(names)
