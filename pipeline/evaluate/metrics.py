"""BLEU and chrF by sacreBLEU, and RIBES on BLEU's tokens, each with its signature."""

from functools import cache
from typing import Any

from sacrebleu.metrics import BLEU, CHRF

from pipeline.errors import InputError
from pipeline.evaluate.ribes import BREVITY_WEIGHT, PRECISION_WEIGHT, corpus_ribes
from pipeline.evaluate.wat import wat_tokens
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


def scored_tokens(line: str, language: str, pretokenized: bool, wat: bool = False) -> Tokens:
    return wat_tokens(_without_nul(line), language) if wat else bleu_tokens(line, language, pretokenized)


def ribes_tokens(lines: list[Tokens], wat: bool) -> list[Tokens]:
    """Its scorer ignores case unless it is told otherwise, as WAT does."""
    return lines if wat else [list(map(str.lower, tokens)) for tokens in lines]


def tokenised_sides(hypotheses: list[str], references: list[str], *scoring: Any) -> list[list[Tokens]]:
    if len(hypotheses) != len(references):
        raise InputError(f"cannot score {len(hypotheses):,} translations against {len(references):,} references")
    if not references:
        raise InputError("cannot score a set with no lines")
    return [[scored_tokens(line, *scoring) for line in lines] for lines in (hypotheses, references)]


def score(
    hypotheses: list[str], references: list[str], language: str, pretokenized: bool, wat: bool = False
) -> dict[str, Any]:
    """BLEU and chrF (0-100), RIBES (0-1), the length ratio in BLEU's tokens, and the signatures of the three."""
    tokens = tokenised_sides(hypotheses, references, language, pretokenized, wat)
    bleu, chrf = _bleu(language, pretokenized=True), CHRF()
    own, wanted = (list(map(" ".join, lines)) for lines in tokens)
    bleu_score = bleu.corpus_score(own, [wanted])
    tokeniser = f"wat-{language}" if wat else _bleu(language, pretokenized).tokenizer_signature
    weights = f"alpha:{PRECISION_WEIGHT}|beta:{BREVITY_WEIGHT}"
    return {
        "bleu": min(bleu_score.score, 100.0),  # rounding takes a perfect score just over 100
        "chrf": chrf.corpus_score(list(map(_without_nul, hypotheses)), [list(map(_without_nul, references))]).score,
        "ribes": corpus_ribes(*(ribes_tokens(lines, wat) for lines in tokens)),
        "length_ratio": float(bleu_score.ratio),
        "signatures": {
            "bleu": str(bleu.get_signature()).replace("tok:none", f"tok:{tokeniser}"),
            "chrf": str(chrf.get_signature()),
            "ribes": f"nrefs:1|case:{'mixed' if wat else 'lc'}|tok:{tokeniser}|{weights}",
        },
    }
