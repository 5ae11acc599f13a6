"""Forests from the Berkeley parser, Stanza and spaCy. A sentence that is empty, too long or fails has no parses."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pipeline.outside_parsers.forests import Parses, collect, dependency_tree
from pipeline.outside_parsers.stand_ins import stand_ins, with_penn_quotes
from pipeline.parallel import listeners, map_blocks
from pipeline.syntax.conllu import Word
from pipeline.syntax.forest import Forest, concatenate
from pipeline.syntax.parser import MAX_LENGTH
from wrappers import berkeley, spacy_nlp, stanza_nlp
from wrappers.in_process import DependencyRow

Sentences = Sequence[Sequence[str]]

_SENTENCES_PER_JAVA = 2000  # each process loads the grammar and compiles its hot loops anew


def parse_with_berkeley(
    jar: Path, grammar: Path, sentences: Sentences, language: str, kbest: int, log: Path, max_length: int = MAX_LENGTH
) -> Forest:
    """Runs one Java process on each thread."""

    def parse_block(start: int, stop: int) -> Forest:
        shown = [stand_ins(tokens, language) for tokens in sentences[start:stop]]
        shown = list(map(with_penn_quotes, shown)) if language == "en" else shown
        return collect(berkeley.parse(jar, grammar, shown, kbest, max_length, log, chinese=language == "zh"))

    return concatenate(list(map_blocks(parse_block, len(sentences), _SENTENCES_PER_JAVA)))


def parse_with_stanza_constituents(
    models: stanza_nlp.Models, sentences: Sentences, kbest: int, max_length: int = MAX_LENGTH
) -> Forest:
    shown = [stand_ins(tokens, models.language) for tokens in sentences]
    return collect(_with_progress(stanza_nlp.parse_constituents(models, shown, kbest, max_length), len(shown)))


def parse_with_stanza_dependencies(
    models: stanza_nlp.Models, sentences: Sentences, max_length: int = MAX_LENGTH
) -> Forest:
    shown = [stand_ins(tokens, models.language) for tokens in sentences]
    return _dependency_forest(stanza_nlp.parse_dependencies(models, shown, max_length), len(shown), models.language)


def parse_with_spacy(model: str | Path, sentences: Sentences, language: str, max_length: int = MAX_LENGTH) -> Forest:
    shown = [stand_ins(tokens, language) for tokens in sentences]
    return _dependency_forest(spacy_nlp.parse_dependencies(model, shown, max_length), len(shown), language)


def _dependency_forest(sentences: Iterable[list[DependencyRow]], total: int, language: str) -> Forest:
    parses = ([(0.0, dependency_tree([Word(*row) for row in rows], language))] if rows else [] for rows in sentences)
    return collect(_with_progress(parses, total))


def _with_progress(sentences: Iterable[Parses], total: int) -> Iterator[Parses]:
    for done, parses in enumerate(sentences, 1):
        if done % 256 == 0 or done == total:
            for listener in listeners:
                listener(done, total)
        yield parses
