"""The features of the phrase-based model, and their weights before tuning."""

START_WEIGHTS = {
    # Stored with each phrase pair. Probabilities are natural logarithms.
    "target_given_source": 0.4,
    "source_given_target": 0.4,
    "lexical_target": 0.3,
    "lexical_source": 0.3,
    "rarity": 0.0,  # 1 / the pair's count
    "unlinked_target": 0.0,
    "unlinked_source": 0.0,
    # Counted while decoding.
    "phrases": 0.2,
    "words": 2.0,
    "unknown": -2.0,  # tokens that no phrase covers alone, and that were copied or left out
    "lm": 2.3,  # log10
    "distortion": -0.4,
    # How a phrase follows the one before it: by its own statistics, then by those of the one before.
    "monotone": 0.5,
    "swap": 0.5,
    "apart": 0.5,
    "next_monotone": 0.5,
    "next_swap": 0.5,
    "next_apart": 0.5,
}
NAMES = list(START_WEIGHTS)
COUNT = len(NAMES)
PHRASES, WORDS, UNKNOWN, LM, DISTORTION, BACKWARD, FORWARD = map(
    NAMES.index, ["phrases", "words", "unknown", "lm", "distortion", "monotone", "next_monotone"]
)
STORED = PHRASES
MONOTONE, SWAP, APART = range(3)
