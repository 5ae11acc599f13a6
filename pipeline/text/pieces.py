"""Lines cut into pieces that the engines can take, and their form on disk."""

import sys
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from pipeline.text.lines import Tokens, read_tokens, stored_lines, stream_tokens, write_lines, write_tokens

MAX_PIECE = 500
_SHORTEST_CLAUSE = 3
_SENTENCE_ENDS = frozenset(".!?。")
_CLAUSE_ENDS = [_SENTENCE_ENDS, frozenset(";:"), frozenset(",、")]  # the best places to cut come first
DEPTH = dict.fromkeys("([「『“", 1) | dict.fromkeys(")]」』”", -1)


Rival = tuple[float, Tokens]  # a further translation, after the log of its odds against the best


class Text(NamedTuple):
    pieces: list[Tokens]
    counts: list[int]  # pieces by line; an empty line is one empty piece
    lines: Sequence[str] = ()  # the raw form, where there is one
    rivals: Sequence[list[Rival]] = ()  # by piece, where a decoder gave them

    def by_line(self) -> Iterator[list[Tokens]]:
        return (self.pieces[start:stop] for start, stop in pairwise(accumulate(self.counts, initial=0)))

    def joined(self) -> list[Tokens]:
        return [list(chain.from_iterable(pieces)) for pieces in self.by_line()]

    def take(self, lines: Sequence[int]) -> Text:
        starts = list(accumulate(self.counts, initial=0))
        pieces = [piece for line in lines for piece in range(starts[line], starts[line + 1])]
        return Text(
            [self.pieces[at] for at in pieces],
            [self.counts[at] for at in lines],
            [self.lines[at] for at in lines] if self.lines else (),
            [self.rivals[at] for at in pieces] if self.rivals else (),
        )


def join_texts(texts: Sequence[Text]) -> Text:
    pieces, counts, lines = (list(chain(*columns)) for columns in islice(zip(*texts, strict=True), 3))
    has_rivals = any(text.rivals for text in texts)
    rivals = [own for text in texts if has_rivals for own in text.rivals or [[]] * len(text.pieces)]
    return Text(pieces, counts, lines, rivals)


def side_by_side(pieces: Sequence[list[Tokens]]) -> list[tuple[Tokens, ...]]:
    """Several texts of one line, piece by piece if all are cut alike, and else whole."""
    if len(set(map(len, pieces))) == 1:
        return list(zip(*pieces, strict=True))
    return [tuple(list(chain(*own)) for own in pieces)]


def save_text(folder: Path, text: Text, side: str = "text") -> None:
    write_tokens(folder / f"{side}.tokens", text.pieces)
    write_lines(folder / f"{side}.pieces", map(str, text.counts))
    write_lines(folder / f"{side}.raw", text.lines)
    if any(text.rivals):
        rows = ((at, odds, " ".join(tokens)) for at, own in enumerate(text.rivals) for odds, tokens in own)
        write_lines(folder / f"{side}.nbest", (f"{at}\t{odds}\t{words}" for at, odds, words in rows))


def load_text(folder: Path, side: str = "text") -> Text:
    counts = list(map(int, stored_lines(folder / f"{side}.pieces")))
    text = Text(read_tokens(folder / f"{side}.tokens"), counts, stored_lines(folder / f"{side}.raw"))
    if not (path := folder / f"{side}.nbest").exists():
        return text
    rivals: list[list[Rival]] = [[] for _ in text.pieces]
    for at, odds, words in (line.split("\t", 2) for line in stored_lines(path)):
        rivals[int(at)].append((float(odds), list(map(sys.intern, words.split(" "))) if words else []))
    return text._replace(rivals=rivals)


def stream_sentences(folder: Path, side: str = "text") -> Iterator[Tokens]:
    """The tokens of each whole line, as training takes them."""
    pieces = stream_tokens(folder / f"{side}.tokens")
    for count in map(int, stored_lines(folder / f"{side}.pieces")):
        yield next(pieces) if count == 1 else list(chain.from_iterable(islice(pieces, count)))


def load_sentences(folder: Path, side: str = "text") -> list[Tokens]:
    return [list(map(sys.intern, tokens)) for tokens in stream_sentences(folder, side)]


def cut(tokens: Tokens) -> list[Tokens]:
    """A line's sentences; one of over MAX_PIECE tokens is cut at clauses."""
    return [piece for sentence in _sentences(tokens) for piece in clauses(sentence, MAX_PIECE)]


def _sentences(tokens: Tokens) -> Iterator[Tokens]:
    start, depth, quoted = 0, 0, False
    for position, (token, following) in enumerate(pairwise(tokens), 1):
        depth, quoted = max(depth + DEPTH.get(token, 0), 0), quoted ^ (token == '"')
        starts_sentence = following[0].isalnum() and (token == "。" or not following.islower())
        if token in _SENTENCE_ENDS and starts_sentence and not depth and not quoted and position - start > 2:
            yield tokens[start:position]
            start = position
    yield tokens[start:]


def clauses(tokens: Tokens, longest: int, always: str = "") -> Iterator[Tokens]:
    """Cut at the strongest marks that leave no clause too long, and after each mark in `always` that ends one."""
    start = 0
    for end in [*(at for at, token in enumerate(tokens[:-1], 1) if token in set(always)), len(tokens)]:
        if end - start < _SHORTEST_CLAUSE and end < len(tokens):
            continue
        while end - start > longest:
            stops = range(start + longest, start + longest // 4, -1)
            stop = next((stop for marks in _CLAUSE_ENDS for stop in stops if tokens[stop - 1] in marks), stops[0])
            yield tokens[start:stop]
            start = stop
        yield tokens[start:end]
        start = end
