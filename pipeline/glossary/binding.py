"""Makes any system use a glossary's terms, with no retraining.

A line is translated as usual, so that a term's own words give it its context. Then the system's usual translation of
the term gives way to the glossary's. Where that cannot be found once for each match, the line is translated again with
a protected token in the term's place, which every system hands through.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from pipeline.glossary.forms import as_verb, bare_word, cuts_a_word, forms_of, replacements
from pipeline.glossary.terms import Glossary, Match, Term
from pipeline.rbmt.conjugation import Predicate
from pipeline.text.segment import UNSPACED
from pipeline.text.width import normalise, usual_width

Translate = Callable[[Sequence[str]], Sequence[str]]
Edit = tuple[int, int, str]


def _occurrences(text: str, forms: Sequence[str], language: str) -> Iterator[re.Match[str]]:
    """Not inside a longer word of a script with spaces, but for a plural's ending."""
    letter = "[A-Za-z0-9_]" if language in UNSPACED else r"\w"
    before, after = (
        rf"(?:(?<!{letter})(?<!{letter}\.)|(?!{letter}))",
        rf"(?:(?<!{letter})|(?=(?:e?s)?(?!\.?{letter}|\()))",
    )
    choices = "|".join(map(re.escape, sorted(filter(None, forms), key=len, reverse=True)))
    return (
        re.finditer(f"{before}(?:{choices}){after}", text, re.IGNORECASE * (language not in UNSPACED))
        if choices
        else iter(())
    )


def _swaps(term: Term, old: str, language: str) -> dict[str, str]:
    if term.conjugation in ("", "resultative"):
        return {bare_word(old, language).lower() if language not in UNSPACED else bare_word(old, language): term.target}
    new = Predicate(term.target, term.conjugation)
    verb = as_verb(old) if new.is_verb() else Predicate(bare_word(old, language) + "な", "copula")
    if not new.is_verb() and bare_word(old, language).endswith("い"):
        verb = Predicate(bare_word(old, language), "i")
    return replacements(verb, new) if verb else {}


class _Line:
    def __init__(self, source: str, matches: list[Match], language: str) -> None:
        self._source, self._matches, self._language = normalise(source), matches, language
        self._counts = Counter(match.term for match in matches)
        self._holders: dict[Term, str] = {}

    def source(self) -> str:
        """With a holder for each term that needs one."""
        text = self._source
        for start, stop, term in reversed(self._matches):
            if term in self._holders:
                text = f"{text[:start]} {self._holders[term]} {text[stop:]}"
        return text

    def bound(self, output: str, usual: dict[Term, str]) -> str | None:
        """None if further terms now have a holder, so that the line must be translated again."""
        edits: list[Edit] = []
        missed = []
        for term in sorted(self._counts, key=lambda term: (term not in self._holders, -len(usual[term]))):
            found = self._edits(output, term, self._holders.get(term, usual[term]), edits)
            if len(found) == self._counts[term] or term in self._holders:
                edits += found
            else:
                missed.append(term)
        names = (
            name
            for number in count(1)
            if (name := f"qzTerm{number}x") not in self._source + " ".join(self._holders.values())
        )
        self._holders |= dict(zip(missed, names, strict=False))
        return None if missed else self._edited(output, edits)

    def _edits(self, output: str, term: Term, old: str, taken: list[Edit]) -> list[Edit]:
        swaps, edits = _swaps(term, old, self._language), []
        for match in _occurrences(output, list(swaps), self._language):
            edges = match.span()[: 1 if term.conjugation else 2] if self._language == "ja" else ()
            is_taken = any(start < match.end() and match.start() < stop for start, stop, _ in taken)
            if not is_taken and not any(cuts_a_word(output, edge) for edge in edges):
                new = swaps.get(match[0]) or swaps.get(match[0].lower(), term.target)
                opens = match.start() == 0 and self._source[:1].isupper() and self._language not in UNSPACED
                edits.append((*match.span(), new[0].upper() + new[1:] if opens and term.source != term.target else new))
        return edits

    def _edited(self, output: str, edits: list[Edit]) -> str:
        for start, stop, new in sorted(edits, reverse=True):
            before, after = output[:start], output[stop:]
            if self._language in UNSPACED:  # spaces stand only beside Latin letters
                before = _joined(before, new).removesuffix(new)
                after = _joined(new, after).removeprefix(new)
            output = before + new + after
        return output


def _joined(left: str, right: str) -> str:
    edge = left.rstrip()[-1:] + right.lstrip()[:1]
    if not any(map(str.isascii, edge)):
        return left.rstrip() + right.lstrip()
    return f"{left.rstrip()} {right.lstrip()}" if len(edge) == 2 and edge.isascii() and edge.isalnum() else left + right


def bind(glossary: Glossary, sources: Sequence[str], outputs: Sequence[str], translate: Translate) -> list[str]:
    """`outputs` are what `translate` gives for `sources`."""
    found = {index: matches for index, line in enumerate(sources) if (matches := list(glossary.matches(line)))}
    terms = list(dict.fromkeys(match.term for matches in found.values() for match in matches))
    usual = dict(zip(terms, translate([term.source for term in terms]) if terms else [], strict=True))
    waiting = {index: _Line(sources[index], matches, glossary.pair[1]) for index, matches in found.items()}
    results = list(outputs)
    while waiting:
        for index in list(waiting):
            if (line := waiting[index].bound(results[index], usual)) is not None:
                results[index] = line
                del waiting[index]
        for index, output in zip(
            waiting, translate([line.source() for line in waiting.values()]) if waiting else [], strict=True
        ):
            results[index] = output
    return results


def term_accuracy(glossary: Glossary, sources: Sequence[str], outputs: Sequence[str]) -> dict[str, float]:
    """How many matches there are, and the percentage whose target is in the output."""
    matched = used = 0
    for source, output in zip(sources, map(usual_width, outputs), strict=True):
        for term, times in Counter(match.term for match in glossary.matches(source)).items():
            found = _occurrences(output, forms_of(term.target, term.conjugation), glossary.pair[1])
            matched, used = matched + times, used + min(times, len(list(found)))
    return {"terms": matched, "term_accuracy": 100 * used / matched if matched else 100.0}
