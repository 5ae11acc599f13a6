"""Entries from general dictionaries that explain their words: EDICT, and headwords with senses and usage notes.

The likelier of two targets comes later, since the last one wins a tie.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.dictionary.entry import GENERAL, Row
from pipeline.errors import InputError

_SAMPLE = 200
_EDICT_LINE = re.compile(r"\s*(\S+)(?: \[[^\]]*\])? /(.*)")
_TAGS = re.compile(r"\(((?:[a-z][\w-]*,)*(?:n|v\w*|adj|adv|exp|pn|num|ctr|suf|pref|int|unc)(?:[-,][\w,-]+)?)\)")
_ASIDE = re.compile(r"\([^()]*\)|\{[^{}]*\}|〈[^〈〉]*〉|《[^《》]*》|\[[^\[\]]*\]")
_GLOSS = re.compile(r"[A-Za-z][\w'-]*(?: [\w'-]+){0,3}")
_NOTES = re.compile(r"\t.*(?: / |[〈《『])")
_SENSE = re.compile(r"(?:…?([をにと]))?([ぁ-ヺー一-鿿々]{1,10})")
_SENSES = 4


def is_edict(lines: list[str]) -> bool:
    sample = list(filter(str.strip, lines[:_SAMPLE]))
    return 2 * sum(bool(_EDICT_LINE.match(line)) and line.rstrip().endswith("/") for line in sample) > len(sample)


def has_usage_notes(lines: list[str]) -> bool:
    return 4 * sum(map(bool, map(_NOTES.search, lines[:_SAMPLE]))) > max(len(lines[:_SAMPLE]), 20)


def _without_asides(text: str) -> str:
    while (shorter := _ASIDE.sub("", text)) != text:
        text = shorter
    return " ".join(text.split())


def _word(headword: str, gloss: str, tags: list[str]) -> tuple[str, str, str]:
    """The gloss, the headword in its dictionary form, and the part of speech."""
    if any(tag.startswith("v") for tag in tags) and gloss.startswith("to "):
        return gloss[3:], headword, "verb"
    if tags[0].startswith("adj"):
        return gloss, headword + {"adj-na": "な", "adj-no": "の"}.get(tags[0], ""), "adjective"
    return gloss, headword, {"n": "noun", "adv": "adverb"}.get(tags[0].partition("-")[0], "")


def edict_rows(path: Path, lines: list[str], languages: Sequence[str]) -> Iterator[Row]:
    """Glosses of up to four words, for nouns, verbs, adjectives and adverbs."""
    if set(languages) != {"en", "ja"}:
        raise InputError(f"{path}: EDICT holds Japanese and English, not {' and '.join(languages)}")
    ranked: list[tuple[tuple[bool, int], Row]] = []
    for number, line in enumerate(lines, 1):
        if not (match := _EDICT_LINE.match(line)):
            ranked += [((False, 0), (number, [line]))] * bool(line.strip() and not line.startswith("#"))
            continue
        headword, tags, is_common = _without_asides(match[1].split(";")[0]), ["n"], "(P)" in line
        for place, gloss in enumerate(match[2].split("/") if headword != "？？？" else []):
            tags = found[1].split(",") if (found := _TAGS.match(gloss)) else tags
            english, japanese, pos = _word(headword, _without_asides(gloss), tags)
            if pos and _GLOSS.fullmatch(english) and not re.match(r"EntL\d", english):
                sides = [english, japanese] if languages[0] == "en" else [headword, english]
                ranked.append(((is_common, -place), (number, [*sides, pos, "", "", GENERAL])))
    return (row for _, row in sorted(ranked, key=lambda pair: pair[0]))


def noted_rows(lines: list[str]) -> Iterator[Row]:
    """From a headword, a tab and senses such as `やすり / 〈書類〉を『提出する』,出す`: the first word of each."""
    for number, line in enumerate(lines, 1):
        headwords, _, text = line.partition("\t")
        senses = (re.split("[,;]", re.sub("[『』']", "", _without_asides(sense)))[0] for sense in text.split(" / "))
        for sense in [found for found in map(_SENSE.fullmatch, senses) if found][:_SENSES][::-1]:
            target = f"〜{sense[1]}{sense[2]}" if sense[1] in ("に", "と") else sense[2]
            yield from ((number, [word, target, "", "", "", GENERAL]) for word in headwords.split(",") if word.strip())
