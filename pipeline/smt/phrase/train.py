"""From an aligned corpus to a scored and pruned phrase table."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pipeline.arrays import Array, Rows, offsets_of, save_arrays
from pipeline.lm.kneser_ney import discounts
from pipeline.smt.phrase import features
from pipeline.smt.phrase.corpus import Side, prepare
from pipeline.smt.phrase.extract import extract
from pipeline.smt.phrase.table import PhraseTable
from pipeline.text.lines import Tokens, write_lines

ORIENTATION_PRIOR = 2.0  # occurrences that the back-off distribution counts for


def train_table(
    folder: Path, source: Sequence[Tokens], target: Sequence[Tokens], links: Rows, longest: int, entries: int
) -> int:
    """Write the table, with the best `entries` translations of each source phrase. Returns its size."""
    source_side, target_side, words = prepare(source, target, links)
    occurrences = extract(source_side, target_side, links, longest)
    in_source = np.bincount(source_side.words, minlength=len(words)) > 0
    table = PhraseTable(*_score(occurrences, target_side, entries), in_source, np.array([longest, entries]))
    save_arrays(folder, table)
    write_lines(folder / "words.txt", words)
    return len(table.scores)


def _smoothed(counts: Array, given: Array, other: Array) -> Array:
    """log P(other | given) with Kneser-Ney smoothing (Foster, Kuhn and Johnson 2006), by pair."""
    taken = discounts(counts)[np.minimum(counts, 3)]
    lower = np.bincount(other)[other] / max(len(counts), 1)
    return np.log((counts - taken + np.bincount(given, taken)[given] * lower) / np.bincount(given, counts)[given])


def _orientations(seen: Array, pair: Array, sides: tuple[Array, Array], kept: Array) -> list[Array]:
    """log P(orientation | pair), which leans on the source and the target phrase alone, and they on all pairs."""
    counts = np.bincount(pair)
    columns = []
    for orientation in range(3):
        hits = np.bincount(pair[seen == orientation], minlength=len(counts))
        overall = (hits.sum() + 1) / (len(seen) + 3)
        by_side = [
            ((np.bincount(side, hits) + ORIENTATION_PRIOR * overall) / (np.bincount(side, counts) + ORIENTATION_PRIOR))[
                side[kept]
            ]
            for side in sides
        ]
        smoothed = (hits[kept] + ORIENTATION_PRIOR * sum(by_side) / 2) / (counts[kept] + ORIENTATION_PRIOR)
        columns.append(np.log(smoothed).astype(np.float32))
    return columns


def _best_entries(scores: Array, source: Array, entries: int) -> Array:
    """The pairs to keep, by source phrase and best first. Ties go by key."""
    merit = np.zeros(len(scores), np.float32)
    for column, name in enumerate(features.NAMES[: features.STORED]):
        merit += features.START_WEIGHTS[name] * scores[:, column]
    # Merit is never above 0, so the bits of its size sort as it does, backwards.
    order = np.argsort(source.astype(np.int64) << 32 | np.abs(merit).view(np.int32), kind="stable")
    return order[np.arange(len(order)) - offsets_of(np.bincount(source))[source[order]] < entries]


def _score(occurrences: Array, target_side: Side, entries: int) -> tuple[Array, Array, Array, Array, Array, Array]:
    keys, source = np.unique(occurrences["source_key"], return_inverse=True)
    target = np.unique(occurrences["target_key"], return_inverse=True)[1]
    pairs, pair, counts = np.unique(source << 32 | target, return_inverse=True, return_counts=True)
    source, target = pairs >> 32, pairs & 0xFFFFFFFF
    columns = {
        "target_given_source": _smoothed(counts, source, target),
        "source_given_target": _smoothed(counts, target, source),
        "rarity": 1 / counts,
    }
    scores = np.empty((len(pairs), features.STORED), np.float32)
    for column, name in enumerate(features.NAMES[: features.STORED]):
        scores[:, column] = columns[name] if name in columns else np.bincount(pair, occurrences[name]) / counts
    kept = _best_entries(scores, source, entries)
    orientations = [
        column
        for direction in ("backward", "forward")
        for column in _orientations(np.ascontiguousarray(occurrences[direction]), pair, (source, target), kept)
    ]
    example = np.empty(len(pairs), np.int64)
    example[pair] = np.arange(len(pair))
    targets = _target_words(occurrences, example[kept], target_side)
    return keys, offsets_of(np.bincount(source[kept])), scores[kept], np.column_stack(orientations), *targets


def _target_words(occurrences: Array, chosen: Array, target_side: Side) -> Rows:
    lengths = occurrences["target_length"][chosen]
    offsets = offsets_of(lengths)
    starts = np.repeat(occurrences["target_start"][chosen] - offsets[:-1], lengths)
    words = target_side.words[starts + np.arange(offsets[-1])]
    return Rows(np.where(words < 0, words + np.repeat(occurrences["source_start"][chosen], lengths), words), offsets)
