"""The entries of a word with their places, for people to read."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from pipeline.dictionary.compiled import TRIE_FILE, Compiled, compile_once, source_key
from pipeline.dictionary.entry import PARTS_OF_SPEECH
from pipeline.dictionary.files import DictionaryFile, dictionary_paths
from pipeline.rbmt.build import shipped_lexicon
from pipeline.rbmt.senses import Senses
from pipeline.rbmt.word_classes import split_particle
from pipeline.shipped_data import shipped_folder
from pipeline.text.width import normalise


class Lookup:
    def __init__(self, pair: Sequence[str], paths: Sequence[Path], domain: str) -> None:
        folders, self._pair = shipped_folder("dictionaries", *pair), pair
        lexicon, files = shipped_lexicon(folders, pair), list(chain(*map(dictionary_paths, paths)))
        shipped = list(chain(*map(dictionary_paths, folders)))
        self._files = [
            (file, Compiled(compile_once(DictionaryFile(file), pair) / TRIE_FILE)) for file in shipped + files
        ]
        own = [compiled for _, compiled in self._files[len(shipped) :]]
        self._language, self._senses = (
            lexicon.language,
            Senses(lexicon.senses.own, lexicon.language.joiner, own, None, domain),
        )

    def lines(self, word: str) -> Iterator[str]:
        *before, last = source_key(word, self._pair[0]).split(" ")
        bases = (base for pos in PARTS_OF_SPEECH.values() for base, _ in self._language.bases(last, pos))
        for source in dict.fromkeys(" ".join([*before, base]) for base in bases):
            for file, compiled in self._files:
                for entry, line in compiled.find(source):
                    senses, target = self._senses.get(source), normalise(entry.target)
                    used = [senses[pos][0] for pos in senses if entry.pos in ("", pos)]
                    bare = split_particle(target)[0]
                    is_used = not {target, bare, bare + "する", bare + "な"}.isdisjoint(used)
                    notes = (
                        entry.pos,
                        entry.domain,
                        f"priority {entry.priority}" * bool(entry.priority),
                        f"{file}:{line}",
                    )
                    yield "\t".join([f"{' *'[is_used]} {source}", entry.target, ", ".join(filter(None, notes))])
