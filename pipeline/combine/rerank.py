"""Scores and splices the outputs of several systems for a batch of lines."""

import math
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows, encode, join_rows, offsets_of
from pipeline.combine.features import Sentence, start_weights
from pipeline.combine.splice import MAX_EDITS, Found, climb
from pipeline.combine.votes import count_votes
from pipeline.kernel import kernel
from pipeline.lm.query import LanguageModel, new_memory
from pipeline.parallel import even_block, map_blocks
from pipeline.smt.candidates import Candidates
from pipeline.smt.scorer import Scorer
from pipeline.smt.word_pairs import PairTable, WordPairs
from pipeline.text.lines import Tokens
from pipeline.text.pieces import DEPTH, Rival, Text
from pipeline.text.spans import span_kind

LONGEST_SPLICED = 150
SHARPNESS = 0.15  # of a list's votes, against its decoder's scores
_BLOCK, _QUERIES, _REMEMBERED = 50, 1 << 16, 1 << 12


def _mark(token: str) -> int:
    """So that an edit neither loses nor repeats a protected token, and leaves no bracket open."""
    return zlib.crc32(token.encode()) << 8 if span_kind(token) else DEPTH.get(token, 0)


class _Lists(NamedTuple):
    """By sentence: a row for its source, one for each system's best translation, and then those of the rivals."""

    text: Rows
    owners: Array  # by row: its system
    shares: Array  # by row: of its system's vote
    offsets: Array


@kernel
def _sentence(lists: _Lists, unit: int, systems: int, pairs: PairTable, pair_ids: Array, places: Array) -> Sentence:
    text, first, stop = lists.text, lists.offsets[unit] + 1, lists.offsets[unit + 1]
    source, offsets = text.values[text.offsets[first - 1] : text.offsets[first]], text.offsets[first : stop + 1]
    votes = count_votes(Rows(text.values, offsets), lists.owners[first:stop], lists.shares[first:stop], systems)
    offsets = offsets[: systems + 1]
    words = np.unique(text.values[offsets[0] : offsets[-1]])
    shares = np.zeros((len(words), len(source), 2), np.float32)
    for place, word in enumerate(words):
        places[word] = place
        for token, given in enumerate(source):
            key = pair_ids[given] << 32 | pair_ids[word]
            at = np.searchsorted(pairs.keys, key)
            for side in range(2):
                shares[place, token, side] = 1 if word == given else pairs.shares[at, side] * (pairs.keys[at] == key)
    expected = np.empty(len(source), np.float32)
    for token, given in enumerate(source):
        expected[token] = pairs.linked[0, pair_ids[given]] if pair_ids[given] else 1
    return Sentence(Rows(text.values, offsets), shares, places, expected, votes)


def _with_rivals(text: Text) -> Iterator[list[list[Rival]]]:
    """By line and by piece, all its translations."""
    lists = ([(0.0, best), *rivals] for best, rivals in zip(text.pieces, text.rivals or repeat([]), strict=False))
    return (list(islice(lists, count)) for count in text.counts)


def _as_one(pieces: list[list[Rival]]) -> list[list[Rival]]:
    return pieces if len(pieces) == 1 else [[(0.0, [token for own in pieces for token in own[0][1]])]]


class Reranker:
    def __init__(self, lms: Mapping[str, Path], word_pairs: Path) -> None:
        self.lms = {name: LanguageModel(folder / "lm.bin") for name, folder in lms.items()}
        self.pairs = WordPairs(word_pairs)


class Lines:
    """A line is combined sentence by sentence where every system has cut it as the source is cut."""

    def __init__(
        self, reranker: Reranker, source: Text, outputs: Mapping[str, Text], whole: Sequence[bool] = ()
    ) -> None:
        """A line that is `whole` is not spliced."""
        self._reranker, self._systems = reranker, len(outputs)
        self.start_weights = start_weights(list(outputs), list(reranker.lms))
        rows, self.counts, self._edits = list[Tokens](), list[int](), list[int]()
        owners, shares, sizes = list[int](), list[float](), list[int]()
        for line, sides in enumerate(zip(*map(_with_rivals, [source, *outputs.values()]), strict=True)):
            may_splice = not (whole and whole[line])
            is_cut_alike = may_splice and len(set(map(len, sides))) == 1
            units = list(zip(*(sides if is_cut_alike else map(_as_one, sides)), strict=True))
            self.counts.append(len(units))
            for unit in units:
                totals = [sum(math.exp(SHARPNESS * odds) for odds, _ in own) for own in unit]
                ranked = [(side, one[0], one[1]) for rank in zip_longest(*unit) for side, one in enumerate(rank) if one]
                rows += [tokens for _, _, tokens in ranked]
                owners += [side - 1 for side, _, _ in ranked]
                shares += [math.exp(SHARPNESS * odds) / totals[side] for side, odds, _ in ranked]
                sizes.append(len(ranked))
                self._edits.append(MAX_EDITS * (may_splice and all(len(own[0][1]) <= LONGEST_SPLICED for own in unit)))
        text, self.words = encode(rows)
        self._lists = _Lists(text, np.array(owners, np.int32), np.array(shares, np.float32), offsets_of(sizes))
        self._marks, self._pair_ids = np.array(list(map(_mark, self.words)), np.int64), reranker.pairs.ids(self.words)
        self._lm_ids = [lm.word_ids(self.words) for lm in reranker.lms.values()]

    def search[Result](self, weights: Mapping[str, float], read: Callable[[Found], Result]) -> Iterator[Result]:
        """For each sentence."""
        vector, size = np.array([weights[name] for name in self.start_weights], np.float32), len(self._edits)
        queries = _QUERIES + 2 * int(np.diff(self._lists.text.offsets).max(initial=0))

        def search_block(start: int, stop: int) -> list[Result]:
            scorers = tuple(
                Scorer(lm.tables, new_memory(lm.tables, queries, _REMEMBERED), ids, lm.begin, lm.end, np.empty(0, "f4"))
                for lm, ids in zip(self._reranker.lms.values(), self._lm_ids, strict=True)
            )
            given, results = (self._reranker.pairs.table, self._pair_ids, np.empty(len(self.words), np.int32)), []
            for unit in range(start, stop):
                sentence = _sentence(self._lists, unit, self._systems, *given)
                results.append(read(climb(sentence, scorers, vector, self._marks, self._edits[unit])))
            return results

        return chain.from_iterable(map_blocks(search_block, size, even_block(size, _BLOCK)))

    def tokens(self, found: Found, index: int) -> Tokens:
        return [self.words[word] for word in found.words[index, : found.candidates["length"][index]].tolist()]

    def candidates(self, weights: Mapping[str, float], nbest: int) -> Candidates:
        def read(found: Found) -> tuple[Rows, Array, Array]:
            order = np.argsort(-found.candidates["score"], kind="stable")[:nbest]
            lengths = found.candidates["length"][order]
            words = found.words[order][np.arange(found.words.shape[1]) < lengths[:, None]]
            return Rows(words, offsets_of(lengths)), found.values[order], found.candidates["score"][order]

        words, values, scores = zip(*self.search(weights, read), strict=True)
        offsets = offsets_of(list(map(len, scores)))
        return Candidates(join_rows(words), np.concatenate(values), np.concatenate(scores), offsets, self.words)
