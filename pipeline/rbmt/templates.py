"""Sentence patterns matched against tokens, and filled with words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.dictionary.patterns import SLOT, Pattern
from pipeline.rbmt.generate import MARKS, Word
from pipeline.text.lines import Tokens
from pipeline.text.pieces import DEPTH
from pipeline.text.width import normalise

_MARK = re.compile(f"({'|'.join(MARKS)})")


class Template(NamedTuple):
    """Fixed text and slots take turns, fixed text first. A source's is in lower case and without spaces."""

    source: list[str]
    target: list[str]

    @classmethod
    def of(cls, pattern: Pattern) -> Template:
        source, target = (SLOT.split(normalise(text)) for text in (pattern["source"], pattern["target"]))
        source[::2] = ["".join(text.lower().split()) for text in source[::2]]
        return cls(source, target)

    def match(self, tokens: Tokens) -> dict[str, Tokens] | None:
        """The tokens of each slot: as few as can be, at least one, and with their brackets closed."""
        spelt = ["".join(token.lower().split()) for token in tokens]
        failed = set()

        def rest(part: int, start: int) -> dict[str, Tokens] | None:
            """From the fixed text with this index on."""
            if (part, start) in failed:
                return None
            failed.add((part, start))
            text = self.source[part]
            while text and start < len(tokens) and text.startswith(spelt[start]):
                text, start = text[len(spelt[start]) :], start + 1
            if text or part == len(self.source) - 1:
                return {} if not text and start == len(tokens) else None
            depth = 0
            for stop in range(start + 1, len(tokens) + 1):
                depth += DEPTH.get(tokens[stop - 1], 0)
                if not depth and (later := rest(part + 2, stop)) is not None:
                    return {self.source[part + 1]: tokens[start:stop], **later}
            return None

        return rest(0, 0)

    def fill(self, slots: dict[str, list[Word]]) -> list[Word]:
        words: list[Word] = []
        for index, part in enumerate(self.target):
            words += slots[part] if index % 2 else map(_fixed_word, filter(None, map(str.strip, _MARK.split(part))))
        return words


def _fixed_word(text: str) -> Word:
    return Word("", "auxiliary", marks=frozenset({text})) if text in MARKS else Word(text, "fixed")


def first_match(templates: Sequence[Template], tokens: Tokens) -> tuple[Template, dict[str, Tokens]] | None:
    whole = "".join("".join(tokens).lower().split())
    likely = (
        one for one in templates if whole.startswith(one.source[0]) and all(map(whole.__contains__, one.source[::2]))
    )
    return next(((one, slots) for one in likely if (slots := one.match(tokens)) is not None), None)
