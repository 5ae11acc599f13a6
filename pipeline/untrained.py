"""The RBMT engine of a pair from its dictionaries alone, with no corpus and no run."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.dictionary.compiled import compile_once, open_compiled
from pipeline.dictionary.files import DictionaryFile, dictionary_paths
from pipeline.dictionary.patterns import read_patterns
from pipeline.experiment.dictionaries import inflections
from pipeline.glossary.terms import Glossary, entries_of
from pipeline.preorder.rules import load_rules
from pipeline.rbmt.build import build_engine
from pipeline.shipped_data import shipped_folder, shipped_grammar
from pipeline.systems.rbmt import RuleBased
from pipeline.systems.running import Runner
from pipeline.text.language import Language, learn_conventions
from pipeline.text.lines import write_json
from pipeline.workbench.reading import Reader


class UntrainedTranslator:
    def __init__(
        self, pair: Sequence[str], dictionaries: Sequence[Path] = (), glossaries: Sequence[Path] = (), domain: str = ""
    ) -> None:
        """Compiled dictionaries are kept in the user's cache."""
        self.languages, self.memory = (pair[0], pair[1]), None
        shipped, files = shipped_folder("dictionaries", *pair), list(chain(*map(dictionary_paths, dictionaries)))
        reader = Reader(pair[0], None) if shipped and shipped_grammar(pair[0]) else None
        compiled = [(compile_once(DictionaryFile(path), pair), 0) for path in files if shipped]
        rules = load_rules(shipped_folder("rules", *pair), "transfer")
        parser = reader.parse if reader else None
        with TemporaryDirectory() as name:
            folder, patterns = Path(name), list(chain(*map(read_patterns, files[::-1])))
            build_engine(folder, pair, rules, shipped, open_compiled(compiled), None, patterns, domain)
            self.link = RuleBased(folder, compiled, parser)
            for side, code in zip(("text", "target"), pair, strict=True):
                lowered = sorted(reader.lowered) if reader and side == "text" else []
                write_json(
                    folder / f"{side}.json", learn_conventions([], [], code, False, False) | {"lowered": lowered}
                )
            self._source = Language(folder, "text")
            self._runner = Runner(self._source, Language(folder, "target"))
        self._links = [{"link": self.link, "parser": parser}]
        self._glossary = Glossary(entries_of(glossaries, pair), pair, inflections(pair[0]), False)

    def translate(self, lines: Sequence[str]) -> list[str]:
        source = self._source.read(lines)
        output = self._runner.run(self._links, source, {})
        if self._glossary.entries:
            output = self._runner.with_terms(self._links, self._glossary, source, output)
        return list(output.lines)
