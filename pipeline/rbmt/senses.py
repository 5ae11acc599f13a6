"""What each source means, once the engine's own entries and the user's dictionaries have been weighed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pipeline.dictionary.compiled import Compiled
from pipeline.dictionary.entry import Entry, plain_name
from pipeline.rbmt.word_classes import as_predicate, guess_pos, split_particle
from pipeline.text.japanese import morphemes

CONTENT = ("noun", "verb", "adjective")

ByPos = dict[str, Sequence[str]]  # target, conjugation class, particle


class Usage(NamedTuple):
    """Counts in a corpus."""

    links: dict[str, dict[str, int]] = {}  # by source and target
    targets: dict[str, int] = {}


def add_entries(table: dict[str, ByPos], entries: Iterable[Entry]) -> None:
    """A later entry replaces an earlier one with the same source and part of speech."""
    for entry in entries:
        known = table.setdefault(entry.source, {})
        known |= _readings(entry, known)


def _readings(entry: Entry, known: Iterable[str]) -> ByPos:
    text, particle = split_particle(entry.target)
    readings: ByPos = {}
    for pos in [entry.pos] if entry.pos else _open_parts_of_speech(text, list(known)):
        if pos not in CONTENT[1:]:
            readings[pos] = entry.target, "", ""
        else:
            readings[pos] = (*((text, entry.conjugation) if entry.conjugation else as_predicate(text, pos)), particle)
    return readings


def _open_parts_of_speech(target: str, known: list[str]) -> list[str]:
    """An entry with no part of speech has its target's. A noun may also serve as adjective and verb."""
    pos = guess_pos(target)
    if pos != "noun":
        return [pos]
    as_verb = "noun" not in known or morphemes(target)[-1].kind == "サ変接続"
    return [pos, *(other for other in known if other == "adjective" or other == "verb" and as_verb)]


class Senses:
    """A source is its tokens joined by `joiner`."""

    def __init__(
        self,
        own: dict[str, ByPos],
        joiner: str = " ",
        dictionaries: Sequence[Compiled] = (),
        usage: Usage | None = None,
        domain: str = "",
    ) -> None:
        self.own, self.joiner, self._dictionaries = own, joiner, dictionaries
        self._usage, self._domain = usage or Usage(), plain_name(domain)
        self._prefixes = {
            source[:at] for source in own for at in range(1, len(source)) if not joiner or source[at] == joiner
        }
        self.get = lru_cache(maxsize=1 << 17)(self._get)
        self.begins_entry = lru_cache(maxsize=1 << 17)(self._begins_entry)

    def _begins_entry(self, source: str) -> bool:
        """Whether a longer entry may start with these tokens."""
        return source in self._prefixes or any(one.has_prefix(source + self.joiner) for one in self._dictionaries)

    def user_entries(self, source: str) -> list[Entry]:
        """The strongest last: by priority, domain, links in the corpus, the target's frequency there, and place."""
        links, own = self._usage.links.get(source, {}), {sense[0] for sense in self.own.get(source, {}).values()}

        def linked(target: str) -> int:
            forms = target, target + "する", target + "な"
            return sum(links.get(form, 0) for form in forms) + (bool(links) and not own.isdisjoint(forms))

        def strength(entry: Entry) -> tuple[int, int, int, int]:
            fit = 1 if not entry.domain else 2 * (entry.domain == self._domain)
            return entry.priority, fit, linked(entry.target), self._usage.targets.get(entry.target, 0)

        def counts(entry: Entry, is_large: bool) -> bool:
            if entry.priority > 0 or entry.priority == 0 and not is_large:
                return True
            if entry.priority < 0 and (own or self._is_covered(source, entry.pos)):
                return False
            # It must beat the engine's own word, or the source itself where the corpus leaves that as it is.
            return not links or linked(entry.target) > max(links.get(text, 0) for text in (source, *own))

        entries = ((found.entry, one.is_large) for one in self._dictionaries for found in one.find(source))
        return sorted((entry for entry, is_large in entries if counts(entry, is_large)), key=strength)

    def _is_covered(self, source: str, pos: str) -> bool:
        """Whether a phrase is better left to the engine: any but a noun with a word that it lacks."""
        words = source.split(" ")
        return len(words) > 1 and (pos not in ("", "noun") or all(word in self.own for word in words))

    def _get(self, source: str) -> ByPos:
        own = self.own.get(source, {})
        senses = dict(own)
        for entry in self.user_entries(source):
            senses |= _readings(entry, own)
        return senses
