"""The faults of dictionary files, and the entries that contradict each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pipeline.dictionary.compiled import source_key
from pipeline.dictionary.entry import Entry
from pipeline.dictionary.files import DictionaryFile, located_entries
from pipeline.dictionary.patterns import read_patterns
from pipeline.errors import InputError
from pipeline.text.width import normalise


class Findings:
    def __init__(self, files: Sequence[DictionaryFile], pair: Sequence[str]) -> None:
        self.faults: list[str] = []
        self.entries = 0
        # By all that is weighed before a corpus is: the targets, each with its first place.
        self._rivals: dict[tuple[str, str, int], list[tuple[str, Entry]]] = defaultdict(list)
        for file in files:
            try:
                list(read_patterns(file.path))
                for line, entry in located_entries(file, pair, self.faults.append):
                    self.entries += 1
                    key = source_key(entry.source, pair[0]), entry.domain, entry.priority
                    self._rivals[key] += [(f"{file.path}:{line}", entry)] * (entry.priority >= 0)
            except InputError as error:  # the rest of the file cannot be read
                self.faults.append(str(error))

    def conflicts(self) -> Iterator[str]:
        """Two targets that neither part of speech, priority nor domain tells apart."""
        for rivals in self._rivals.values():
            for index, (place, entry) in enumerate(rivals):
                for earlier, other in rivals[:index]:
                    if normalise(other.target) != normalise(entry.target) and (
                        not entry.pos or other.pos in ("", entry.pos)
                    ):
                        yield f"{place}: '{entry.source}' is '{entry.target}' here, but '{other.target}' at {earlier}"
                        break
