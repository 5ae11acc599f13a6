"""Trees drawn at random from a written grammar, for a language whose treebanks are small. The file has its format."""

import re
from itertools import accumulate
from pathlib import Path
from random import Random
from string import ascii_lowercase, digits

import yaml
from nltk import Tree

from pipeline.syntax.brackets import phrase
from pipeline.syntax.forest import ROOT
from pipeline.text.width import usual_width

_LONGEST = 45  # tokens
_FLATNESS = 8  # the word of rank r is drawn in proportion to 1 / (r + this)


class _TooLong(Exception):
    pass


class _Sampler:
    def __init__(self, path: Path, seed: int) -> None:
        written = yaml.safe_load(path.read_bytes())
        self._random, self._room = Random(seed), 0
        self._choices: dict[str, tuple[list[list[str]], list[float]]] = {}
        for name, text in written["phrases"].items():
            choices = [choice.split() for choice in text.split("|")]
            self._choices[name] = [items for _, *items in choices], list(accumulate(float(row[0]) for row in choices))
        for name, text in written["words"].items():
            weights = accumulate(1 / (rank + _FLATNESS) for rank in range(len(text.split())))
            self._choices[name] = [[word] for word in text.split()], list(weights)
        self._word_lists = set(written["words"])

    def tree(self) -> Tree:
        while True:
            self._room = _LONGEST
            try:
                return self._expand(ROOT)[0]
            except _TooLong:
                pass

    def _expand(self, item: str) -> list[Tree]:
        item, _, chance = item.partition("?")
        if chance and 100 * self._random.random() >= int(chance):
            return []
        name, _, words = item.partition(":")
        label = name.partition("_")[0]
        if words:
            return self._tag(label, self._random.choice(words.split("/")))
        choices, weights = self._choices[name]
        (items,) = self._random.choices(choices, cum_weights=weights)
        if name in self._word_lists:
            return self._tag(label, items[0])
        parts = [part for below in items for part in self._expand(below)]
        return parts if label.islower() else phrase(label, parts)

    def _tag(self, label: str, word: str) -> list[Tree]:
        self._room -= 1
        if self._room < 0:
            raise _TooLong
        word = re.sub(r"\*", lambda _: "".join(self._random.choices(ascii_lowercase, k=5)), word)
        return [Tree(label, [usual_width(re.sub("#", lambda _: self._random.choice(digits), word))])]


def sample_trees(path: Path, count: int, seed: int) -> list[Tree]:
    sampler = _Sampler(path, seed)
    return [sampler.tree() for _ in range(count)]
