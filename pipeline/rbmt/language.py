"""What is particular to a source language, as its language.yaml says: tags to parts of speech, and inflection."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from pipeline.rbmt.spelling import RESPELLINGS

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
        self.description = description
        self.joiner = "" if description.get("entries") == "run together" else " "
        self.objects = tuple(description.get("objects", "NP S SBAR").split())
        self.is_flat = description.get("analysis") == "mecab-ko"
        self._respelling = RESPELLINGS.get(description.get("unknown words", ""))
        self._forms = [
            (
                form["pos"],
                Form(_marks(form.get("marks", "")), _marks(form.get("derived", ""))),
                form.get("irregular", {}),
                [(re.compile(f"(?<=.){ending}$"), base) for ending, base in form["endings"].items()],
            )
            for form in description.get("forms", [])
        ]
        self.context = lru_cache(maxsize=None)(self._context)
        self.bases = lru_cache(maxsize=1 << 17)(lambda word, pos: tuple(self._bases(word, pos)))

    def respelt(self, token: str) -> str:
        """The Japanese spelling of an unknown word, if there is a way to one."""
        return self._respelling[1](token) if self._respelling and self._respelling[0].fullmatch(token) else ""

    def _context(self, tag: str, parent: str, following: str) -> Context:
        found = {"tag": tag, "parent": parent, "next": following}
        for reading in self.description["readings"]:
            if all(label in reading[key].split() for key, label in found.items() if key in reading):
                label = reading.get("label", tag)
                return Context(
                    tuple(reading["as"].split()), label, _marks(self.description.get("tag_marks", {}).get(label, ""))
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
