"""From an aligned corpus to a phrase table. Occurrences and pairs wait on disk, by target and then by source phrase."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from pipeline.arrays import Array, Rows, offsets_of, save_arrays
from pipeline.parallel import map_blocks
from pipeline.smt.phrase.corpus import Side, prepare
from pipeline.smt.phrase.count import MAX_UNLINKED, PAIR, count_pairs
from pipeline.smt.phrase.extract import OCCURRENCE, extract
from pipeline.smt.phrase.score import Entries, Totals, score_pairs, totals_of
from pipeline.smt.phrase.table import PhraseTable
from pipeline.spill import Spill
from pipeline.text.lines import Tokens, write_lines

TOKENS_PER_SHARD = 50_000  # of the source; they give about half a million occurrences
_BLOCK = 1000


def train_table(
    folder: Path,
    source: Sequence[Tokens],
    target: Sequence[Tokens],
    links: Rows,
    longest: int,
    limit: int,
    max_unlinked: int = MAX_UNLINKED,
) -> int:
    """Write the table, with the best `limit` translations of each source phrase. Returns its size."""
    source_side, target_side, words = prepare(source, target, links)
    with TemporaryDirectory(dir=folder) as scratch:
        parts = _entries(Path(scratch), source_side, target_side, links, longest, limit, max_unlinked)
    columns = [list(column) for column in zip(*parts, strict=True)]
    parts.clear()  # so that each column is freed once it is joined
    whole = Entries(*(np.concatenate(columns.pop(0)) for _ in Entries._fields))
    table = PhraseTable(
        whole.keys,
        offsets_of(whole.entry_counts),
        whole.scores,
        whole.orientations,
        whole.targets,
        offsets_of(whole.target_lengths),
        np.bincount(source_side.words, minlength=len(words)) > 0,
        np.array([longest, limit]),
    )
    save_arrays(folder, table)
    write_lines(folder / "words.txt", words)
    return len(table.scores)


def _entries(
    scratch: Path, source: Side, target: Side, links: Rows, longest: int, limit: int, max_unlinked: int
) -> list[Entries]:
    shards = len(source.words) // TOKENS_PER_SHARD + 1
    occurrences = Spill(scratch / "occurrences", OCCURRENCE, "target_key", shards)
    pairs = Spill(scratch / "pairs", PAIR, "source_key", shards)

    def extract_block(start: int, stop: int) -> list[Array]:
        return occurrences.split(extract(source, target, links, start, stop, longest))

    def count_shard(shard: int, _: int) -> tuple[list[Array], Totals]:
        counted = count_pairs(occurrences.take(shard), max_unlinked)
        return pairs.split(counted), totals_of(counted)

    for block in map_blocks(extract_block, links.size(), _BLOCK):
        occurrences.add(block)
    totals = totals_of(np.zeros(0, PAIR))
    for block, more in map_blocks(count_shard, shards, 1):
        pairs.add(block)
        totals = Totals(*map(np.add, totals, more))
    return list(map_blocks(lambda shard, _: score_pairs(pairs.take(shard), totals, target.words, limit), shards, 1))
