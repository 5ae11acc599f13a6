"""From an aligned corpus to a table of rules. Counts wait in shards, by each view and then by source."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.kernel import kernel
from pipeline.parallel import map_blocks
from pipeline.smt.chart import count
from pipeline.smt.chart.extract import Extractor, Limits
from pipeline.smt.chart.features import SECOND_SCORES
from pipeline.smt.chart.grammar import write_grammar
from pipeline.smt.chart.rule import CUTS, symbol_at
from pipeline.smt.chart.spans import SEPARATOR, Spans
from pipeline.smt.corpus import Corpus, prepare
from pipeline.smt.joint import with_joint_lm
from pipeline.smt.phrase.features import SCORES
from pipeline.smt.table import Entries, Vocabulary, best_by_source
from pipeline.spill import Spill, split_by_key
from pipeline.text.lines import Tokens

TOKENS_PER_SHARD = 8_000  # of the source
SECONDS_A_TARGET = 2  # rules kept for each source and first target
_MAX_SHARDS = 1000
_BLOCK = 500


def train_grammar(
    folder: Path,
    source: Sequence[Tokens],
    targets: Sequence[tuple[Iterable[Tokens], Rows]],
    spans: Spans,
    labels: list[str],
    limits: Limits,
    limit: int,
    joint_lm: bool = False,
) -> int:
    """Each target comes with its links. Keeps the best `limit` first targets of a source, and returns the size."""
    corpora: list[Corpus] = []
    for target, links in targets:
        corpora.append(prepare(source, target, links, classes=True, like=corpora[0] if corpora else None))
    first = corpora[0]._replace(words=corpora[-1].words, stand_ins=corpora[-1].stand_ins)
    units, unit_words = with_joint_lm(folder, first) if joint_lm else (first.target.words, None)
    written = np.concatenate([corpus.target.words for corpus in corpora])
    vocabulary = Vocabulary.of(first.words, first.source.words, written, unit_words)
    texts = first.source.words, units, *(corpus.target.words for corpus in corpora[1:])
    names = [*SCORES, *(SECOND_SCORES if corpora[1:] else ())]
    with TemporaryDirectory(dir=folder) as scratch:
        parts = _entries(Path(scratch), Extractor(corpora, spans, limits), len(source), texts, limit, limits.unlinked)
        return write_grammar(folder, parts, vocabulary, names, labels)


def _entries(
    scratch: Path, extract: Extractor, lines: int, texts: tuple[Array, ...], limit: int, unlinked: Sequence[int]
) -> Iterator[Entries]:
    shards, views = min(len(texts[0]) // TOKENS_PER_SHARD + 1, _MAX_SHARDS), count.view_count(extract.dtype)
    types = [extract.dtype, *[count.rule_type(extract.dtype)] * views]
    spills = [Spill(scratch / str(number), dtype, shards) for number, dtype in enumerate(types)]
    totals = np.zeros((views, 12), int)

    def extract_block(start: int, stop: int) -> list[Array]:
        occurrences = extract(start, stop)
        return split_by_key(occurrences, occurrences["keys"][:, 1], shards)

    def count_shard(shard: int, _: int) -> tuple[list[Array], Array]:
        rules = spills[view].take(shard) if view else count.count_rules(spills[0].take(shard), unlinked)
        counts = count.count_view(rules, view)
        keys = count.view_keys(rules, view + 1) if view + 1 < views else rules["first"]["keys"][:, 0]
        return split_by_key(rules, keys, shards), counts

    for block in map_blocks(extract_block, lines, _BLOCK):
        spills[0].add(block)
    for view in range(views):
        for block, more in map_blocks(count_shard, shards, 1):
            spills[view + 1].add(block)
            totals[view] += more
    return map_blocks(lambda shard, _: _best_entries(spills[-1].take(shard), texts, totals, limit), shards, 1)


def _best_entries(rules: Array, texts: tuple[Array, ...], totals: Array, limit: int) -> Entries:
    """Of rules that score alike, that with the lowest key wins."""
    rules = rules.take(np.argsort(count.view_keys(rules, len(totals) - 1), kind="stable"))
    source = np.unique(rules["first"]["keys"][:, 0], return_inverse=True)[1]
    scores = count.score_rules(rules, source, totals)
    merit = np.asarray(sum(weight * column for weight, column in zip(SCORES.values(), scores.T, strict=False)))
    kept = np.arange(len(rules))
    if len(totals) > 1:  # first targets compete by their own scores, so that second ones cannot crowd them out
        pair = count.view_pairs(rules, 0)[0]
        kept, firsts = best_by_source(pair, scores[:, -1] + scores[:, len(SCORES) + 3] / 10, SECONDS_A_TARGET)
        best = kept[firsts][best_by_source(source[kept[firsts]], merit[kept[firsts]], limit)[0]]
        kept, limit = np.sort(kept[np.isin(pair[kept], pair[best])]), limit * SECONDS_A_TARGET
    order, firsts = best_by_source(source[kept], merit[kept], limit)
    kept = kept[order]
    rules = rules["first"].take(kept)
    return Entries(
        rules["keys"][firsts, 0],
        np.diff(firsts, append=len(kept)),
        *_spell(rules.take(firsts), texts, 0, 1),
        scores.take(kept, axis=0),
        np.empty((0, 6), np.float32),
        *_spell(rules, texts, 1, len(texts)),
    )


@kernel
def _spell(rules: Array, texts: tuple[Array, ...], first: int, last: int) -> tuple[Array, Array]:
    """The symbols of these sides of the rules, end to end, and how many each rule has."""
    room = 0
    for rule in rules:
        for side in range(first, last):
            room += rule.cuts[CUTS * side] + 1
    symbols, lengths, size = np.empty(room, np.int32), np.empty(len(rules), np.int64), 0
    for index, rule in enumerate(rules):
        start = size
        for side in range(first, last):
            position = 0
            while position < rule.cuts[CUTS * side]:
                symbols[size], position, _ = symbol_at(rule, side, texts[side], position)
                size += 1
            symbols[size] = SEPARATOR
            size += side + 1 < last
        lengths[index] = size - start
    return symbols[:size], lengths
