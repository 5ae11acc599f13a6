"""A language model over target words joined with the source words that they translate (Niehues et al. 2011).

It lets the choice of a translation depend on source words beyond the phrase.
"""

from pathlib import Path

import numpy as np

from pipeline.arrays import Array, Rows, save_array
from pipeline.grouping import number_keys
from pipeline.lm.estimate import train_lm
from pipeline.lm.vocabulary import MARKS, UNKNOWN
from pipeline.smt.corpus import Corpus
from pipeline.smt.table import JOINT_IDS, JOINT_LM

ORDER, PRUNE = 5, (0, 0, 1)
LEAST_COUNT = 2  # a rarer unit counts as its target word alone


def with_joint_lm(folder: Path, corpus: Corpus) -> tuple[Array, Array]:
    """Trains the model. Returns the target text as units, with copies as they were; and each unit's word."""
    units, unit_words = _units_of(corpus)
    _train(folder, corpus, units, len(unit_words))
    return units, unit_words


def _units_of(corpus: Corpus) -> tuple[Array, Array]:
    words, size = corpus.target.words, len(corpus.words)
    keys = words.astype(np.uint64)
    source_words = corpus.source.words[corpus.at_source].astype(np.uint64) + np.uint64(1)
    np.add.at(keys, corpus.at_target, source_words * source_words * np.uint64(0x9E3779B97F4A7C15))
    numbers, firsts = number_keys(keys)
    kept = (np.bincount(numbers) >= LEAST_COUNT) & (words[firsts] >= 0)
    units = np.where(kept, size + np.cumsum(kept) - 1, words[firsts]).astype(np.int32)[numbers]
    return units, np.concatenate([np.arange(size, dtype=np.int32), words[firsts[kept]]])


def _train(folder: Path, corpus: Corpus, units: Array, unit_count: int) -> None:
    """Writes the model, and each unit's id in it. A word that is mostly copied has that of its class."""
    stand_ins = np.concatenate([corpus.stand_ins, np.arange(len(corpus.words), unit_count, dtype=np.int32)])
    text = stand_ins[np.where(units < 0, corpus.source.words[np.maximum(~units, 0)], units)]
    used = np.bincount(text, minlength=unit_count) > 0
    ids = np.where(used, len(MARKS) + np.cumsum(used) - 1, UNKNOWN).astype(np.int32)
    save_array(folder / JOINT_IDS, ids[stand_ins])
    names = [*MARKS, *map(str, range(used.sum()))]
    train_lm(Rows(ids[text], corpus.target.offsets), names, folder / JOINT_LM, ORDER, PRUNE)
