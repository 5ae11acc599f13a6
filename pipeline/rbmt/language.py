"""What is particular to a source language, as its language.yaml says: tags to parts of speech, and inflection."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

NO_SIBLING = "none"


class Context(NamedTuple):
    """How a word is read where it stands."""

    parts_of_speech: tuple[str, ...]
    label: str
    marks: frozenset[str]  # for a verb


class Form(NamedTuple):
    marks: frozenset[str] = frozenset()
    derived: frozenset[str] = frozenset()


def _marks(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Language:
    def __init__(self, description: dict[str, Any]) -> None:
        self.ignored = frozenset(description["ignored"].split())
        self.labels: dict[str, str] = description["labels"]
        self._description = description
        self._forms = [
            (
                form["pos"],
                Form(_marks(form.get("marks", "")), _marks(form.get("derived", ""))),
                form.get("irregular", {}),
                [(re.compile(f"(?<=.){ending}$"), base) for ending, base in form["endings"].items()],
            )
            for form in description["forms"]
        ]
        self.context = lru_cache(maxsize=None)(self._context)
        self.bases = lru_cache(maxsize=1 << 17)(lambda word, pos: tuple(self._bases(word, pos)))

    def _context(self, tag: str, parent: str, following: str) -> Context:
        found = {"tag": tag, "parent": parent, "next": following}
        for reading in self._description["readings"]:
            if all(label in reading[key].split() for key, label in found.items() if key in reading):
                label = reading.get("label", tag)
                return Context(
                    tuple(reading["as"].split()), label, _marks(self._description["tag_marks"].get(label, ""))
                )
        return Context((), tag, frozenset())

    def _bases(self, word: str, pos: str) -> Iterator[tuple[str, Form]]:
        """What the word may be listed as, likeliest first. Lower case is tried too, except for an acronym."""
        for spelling in dict.fromkeys((word, word.lower() if word.istitle() or word[1:].islower() else word)):
            forms = [form[1:] for form in self._forms if form[0] == pos]
            irregular = [(table[spelling], form) for form, table, _ in forms if spelling in table]
            # An irregular verb form outranks a verb that is spelt the same: found, left, saw.
            yield from [*irregular, (spelling, Form())] if pos == "verb" else [(spelling, Form()), *irregular]
            for form, _, endings in forms:
                yield from ((ending.sub(base, spelling), form) for ending, base in endings if ending.search(spelling))
