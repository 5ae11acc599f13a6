"""From an aligned corpus to a phrase table. Counts wait in shards, by target and then by source phrase."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from pipeline.arrays import Array, Rows, slices
from pipeline.parallel import map_blocks
from pipeline.smt.corpus import Corpus, prepare
from pipeline.smt.joint import with_joint_lm
from pipeline.smt.phrase import score, stock
from pipeline.smt.phrase.count import PAIR, count_pairs
from pipeline.smt.phrase.extract import OCCURRENCE, extract
from pipeline.smt.phrase.features import SCORES
from pipeline.smt.phrase.score import Totals, totals_of
from pipeline.smt.table import Entries, Vocabulary, best_by_source, write_table
from pipeline.spill import Spill, split_by_key
from pipeline.text.lines import Tokens

TOKENS_PER_SHARD = 25_000  # of the source; they give about a quarter of a million occurrences
_MAX_SHARDS = 1000
_BLOCK = 1000


def train_table(
    folder: Path,
    source: Iterable[Tokens],
    target: Iterable[Tokens],
    links: Rows,
    longest: int,
    limit: int,
    as_moses: bool = False,
    joint_lm: bool = False,
) -> int:
    """Write the table, with the best `limit` translations of each source phrase. Returns its size."""
    corpus = prepare(source, target, links, classes=not as_moses)
    units, unit_words = with_joint_lm(folder, corpus) if joint_lm else (corpus.target.words, None)
    vocabulary = Vocabulary.of(corpus.words, corpus.source.words, corpus.target.words, unit_words)
    with TemporaryDirectory(dir=folder) as scratch:
        parts = _entries(Path(scratch), corpus, units, longest, limit, as_moses)
        return write_table(folder, parts, vocabulary, list(SCORES)[: 4 if as_moses else None], by_blocks=not as_moses)


def _entries(
    scratch: Path, corpus: Corpus, units: Array, longest: int, limit: int, as_moses: bool
) -> Iterator[Entries]:
    shards = min(len(corpus.source.words) // TOKENS_PER_SHARD + 1, _MAX_SHARDS)
    occurrences, pairs = Spill(scratch / "occurrences", OCCURRENCE, shards), Spill(scratch / "pairs", PAIR, shards)
    count = stock.Counter(corpus, longest) if as_moses else partial(count_pairs, prune=True)
    score_pairs = stock.score_pairs if as_moses else score.score_pairs

    def extract_block(start: int, stop: int) -> list[Array]:
        found = extract(corpus, start, stop, longest, as_moses)
        return split_by_key(found, found["target_key"], shards)

    def count_shard(shard: int, _: int) -> tuple[list[Array], Totals]:
        counted = count(occurrences.take(shard))
        return split_by_key(counted, counted["source_key"], shards), totals_of(counted)

    def score_shard(shard: int, _: int) -> Entries:
        counted = pairs.take(shard)
        source = np.unique(counted["source_key"], return_inverse=True)[1]
        return _best_entries(corpus, units, counted, source, *score_pairs(counted, source, totals), limit)

    for block in map_blocks(extract_block, corpus.links.size(), _BLOCK):
        occurrences.add(block)
    totals = totals_of(np.zeros(0, PAIR))
    for block, more in map_blocks(count_shard, shards, 1):
        pairs.add(block)
        totals = Totals(*map(np.add, totals, more, strict=True))
    return map_blocks(score_shard, shards, 1)


def _best_entries(
    corpus: Corpus, units: Array, pairs: Array, source: Array, scores: Array, orientations: Array, limit: int
) -> Entries:
    """Of pairs that score alike, the first in the corpus wins."""
    merit = sum(weight * column for weight, column in zip(SCORES.values(), scores.T, strict=False))
    allowed = np.flatnonzero(pairs["barred"] == 0)
    places = (pairs["target_start"].astype(np.int64) << 4 | pairs["target_length"])[allowed]
    allowed = allowed[
        np.argsort(places << 16 | pairs["source_start"][allowed] % 4096 << 4 | pairs["source_length"][allowed])
    ]
    kept, firsts = best_by_source(source[allowed], np.asarray(merit)[allowed], limit)
    kept = allowed[kept]
    pairs = pairs.take(kept)
    sources = slices(corpus.source.words, pairs["source_start"][firsts], pairs["source_length"][firsts]).values
    targets = slices(units, pairs["target_start"], pairs["target_length"]).values
    targets = np.where(targets < 0, targets + np.repeat(pairs["source_start"], pairs["target_length"]), targets)
    return Entries(
        pairs["source_key"][firsts],
        np.diff(firsts, append=len(kept)),
        sources,
        pairs["source_length"][firsts],
        scores.take(kept, axis=0),
        orientations.take(kept, axis=0),
        targets,
        pairs["target_length"],
    )
