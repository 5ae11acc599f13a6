"""From treebank files to a grammar."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pipeline.errors import InputError
from pipeline.syntax.counts import Backbone, Counts
from pipeline.syntax.derived import derive_trees
from pipeline.syntax.grammar import SHIPPED
from pipeline.syntax.refinement import Refiner
from pipeline.syntax.sampling import sample_trees
from pipeline.syntax.treebank import prepare_treebanks

MAX_CYCLES = 6  # each takes about five times the memory of the last
_EMPHASIS = 8
_WRITTEN_CHINESE, _SAMPLES = SHIPPED / "zh-technical.yaml", 30_000


def train_grammar(
    paths: Sequence[Path],
    language: str,
    cycles: int = 4,
    emphasised: Sequence[Path] = (),
    technical: bool = False,
    pretokenized: bool = False,
    seed: int = 1,
    report: Callable[[str], None] = lambda line: None,
) -> tuple[Backbone, Counts]:
    """Train on bracket or CoNLL-U files; pass the result to save_grammar or build_grammar.

    Trees in the emphasised files count several times. `technical` adds derived trees in the style of manuals.
    """
    if not 0 <= cycles <= MAX_CYCLES:
        raise InputError(f"the number of cycles must be from 0 to {MAX_CYCLES}, not {cycles}")
    if technical and language not in ("en", "zh"):
        raise InputError(f"technical trees can be derived only for 'en' and 'zh', not for '{language}'")
    trees = prepare_treebanks(paths, language, pretokenized)
    trees += _EMPHASIS * prepare_treebanks(emphasised, language, pretokenized)
    if not trees:
        raise InputError(f"{', '.join(map(str, paths))}: no tree has any words")
    if technical:
        trees += derive_trees(trees, seed) if language == "en" else sample_trees(_WRITTEN_CHINESE, _SAMPLES, seed)
    refiner = Refiner(trees, seed)
    report(f"{len(trees):,} trees, {len(refiner.backbone.rules):,} unsplit rules")
    for cycle in range(1, cycles + 1):
        refiner.cycle()
        report(f"cycle {cycle} of {cycles}: {refiner.counts.states.sum():,} states")
    return refiner.backbone, refiner.counts
