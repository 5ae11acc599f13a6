"""A term list from a word-aligned corpus: content words and short noun phrases, each with its usual translation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pipeline.arrays import Rows, gather, load_arrays
from pipeline.dictionary.entry import Entry
from pipeline.parallel import map_in_processes, pays_for_processes
from pipeline.rbmt.analysis import context_of, source_trees
from pipeline.rbmt.language import Language
from pipeline.rbmt.lexicon import Lexicon
from pipeline.rbmt.senses import CONTENT, ByPos, Senses
from pipeline.rbmt.tree import Node
from pipeline.rbmt.word_classes import adjective_class, verb_class
from pipeline.smt.align.links import read_links
from pipeline.syntax.forest import Forest, slice_forest
from pipeline.text.japanese import morphemes
from pipeline.text.lines import Tokens
from pipeline.text.pieces import load_sentences
from pipeline.text.spans import span_kind

MAX_WORDS = 4
MAX_TARGET_TOKENS = 6
MIN_COUNT = 2
MIN_SHARE = 0.3  # of the source's occurrences
MIN_STRICT_SHARE = 0.4  # for phrases, adjectives and adverbs
MIN_OVERRULING_COUNT = 6
OVERRULING_RATIO = 1.5  # how many times as often as a shipped translation another must occur to replace it

_KEPT_LINKS = 10
_BLOCK = 4000  # pairs
_LIGHT_VERB = ("し", "する", "さ", "すれ", "せ", "でき", "できる", "す")


class Corpus(NamedTuple):
    source: Sequence[Tokens]
    target: Sequence[Tokens]
    forest: Forest | None  # for a language that is not parsed
    links: Rows

    @classmethod
    def load(cls, train: Path, parses: Path | None, links: Path) -> Corpus:
        sides = load_sentences(train), load_sentences(train, "target")
        return cls(*sides, load_arrays(parses, Forest) if parses else None, read_links(links / "links.txt"))

    def part(self, start: int, stop: int) -> Corpus:
        forest = slice_forest(self.forest, start, stop) if self.forest else None
        links = gather(self.links, np.arange(start, stop))
        return Corpus(self.source[start:stop], self.target[start:stop], forest, links)


Occurrence = tuple[tuple[str, ...], str, tuple[str, ...], str]


def count_occurrences(corpus: Corpus, shipped: Lexicon) -> Counter[Occurrence]:
    if not pays_for_processes(size := len(corpus.source)):
        return Counter(_occurrences(corpus, shipped))
    parts = (corpus.part(start, min(start + _BLOCK, size)) for start in range(0, size, _BLOCK))
    total = Counter[Occurrence]()
    for counts in map_in_processes(partial(_count, shipped.senses.own, shipped.language.description), parts):
        total.update(counts)
    return total


def _count(senses: dict[str, ByPos], description: dict[str, Any], corpus: Corpus) -> Counter[Occurrence]:
    """For another process, to which a Lexicon cannot be sent."""
    language = Language(description)
    return Counter(_occurrences(corpus, Lexicon(Senses(senses, language.joiner), language)))


class Terms:
    """How often each candidate has each translation. An empty one counts the uses whose links were of no use."""

    def __init__(self, occurrences: Counter[Occurrence], vocabulary: set[str], shipped: Lexicon) -> None:
        join = shipped.senses.joiner.join
        self.counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._bases, self._shipped = {}, shipped
        for (words, pos, linked, following), count in occurrences.items():
            surface = join(words)
            base = self._bases[surface, pos] = join((*words[:-1], _base(words[-1], pos, shipped, vocabulary)))
            target = surface if linked == words and pos != "verb" else _dictionary_form(linked, following, pos)
            self.counts[base, pos][base if target == surface else target] += count
            if pos == "noun" and base != surface:  # a plural or a capital may have a sense of its own
                self.counts[surface, pos][target] += count

    def entries(self) -> list[Entry]:
        """The terms that the shipped dictionary lacks, or translates otherwise than the corpus clearly does."""
        chosen = {key: _usual(key, targets, self._shipped) for key, targets in self.counts.items()}
        return [
            Entry(source, target, pos, _conjugation(target, pos))
            for (source, pos), target in sorted(chosen.items())
            if target and target != _listed(source, pos, self._shipped)
            if (base := self._bases.get((source, pos), source)) == source
            or (self.counts[source, pos][target] > 2 * MIN_COUNT and target != chosen.get((base, pos)))
        ]

    def table(self) -> list[Sequence[object]]:
        """The entries under a header, with their counts and the translations that they beat."""
        rows = []
        for entry in self.entries():
            targets = self.counts[entry.source, entry.pos]
            others = " / ".join(
                f"{text} {count}" for text, count in targets.most_common(4) if text not in ("", entry.target)
            )
            rows.append((*entry[:4], targets[entry.target], targets.total(), others))
        return [(*Entry._fields[:4], "count", "uses", "other translations"), *sorted(rows, key=lambda row: -row[4])]

    def links(self) -> dict[str, dict[str, int]]:
        """By source, its commonest translations in any part of speech."""
        totals: dict[str, Counter[str]] = defaultdict(Counter)
        for (source, _), targets in self.counts.items():
            totals[source].update({target: count for target, count in targets.items() if target})
        return {source: dict(targets.most_common(_KEPT_LINKS)) for source, targets in totals.items() if targets}


def _listed(source: str, pos: str, shipped: Lexicon) -> str:
    return shipped.senses.get(source).get(pos, [""])[0]


def _usual(key: tuple[str, str], targets: Counter[str], shipped: Lexicon) -> str:
    """The commonest translation if the evidence is enough, or else the shipped one."""
    source, pos = key
    count, target = max(((count, target) for target, count in targets.items() if target), default=(0, ""))
    listed = _listed(source, pos, shipped)
    covered = any(shipped.find(source, other) for other in (*CONTENT, "adverb", "pronoun"))
    if target == source and not covered and " " not in source and not shipped.language.respelt(source):
        return listed  # it stays as typed anyway
    # Links to adjectives and adverbs lose endings and negations, and a term cannot choose a particle.
    if (covered and pos not in ("noun", "verb")) or (listed and shipped.senses.get(source)[pos][2]):
        return listed
    needed = max(MIN_OVERRULING_COUNT, OVERRULING_RATIO * targets[listed]) if covered else MIN_COUNT
    share = MIN_SHARE if pos in ("noun", "verb") and " " not in source else MIN_STRICT_SHARE
    return target if count >= max(needed, share * targets.total()) else listed


def _conjugation(target: str, pos: str) -> str:
    return {"verb": verb_class, "adjective": adjective_class}[pos](target) if pos in CONTENT[1:] else ""


def _base(token: str, pos: str, shipped: Lexicon, vocabulary: set[str]) -> str:
    """The listed form, or else the last uninflected form that the corpus has. Degrees are words of their own."""
    bases = [base for base, form in shipped.language.bases(token, pos) if not form.marks]
    listed = [base for base in bases if pos in shipped.senses.get(base)]
    return next(iter(listed or [base for base in bases[1:] if base in vocabulary and len(base) > 2]), token)


def _occurrences(corpus: Corpus, shipped: Lexicon) -> Iterator[Occurrence]:
    """Each candidate with its part of speech, its linked target tokens (if usable) and the token after them."""
    for sentence, tree in enumerate(source_trees(corpus.source, corpus.forest, shipped, by_token=True)):
        if tree is None:
            continue
        source, target = [leaf.token for leaf in tree[1]], corpus.target[sentence]
        targets_of: list[list[int]] = [[] for _ in source]
        sources_of: list[list[int]] = [[] for _ in target]
        for at, to in corpus.links.row(sentence).tolist():
            targets_of[at].append(to)
            sources_of[to].append(at)
        for start, stop, pos in _candidates(tree[1], shipped):
            linked = [to for at in range(start, stop) for to in targets_of[at]]
            low, high = (min(linked), max(linked) + 1) if linked else (0, 0)
            if pos == "noun":
                whole = all(targets_of[start:stop]) and high - low <= MAX_TARGET_TOKENS
                whole = whole and all(start <= at < stop for to in range(low, high) for at in sources_of[to])
                yield tuple(source[start:stop]), pos, tuple(target[low:high]) if whole else (), ""
            else:
                if high - low > MAX_TARGET_TOKENS:
                    low = high = 0
                yield (source[start],), pos, tuple(target[low:high]), "".join(target[high : high + 1]) if high else ""


def _candidates(leaves: list[Node], shipped: Lexicon) -> Iterator[tuple[int, int, str]]:
    run = 0  # nouns and adjectives in a row under one parent
    for at, leaf in enumerate(leaves):
        pos = (*context_of(leaf, shipped.language).parts_of_speech, "")[0].replace("predicate", "adjective")
        if pos not in (*CONTENT, "adverb") or not _is_open_class(leaf.token, shipped):
            run = 0
            continue
        yield at, at + 1, pos
        run = 0 if pos in ("verb", "adverb") else run + 1 if run and leaf.parent is leaves[at - 1].parent else 1
        if pos == "noun":
            yield from ((at + 1 - length, at + 1, pos) for length in range(2, min(run, MAX_WORDS) + 1))


@lru_cache(maxsize=1 << 16)
def _is_open_class(token: str, shipped: Lexicon) -> bool:
    """Not protected, not an auxiliary, and not a word that stands for marks."""
    senses = shipped.senses.get(token.lower())
    marked = any(sense[0].startswith("<") or " <" in sense[0] for sense in senses.values())
    return token[0].isalpha() and not span_kind(token) and not marked


@lru_cache(maxsize=1 << 17)
def _dictionary_form(tokens: tuple[str, ...], following: str, pos: str) -> str:
    """The linked tokens as a dictionary would list them; empty if they are not of this part of speech."""
    text = "".join(tokens)
    parts = list(morphemes(text + following)) if tokens else []
    while parts and parts[0].pos in ("助詞", "助動詞", "記号"):
        text = text[len(parts.pop(0).text) :]
    if not text or not parts or not text.replace("ー", "").isalnum() or len(tokens) > 1 and text.isascii():
        return ""
    kinds = [part.pos for part in parts]
    stem_length = next((at for at, kind in enumerate(kinds) if kind not in ("名詞", "接頭詞")), len(parts))
    stem = "".join(part.text for part in parts[:stem_length])[: len(text)]
    after = parts[stem_length] if stem_length < len(parts) else None
    if pos == "noun":
        while parts and parts[-1].pos in ("助詞", "助動詞"):
            text = text[: -len(parts.pop().text)]
        return text if parts and parts[-1].pos == "名詞" and parts[-1].kind not in ("非自立", "代名詞", "数") else ""
    if pos == "verb":
        if stem:
            return (
                stem + "する"
                if after and after.text in _LIGHT_VERB or parts[stem_length - 1].kind == "サ変接続"
                else ""
            )
        usable = after and after.pos == "動詞" and after.kind == "自立" and after.base not in ("する", "できる", "*")
        return after.base if after and usable and verb_class(after.base) else ""
    if pos == "adverb":
        if stem and after and after.text in ("に", "で"):
            return stem + after.text
        return parts[0].text if kinds[0] in ("副詞", "接続詞") or parts[0].kind == "副詞可能" else ""
    if any(part.base in ("ない", "ぬ") for part in parts):
        return text if adjective_class(text) else ""
    if stem and after and after.text in ("な", "の"):
        return stem + after.text
    if stem and after and after.text in ("さ", "し"):
        return stem + ("された" if after.text == "さ" else "した")
    if stem:
        return stem + "な" if parts[stem_length - 1].kind == "形容動詞語幹" and after and after.pos != "名詞" else stem
    return parts[0].base if kinds[0] in ("形容詞", "連体詞") else ""
