"""The order half of the rule language: text such as `~2 (1 を) 0` to plain steps."""

import re
from collections import Counter
from typing import TypedDict

from pipeline.errors import InputError

REVERSE, LIFT, POSTPONE, SHOW, DROP = "~", "^", ">", "@", "-"

_TOKEN = re.compile(r"""[()]|"[^"\s]+"(?![^\s)])|'[^'\s]+'(?![^\s)])|[^\s()]+""")
_NUMBER = re.compile(r"([~^>@]*)([0-9]{1,6})")


class Step(TypedDict):
    """Output the children that one item of the pattern matched, or insert a token, or (neither) mark a landing site."""

    item: int  # -1: none
    token: str
    marks: str  # of REVERSE, LIFT, POSTPONE, SHOW and DROP
    group: int  # steps with the same number from 1 up were bracketed together


def read_order(text: str | None, drop: str, size: int) -> list[Step]:
    """The steps for a pattern of `size` items. With no text, the items that are not dropped keep their order."""
    if not all(re.fullmatch("[0-9]{1,6}", number) for number in drop.split()):
        raise InputError(f"drop '{drop}' must be numbers of items in the pattern, counted from 0")
    dropped = sorted(map(int, drop.split()))
    if text is None:
        text = " ".join(str(item) for item in range(size) if item not in dropped)
    steps = _read_steps(text)
    _check_permutation(text, [step["item"] for step in steps if step["item"] >= 0] + dropped, size)
    for item in dropped:
        steps.insert(_place_after(steps, item - 1), Step(item=item, token="", marks=DROP, group=0))
    return steps


def _read_steps(text: str) -> list[Step]:
    steps = []
    group = groups = 0
    for token in _TOKEN.findall(text):
        if token in "()":
            if (token == "(") == bool(group):
                raise InputError(f"order '{text}': brackets must come in pairs and cannot be nested")
            groups += 1
            group = 0 if group else groups
        elif number := _NUMBER.fullmatch(token):
            steps.append(Step(item=int(number[2]), token="", marks="".join(sorted(number[1])), group=group))
        else:
            quoted = len(token) > 2 and token[0] == token[-1] and token[0] in "\"'"
            steps.append(Step(item=-1, token=token[1:-1] if quoted else token * (token != LIFT), marks="", group=group))
    if group:
        raise InputError(f"order '{text}': a '(' is not closed")
    return steps


def _check_permutation(text: str, items: list[int], size: int) -> None:
    uses = Counter(items)
    faults = [f"there is no item {item}" for item in uses if item >= size]
    faults += [f"{item} is used more than once" for item, times in uses.items() if times > 1]
    faults += [f"{item} is missing (to leave it out, write 'drop: {item}')" for item in range(size) if item not in uses]
    if faults:
        raise InputError(f"order '{text}' is not a permutation of 0 to {size - 1}: {faults[0]}")


def _place_after(steps: list[Step], item: int) -> int:
    """Where the protected tokens of a dropped item go: after the item before it, and after that one's group."""
    before = next((index for index, step in enumerate(steps) if step["item"] == item >= 0), -1)
    if before >= 0 and steps[before]["group"]:
        before = max(index for index, step in enumerate(steps) if step["group"] == steps[before]["group"])
    return before + 1
