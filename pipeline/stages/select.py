"""Select: the offsets that dev suggests, and the choice for each line of a split."""

from pathlib import Path

from pipeline.combine.choice import Chooser
from pipeline.combine.offsets import tune_offsets
from pipeline.combine.select import lm_scores, open_lm
from pipeline.evaluate.metrics import bleu_tokens
from pipeline.glossary.terms import Glossary
from pipeline.text.language import Language
from pipeline.text.lines import Tokens, write_json, write_lines
from pipeline.text.pieces import Text, load_text, save_text


def tune(out: Path, lm: Path, candidates: dict[str, Path], references: Path, target: Language) -> None:
    def tokens(text: Text) -> list[Tokens]:
        return [bleu_tokens(line, target.code, target.pretokenized) for line in text.lines]

    texts = list(map(load_text, candidates.values()))
    offsets, gain = tune_offsets(lm_scores(open_lm(lm), texts), list(map(tokens, texts)), tokens(load_text(references)))
    write_json(
        out / "report.json", {"offsets": dict(zip(candidates, offsets, strict=True)), "cross_validated_gain": gain}
    )


def select(out: Path, selector: Chooser, source: Path, candidates: dict[str, Path], glossary: Path | None) -> None:
    """choices.tsv has a row for each line: the system chosen, and each one's score."""
    outputs = {name: load_text(folder) for name, folder in candidates.items()}
    text, chosen, scores, spliced = selector.choose(load_text(source), outputs, glossary and Glossary.load(glossary))
    save_text(out, text)
    rows = ([name, *(f"{score:.4f}" for score in row)] for name, row in zip(chosen, scores, strict=True))
    write_lines(out / "choices.tsv", map("\t".join, [["chosen", *candidates], *rows]))
    write_json(
        out / "report.json", {"chosen": {name: chosen.count(name) for name in candidates}, "spliced": sum(spliced)}
    )
