"""The features of the chart models, and their weights before tuning.

A feature vector has those that the decoder counts, then the table's scores, then one for each language model.
"""

from pipeline.smt.phrase import features as phrase

COUNTED = {
    "rules": -0.5,
    "words": 5.5,
    "unknown": -2.5,
    "glue": -1.4,
    "one_gap": -1.0,
    "two_gaps": 0.5,
    "swapped": 0.0,  # rules whose two gaps change places
    "fallback": -4.0,  # two tree nodes that are joined with no rule
    "fallback_swapped": -5.0,
    "second_words": 2.0,
}
_SCORES = {"source_given_target": 1.1, "lexical_source": 0.1, "target_given_source": 1.7, "rarity": -1.7}
SECOND_SCORES = {
    "source_given_second": 0.2,
    "second_lexical_source": 0.1,
    "second_given_source": 0.2,
    "second_lexical_target": 0.1,
    "source_given_both": 0.0,
    "both_given_source": 0.0,
}
SECOND_LM = "second_lm"

RULES, WORDS, UNKNOWN, GLUE, ONE_GAP, TWO_GAPS, SWAPPED, FALLBACK, FALLBACK_SWAPPED, SECOND_WORDS = range(len(COUNTED))
FIRST_SCORE = len(COUNTED)


def start_weights(names: list[str]) -> dict[str, float]:
    own = COUNTED | _SCORES | SECOND_SCORES | {SECOND_LM: 1.5}
    weights = phrase.start_weights([name for name in names if name != SECOND_LM]) | own
    return {name: weights[name] for name in names}
