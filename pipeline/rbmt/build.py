"""Builds an engine's folder from rules, dictionaries and, if there is one, a word-aligned corpus."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pipeline.arrays import Rows
from pipeline.errors import InputError
from pipeline.preorder.rules import RuleSet
from pipeline.rbmt.dictionary_files import LANGUAGE_FILE, Entry, dictionary_paths, read_dictionary, write_dictionary
from pipeline.rbmt.engine import LEXICON_FILE, RULES_FILE
from pipeline.rbmt.language import Language
from pipeline.rbmt.lexicon import CONTENT, Lexicon, Senses
from pipeline.rbmt.terms import Corpus, extract_terms
from pipeline.rbmt.word_classes import as_predicate, guess_pos, split_particle, verb_class
from pipeline.syntax.forest import Forest
from pipeline.text.japanese import morphemes
from pipeline.text.lines import Tokens, write_json
from pipeline.text.segment import segment
from pipeline.text.width import normalise
from pipeline.yaml_text import read_yaml

TERMS_FILE = "terms.tsv"


def build_engine(
    folder: Path,
    source_language: str,
    target_language: str,
    rule_set: RuleSet,
    shipped: Sequence[Path],
    user: Sequence[tuple[Path, str]],
    corpus: tuple[Sequence[Tokens], Sequence[Tokens], Forest, Rows] | None,
) -> dict[str, int]:
    """Write all that Engine needs and count it. The user's entries win over terms, and terms over shipped entries."""
    language_files = [path / LANGUAGE_FILE if path.is_dir() else path for path in shipped]
    language_files = [path for path in language_files if path.name == LANGUAGE_FILE and path.is_file()]
    if target_language != "ja" or not language_files:
        raise InputError(f"there is no built-in RBMT engine for {source_language}-{target_language}")
    description = read_yaml(language_files[-1])
    languages = source_language, target_language
    shipped_entries = _read([(path, "utf-8") for path in shipped], languages)
    user_entries = _read(user, languages)

    senses: Senses = {}
    _add(senses, shipped_entries)
    terms = extract_terms(Corpus(*corpus), Lexicon(senses, Language(description))) if corpus else []
    _add(senses, terms)
    _give_way(senses, user_entries, Lexicon(senses, Language(description)))
    _add(senses, user_entries)

    folder.mkdir(parents=True, exist_ok=True)
    inserted = {token: verb_class(token) for token in rule_set.inserted}
    write_json(folder / LEXICON_FILE, {"language": description, "inserted": inserted, "senses": senses})
    write_json(folder / RULES_FILE, rule_set.to_json())
    write_dictionary(folder / TERMS_FILE, terms)
    return {
        "rules": len(rule_set),
        "shipped_entries": len(shipped_entries),
        "extracted_terms": len(terms),
        "user_entries": len(user_entries),
    }


def _read(paths: Iterable[tuple[Path, str]], languages: tuple[str, str]) -> list[Entry]:
    """The entries of files and folders, with sources split as sentences are."""

    def tokenised(source: str) -> str:
        is_plain = source.isascii() and source.replace(" ", "").replace("-", "").isalpha() or source.startswith("'")
        return source if is_plain or " " not in source else " ".join(segment(source, languages[0]))

    return [
        entry._replace(source=tokenised(normalise(entry.source)), target=normalise(entry.target))
        for path, encoding in paths
        for file in dictionary_paths(path)
        for entry in read_dictionary(file, encoding, languages)
    ]


def _add(senses: Senses, entries: Iterable[Entry]) -> None:
    """A later entry replaces an earlier one with the same source and part of speech."""
    for source, target, given_pos, conjugation in entries:
        known = senses.setdefault(source, {})
        text, particle = split_particle(target)
        for pos in [given_pos] if given_pos else _open_parts_of_speech(text, known):
            if pos not in CONTENT[1:]:
                known[pos] = target, "", ""
            else:
                known[pos] = (*((text, conjugation) if conjugation else as_predicate(text, pos)), particle)


def _open_parts_of_speech(target: str, known: Iterable[str]) -> list[str]:
    """An entry with no part of speech has its target's. A noun may also serve as adjective and verb."""
    pos = guess_pos(target)
    if pos != "noun":
        return [pos]
    as_verb = "noun" not in known or morphemes(target)[-1].kind == "サ変接続"
    return [pos, *(other for other in known if other == "adjective" or other == "verb" and as_verb)]


def _give_way(senses: Senses, user_entries: Sequence[Entry], lexicon: Lexicon) -> None:
    """Remove the entries that would hide one of the user's: its inflected forms, and longer nouns that hold it."""
    targets = {entry.source: entry.target for entry in user_entries}

    def hides(source: str, pos: str) -> bool:
        words = source.split(" ")
        return any(
            (part := " ".join((*words[start:stop], base))) in targets and targets[part] not in senses[source][pos][0]
            for stop in range(len(words))
            for start in range(stop + 1)
            for base, _ in lexicon.language.bases(words[stop], "noun")
            if " ".join((*words[start:stop], base)) != source
        )

    for source in senses if targets else ():
        if "noun" in senses[source] and hides(source, "noun"):
            del senses[source]["noun"]
