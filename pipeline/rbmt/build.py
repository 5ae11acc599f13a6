"""Builds an engine's folder from rules, dictionaries and, if there is one, a word-aligned corpus."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from pipeline.arrays import Rows
from pipeline.dictionary.compiled import Compiled, source_key
from pipeline.dictionary.files import LANGUAGE_FILE, dictionary_paths, read_dictionary, write_dictionary
from pipeline.dictionary.patterns import Pattern, read_patterns
from pipeline.errors import InputError
from pipeline.preorder.rules import RuleSet
from pipeline.rbmt.engine import LEXICON_FILE, RULES_FILE
from pipeline.rbmt.language import Language
from pipeline.rbmt.lexicon import Lexicon
from pipeline.rbmt.senses import ByPos, Senses, Usage, add_entries
from pipeline.rbmt.terms import Corpus, Terms, count_occurrences
from pipeline.rbmt.word_classes import verb_class
from pipeline.text.lines import write_json
from pipeline.text.width import normalise
from pipeline.yaml_text import read_yaml

TERMS_FILE = "terms.tsv"


def shipped_lexicon(shipped: Sequence[Path], pair: Sequence[str]) -> Lexicon:
    """From a pair's folder, or its files."""
    language_files = [path / LANGUAGE_FILE if path.is_dir() else path for path in shipped]
    language_files = [path for path in language_files if path.name == LANGUAGE_FILE and path.is_file()]
    if pair[1] != "ja" or not language_files:
        raise InputError(f"there is no built-in RBMT engine for {'-'.join(pair)}")
    language, own = Language(read_yaml(language_files[-1])), dict[str, ByPos]()
    for file in chain.from_iterable(map(dictionary_paths, shipped)):
        entries = read_dictionary(file, languages=pair)
        add_entries(
            own, (one._replace(source=source_key(one.source, pair[0]), target=normalise(one.target)) for one in entries)
        )
    return Lexicon(Senses(own, language.joiner), language)


def build_engine(
    folder: Path,
    pair: Sequence[str],
    rule_set: RuleSet,
    shipped: Sequence[Path],
    dictionaries: Sequence[Compiled] = (),
    corpus: Corpus | None = None,
    patterns: Sequence[Pattern] = (),
    domain: str = "",
    terms: bool = True,
) -> dict[str, int]:
    """Write all that Engine needs but the user's dictionaries, and count it. Terms win over shipped entries."""
    lexicon, files = shipped_lexicon(shipped, pair), list(chain.from_iterable(map(dictionary_paths, shipped)))
    patterns = [*patterns, *chain.from_iterable(map(read_patterns, files))]
    stored = {"language": lexicon.language.description, "domain": domain, "patterns": patterns}
    stored |= {"inserted": {token: verb_class(token) for token in rule_set.inserted}}
    corpus = corpus or Corpus([], [], None, Rows(np.zeros((0, 2)), np.zeros(1, np.int64)))
    found = Terms(count_occurrences(corpus, lexicon), set[str]().union(*corpus.source), lexicon)
    extracted = found.entries() if terms else []
    usage = Usage(found.links(), dict(Counter(chain.from_iterable(corpus.target)))) if dictionaries else Usage({}, {})
    own = lexicon.senses.own | {entry.source: dict(lexicon.senses.get(entry.source)) for entry in extracted}
    add_entries(own, extracted)
    if deliberate := [one for one in dictionaries if one.is_deliberate]:
        _give_way(own, Senses(own, lexicon.language.joiner, deliberate, usage, domain), lexicon.language)
    folder.mkdir(parents=True, exist_ok=True)
    write_json(folder / LEXICON_FILE, stored | {"senses": own, "usage": usage})
    write_json(folder / RULES_FILE, rule_set.to_json())
    write_dictionary(folder / TERMS_FILE, extracted)
    counts = {"rules": len(rule_set), "patterns": len(patterns), "shipped_words": len(lexicon.senses.own)}
    return counts | {"extracted_terms": len(extracted)}


def _give_way(own: dict[str, ByPos], senses: Senses, language: Language) -> None:
    """Remove the entries that would hide one of the user's: its inflected forms, and longer nouns that hold it."""

    def hides(source: str) -> bool:
        units = source.split(" ") if senses.joiner else list(source)
        shortest = 0 if senses.joiner else 1  # a single character is in too many words to stand for one of its own
        parts = {
            senses.joiner.join((*units[start:stop], base))
            for stop in range(len(units))
            for start in range(stop + 1 - shortest)
            for base, _ in language.bases(units[stop], "noun")
        }
        strongest = (entry for part in parts - {source} for entry in senses.user_entries(part)[-1:])
        return any(entry.priority >= 0 and entry.target not in own[source]["noun"][0] for entry in strongest)

    for source in [source for source in own if "noun" in own[source] and hides(source)]:
        own[source] = {pos: sense for pos, sense in own[source].items() if pos != "noun"}
