"""Moses' weights and ours. It counts a word and a jump as -1 and an unknown word as -100, and uses no log10."""

import math

from pipeline.smt.phrase.features import BACKWARD, COUNTED, SCORES
from wrappers.moses.model import Weights

_FACTORS = {
    "PhrasePenalty": ("phrases", 1),
    "WordPenalty": ("words", -1),
    "UnknownWordPenalty": ("unknown", -100),
    "Distortion": ("distortion", -1),
}
_ORIENTATIONS = list(COUNTED)[BACKWARD:]


def score_names(count: int) -> list[str]:
    return list(SCORES)[:4] if count == 4 else [f"score_{number}" for number in range(1, count + 1)]


def lm_names(count: int) -> list[str]:
    return ["lm", *(f"lm_{number}" for number in range(2, count + 1))]


def from_moses(weights: Weights) -> dict[str, float]:
    ours = {name: factor * weights.get(kind, [0])[0] for kind, (name, factor) in _FACTORS.items()}
    ours |= zip(_ORIENTATIONS, weights.get("LexicalReordering", [0] * 6), strict=False)
    ours |= zip(score_names(len(weights["TranslationModel"])), weights["TranslationModel"], strict=True)
    return ours | {
        name: math.log(10) * weight for name, weight in zip(lm_names(len(weights["LM"])), weights["LM"], strict=True)
    }


def to_moses(weights: dict[str, float], scores: list[str], lms: list[str]) -> Weights:
    return {kind: [weights[name] / factor] for kind, (name, factor) in _FACTORS.items()} | {
        "LexicalReordering": [weights[name] for name in _ORIENTATIONS],
        "TranslationModel": [weights[name] for name in scores],
        "LM": [weights[name] / math.log(10) for name in lms],
    }
