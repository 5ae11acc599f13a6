"""One side's conventions, learnt from its training text: raw lines to tokens, and tokens to raw lines."""

from collections.abc import Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from pipeline.text.forms import learn_forms, written
from pipeline.text.lines import Tokens, read_json
from pipeline.text.pieces import Text, cut
from pipeline.text.segment import UNSPACED, Splitter, segment_all, segment_with
from pipeline.text.spacing import learn_spacing, spaces_for, spaces_in
from pipeline.text.spans import span_kind
from pipeline.text.truecase import first_words, learn_lowered, truecase
from pipeline.text.width import normalise

_STYLE_LINES = 50_000  # enough to learn width and spacing


def split_lines(lines: Sequence[str], code: str, pretokenized: bool, splitter: Splitter | None) -> list[Tokens]:
    return segment_with(splitter, lines, code) if splitter else segment_all(lines, code, pretokenized)


def learn_conventions(
    lines: Sequence[str], sentences: Sequence[Tokens], code: str, pretokenized: bool, is_target: bool
) -> dict[str, Any]:
    """What Language reads, from raw lines and their tokens."""
    initials = [tokens[0][0] for tokens in sentences]
    cased = code not in (*UNSPACED, "ko") and not pretokenized and 2 * sum(map(str.isupper, initials)) > len(initials)
    sample = slice(0, len(lines) if is_target else 0, len(lines) // _STYLE_LINES + 1)
    spaced_lines = () if pretokenized else zip(map(normalise, lines[sample]), sentences[sample], strict=True)
    return {
        "code": code,
        "pretokenized": pretokenized,
        "capitalises": cased,
        "lowered": learn_lowered(sentences) if cased else [],
        "forms": learn_forms(lines[sample], sentences[sample]),
        "spacing": learn_spacing(spaced_lines, code not in UNSPACED),
    }


class Language:
    def __init__(self, folder: Path, side: str, splitter: Splitter | None = None) -> None:
        stored = read_json(folder / f"{side}.json")
        self.code: str = stored["code"]
        self.pretokenized: bool = stored["pretokenized"]
        self._capitalises, self._lowered = stored["capitalises"], frozenset(stored["lowered"])
        self._forms, self._spacing, self._splitter = stored["forms"], stored["spacing"], splitter

    def truecase(self, tokens: Tokens) -> Tokens:
        return truecase(tokens, self._lowered) if self._lowered else tokens

    def read(self, lines: Sequence[str]) -> Text:
        """Segmented and truecased, and cut into pieces."""
        sentences = split_lines(lines, self.code, self.pretokenized, self._splitter)
        by_line = list(map(cut, sentences))
        return Text([self.truecase(piece) for piece in chain(*by_line)], list(map(len, by_line)), lines)

    def write(self, translation: Text, source: Text) -> Text:
        """The translation with its raw lines. What was not translated is cased and spaced as the source typed it."""
        if translation.lines:
            return translation
        lines = zip(translation.by_line(), source.joined(), map(normalise, source.lines), strict=True)
        return translation._replace(lines=[self._write_line(*line) for line in lines])

    def _write_line(self, pieces: list[Tokens], source: Tokens, source_line: str) -> str:
        tokens = list(chain(*pieces))
        if self.pretokenized:
            return " ".join(written(token, self._forms) for token in tokens)
        spaces = spaces_for(tokens, self._spacing, self.code not in UNSPACED)
        typed = dict(zip(pairwise(source), spaces_in(source_line, source), strict=True))
        # A source that is written without spaces says nothing about those of a target that has them.
        if self.code in UNSPACED or 2 * sum(typed.values()) >= len(typed) or source_line.isascii():
            spaces = [typed.get(pair, spaced) for pair, spaced in zip(pairwise(tokens), spaces, strict=True)]
        tokens = [token for piece in pieces for token in self._recase(piece, source, source_line)]
        gaps = ["", *(" " * spaced for spaced in spaces)]
        return "".join(gap + written(token, self._forms) for gap, token in zip(gaps, tokens, strict=False))

    def _recase(self, piece: Tokens, source: Tokens, source_line: str) -> Tokens:
        if not self._capitalises:
            starts = [position for position, token in enumerate(piece) if token.islower() and token in source]
            starts = [position for position in starts if piece[position] not in source_line]
        else:
            starts = [] if source_line[:1].islower() and not span_kind(source[0]) else first_words(piece)[:1]
        return [
            token[0].upper() + token[1:] if position in starts and not span_kind(token) else token
            for position, token in enumerate(piece)
        ]
