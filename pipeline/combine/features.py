"""What reranking knows of a candidate: its fluency, its agreement with each system, and what it owes to the source."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pipeline.arrays import Array, Rows
from pipeline.combine.votes import Votes, read_ngrams
from pipeline.evaluate.bleu_counts import ORDER
from pipeline.kernel import inner
from pipeline.smt.scorer import Scorer, sentence_score

# With their weights before tuning. Those of each system follow, and then one for each language model.
SHARED = {
    "words": -0.4,
    "lm_per_token": 0.0,
    "length_gap": -0.1,  # from the mean of the systems' lengths
    "source_covered": 0.1,
    "target_supported": 0.1,
    "edits": -0.3,
    **{f"agreed_{order}": 0.25 for order in range(1, ORDER + 1)},  # n-grams, as a mean over the systems
    **{f"expected_{order}": 0.6 for order in range(1, ORDER + 1)},  # the same over their n-best lists
}
BY_SYSTEM = ("from", "words_of", "phrases_of")
LM_WEIGHT = 0.1
WORDS, LM_PER_TOKEN, LENGTH_GAP, COVERED, SUPPORTED, EDITS, AGREED = range(7)
EXPECTED, FIRST_OF_SYSTEMS = AGREED + ORDER, len(SHARED)
FLOOR = 0.02  # of a word's share


def start_weights(systems: Sequence[str], lms: Sequence[str]) -> dict[str, float]:
    own = {f"{kind}:{system}": 0.0 for system in systems for kind in BY_SYSTEM}
    return SHARED | own | dict.fromkeys(lms, LM_WEIGHT)


class Sentence(NamedTuple):
    outputs: Rows  # by system: word ids of the batch
    shares: Array  # [place of a word among the outputs' words, source token, side]
    places: Array  # by word id
    expected: Array  # by source token: how often it has a translation
    votes: Votes


@inner
def describe(sentence: Sentence, scorers: tuple[Scorer, ...], words: Array, values: Array) -> None:
    """All but the system that it is from, and its edits."""
    offsets, votes = sentence.outputs.offsets, sentence.votes
    systems = len(offsets) - 1
    values[WORDS], values[LENGTH_GAP] = len(words), abs(len(words) - (offsets[-1] - offsets[0]) / systems)
    read_ngrams(votes, words, False)
    for order in range(ORDER):
        for system in range(systems):
            agreed = listed = 0.0
            for start in range(len(words)):
                agreed += votes.shares[votes.rows[start, order], system]
                listed += votes.shares[votes.rows[start, order], systems + system]
            values[AGREED + order] += agreed / systems
            values[EXPECTED + order] += listed / systems
            values[FIRST_OF_SYSTEMS + 3 * system + 1 + (order > 0)] += listed / (ORDER - 1 if order else 1)
    for token in range(len(sentence.expected)):
        best = 0.0
        for word in words:
            best = max(best, sentence.shares[sentence.places[word], token, 0])
        values[COVERED] += sentence.expected[token] * np.log(best + FLOOR)
    for word in words:
        best = 0.0
        for token in range(len(sentence.expected)):
            best = max(best, sentence.shares[sentence.places[word], token, 1])
        values[SUPPORTED] += np.log1p(best / FLOOR) / 4
    for model in range(len(scorers)):
        values[FIRST_OF_SYSTEMS + 3 * systems + model] = sentence_score(scorers[model], words)
    values[LM_PER_TOKEN] = values[FIRST_OF_SYSTEMS + 3 * systems] / max(len(words), 1)
