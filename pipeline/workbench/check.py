"""Faults of rules that are well formed: unknown labels, rules that cannot fire, and examples that do not hold."""

from collections.abc import Iterator

import numpy as np

from pipeline.errors import unknown
from pipeline.preorder.apply import order_tokens, trace
from pipeline.preorder.pattern import Condition
from pipeline.preorder.rule import Rule
from pipeline.preorder.rules import RuleSet
from pipeline.preorder.tables import membership
from pipeline.workbench.reading import Reader


def _conditions(conditions: list[Condition]) -> Iterator[Condition]:
    for condition in conditions:
        yield condition
        yield from _conditions(condition["children"])


def _unknown_labels(rule: Rule, labels: list[str], listed: set[str]) -> Iterator[str]:
    """A named list may hold labels for other parsers, so its members count only if none of a test is known."""
    for condition in _conditions([rule["node"], *rule["children"], *filter(None, [rule["parent"]])]):
        known = [row.any() for row in membership([(name,) for name in condition["labels"]], labels)]
        for name, is_known in zip(condition["labels"], known, strict=True):
            if not is_known and not (name in listed and any(known)):
                yield unknown("label", name, labels)


def _node_labels(rule: Rule, labels: list[str]) -> set[str]:
    """Those that it may fire on."""
    fits = membership([tuple(rule["node"]["labels"]) or ("*",)], labels)[0] | rule["node"]["negated"]
    return {label for label, fit in zip(labels, fits, strict=True) if fit}


def _takes_all(rule: Rule) -> bool:
    (first, *others), node = rule["children"], rule["node"]
    tests = [others, rule["parent"], *(part[key] for part in (node, first) for key in ("words", "children", "negated"))]
    return not any(tests) and first["count"] in ("...", "+") and first["labels"] in ([], ["*"]) and not first["head"]


def _never_fires(rules: RuleSet, index: int, by_rule: list[set[str]], phrases: set[str]) -> Iterator[str]:
    rule = rules.rules[index]
    if by_rule[index] and not by_rule[index] & phrases:
        yield "it can never fire, as a tag has no children"
    heads = [item for item in rule["children"] if item["head"] and not item["negated"] and item["count"] in ("", "+")]
    if len(heads) > 1:
        yield "it can never fire, as a phrase has one head"
    as_parsed = True  # no rule in between can have changed the children
    for earlier in range(index - 1, -1, -1):
        other = rules.rules[earlier]
        if other["then"] != "stop":
            as_parsed &= not by_rule[earlier] & by_rule[index]
        elif by_rule[index] and by_rule[earlier] >= by_rule[index]:
            alike = (other["node"], other["children"]) == (rule["node"], rule["children"])
            if _takes_all(other) or as_parsed and alike and other["parent"] in (None, rule["parent"]):
                yield f"it can never fire, as {rules.title(earlier)} comes first and takes all that it matches"
                return


def _failed_examples(rules: RuleSet, reader: Reader) -> Iterator[str]:
    sentences = [reader.truecase(reader.tokens(example.text)) for example in rules.examples]
    orders, firings = trace(rules, reader.parse(sentences), sentences)
    for index, (example, tokens) in enumerate(zip(rules.examples, sentences, strict=True)):
        found = order_tokens(orders.best(index), tokens, rules.inserted)
        if not np.any((firings["sentence"] == index) & (firings["rule"] == example.rule)):
            yield f"{example.origin}: the rule does not fire on its example '{example.text}'"
        elif " ".join(found).split() != example.expected.split():
            yield f"{example.origin}: the example gives '{' '.join(found)}', not '{example.expected}'"


def faults(rules: RuleSet, reader: Reader) -> Iterator[str]:
    """Each starts with its file and line."""
    labels, tags = reader.labels()
    phrases = set(labels) - tags
    by_rule = [_node_labels(rule, labels) for rule in rules.rules]
    for index, rule in enumerate(rules.rules):
        found = [*_unknown_labels(rule, labels, rules.listed_labels), *_never_fires(rules, index, by_rule, phrases)]
        yield from (f"{rules.origins[index]}: {fault}" for fault in dict.fromkeys(found))
    yield from _failed_examples(rules, reader)
