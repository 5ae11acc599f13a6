"""BLEU and chrF by sacreBLEU, and RIBES on BLEU's tokens, each with its signature."""

from functools import cache
from typing import Any

from sacrebleu.metrics import BLEU, CHRF

from pipeline.errors import InputError
from pipeline.evaluate.ribes import BREVITY_WEIGHT, PRECISION_WEIGHT, corpus_ribes
from pipeline.text.lines import Tokens

_TOKENISERS = {"ja": "ja-mecab", "zh": "zh", "ko": "ko-mecab"}


@cache
def _bleu(language: str, pretokenized: bool) -> BLEU:
    # `force` only turns off the warning about lines that look tokenised.
    return BLEU(tokenize="none" if pretokenized else _TOKENISERS.get(language, "13a"), force=True)


def _without_nul(line: str) -> str:
    """MeCab would take NUL for the end of the line."""
    return line.replace("\0", " ")


def bleu_tokens(line: str, language: str, pretokenized: bool) -> Tokens:
    """The tokens in which BLEU counts its n-grams, with their case. MeCab is shared: call from one thread at a time."""
    return _bleu(language, pretokenized).tokenizer(_without_nul(line).rstrip()).split()


def score(hypotheses: list[str], references: list[str], language: str, pretokenized: bool) -> dict[str, Any]:
    """BLEU and chrF (0-100), RIBES (0-1), the length ratio in BLEU's tokens, and the signatures of the three."""
    if len(hypotheses) != len(references):
        raise InputError(f"cannot score {len(hypotheses):,} translations against {len(references):,} references")
    if not references:
        raise InputError("cannot score a set with no lines")
    hypotheses, references = list(map(_without_nul, hypotheses)), list(map(_without_nul, references))

    def lower_tokens(lines: list[str]) -> list[Tokens]:
        return [[token.lower() for token in bleu_tokens(line, language, pretokenized)] for line in lines]

    bleu, chrf = _bleu(language, pretokenized), CHRF()
    bleu_score = bleu.corpus_score(hypotheses, [references])
    return {
        "bleu": min(bleu_score.score, 100.0),  # rounding takes a perfect score just over 100
        "chrf": chrf.corpus_score(hypotheses, [references]).score,
        "ribes": corpus_ribes(lower_tokens(hypotheses), lower_tokens(references)),
        "length_ratio": float(bleu_score.ratio),
        "signatures": {
            "bleu": str(bleu.get_signature()),
            "chrf": str(chrf.get_signature()),
            "ribes": f"nrefs:1|case:lc|tok:{bleu.tokenizer_signature}|alpha:{PRECISION_WEIGHT}|beta:{BREVITY_WEIGHT}",
        },
    }
