"""The features of the phrase-based model, and their weights before tuning, which lie near those of tuned systems.

A feature vector has those that the decoder counts, then the table's scores, then one for each language model.
"""

COUNTED = {
    "phrases": 0.5,
    "words": 4.5,
    "unknown": -2.5,  # tokens that no phrase covers alone, and that were copied or left out
    "distortion": -0.2,
    # How a phrase follows the one before it: by its own statistics, then by those of the one before.
    "monotone": 1.5,
    "swap": 1.2,
    "apart": 1.8,
    "next_monotone": 0.5,
    "next_swap": 0.2,
    "next_apart": 0.6,
}
# Probabilities are natural logarithms. The first four are those of Moses, in its order.
SCORES = {
    "source_given_target": 0.8,
    "lexical_source": 0.5,
    "target_given_source": 1.2,
    "lexical_target": 0.6,
    "rarity": -0.7,  # 1 / the pair's count
    "unlinked_target": 0.0,
    "unlinked_source": -0.3,
}
LANGUAGE_MODELS = {"lm": 3.7, "class_lm": 1.8, "joint_lm": 1.3}  # log10
FURTHER_LM = 0.5
LM_SHARE = 0.7  # of another model's weight that the first gives up, so that output keeps its length

PHRASES, WORDS, UNKNOWN, DISTORTION, BACKWARD, FORWARD = map(
    list(COUNTED).index, ["phrases", "words", "unknown", "distortion", "monotone", "next_monotone"]
)
FIRST_SCORE = len(COUNTED)
MONOTONE, SWAP, APART = range(3)


def start_weights(names: list[str]) -> dict[str, float]:
    weights = {name: (COUNTED | SCORES | LANGUAGE_MODELS).get(name, FURTHER_LM) for name in names}
    others = sum(weights[name] for name in names[names.index("lm") + 1 :])
    weights["lm"] = max(weights["lm"] - LM_SHARE * others, FURTHER_LM)
    return weights
