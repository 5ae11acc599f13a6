"""Tune, for `selection: rerank`."""

from functools import cache, partial
from pathlib import Path

from pipeline.combine.rerank import Reranker
from pipeline.combine.tuning import tune_reranking
from pipeline.evaluate.metrics import bleu_tokens
from pipeline.text.language import Language
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_sentences, load_text


def tune(
    out: Path,
    lms: dict[str, Path],
    word_pairs: Path,
    target: Language,
    source: Path,
    candidates: dict[str, Path],
    references: Path,
) -> None:
    split = cache(partial(bleu_tokens, language=target.code, pretokenized=target.pretokenized))
    outputs = {name: load_text(folder) for name, folder in candidates.items()}
    report = tune_reranking(Reranker(lms, word_pairs), load_text(source), outputs, load_sentences(references), split)
    write_json(out / "report.json", report)
