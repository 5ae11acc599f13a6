"""Opens a grammar file. What the parser derives from a shipped one takes a second, and so is kept on disk."""

from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from pipeline.arrays import load_arrays, save_arrays
from pipeline.digests import file_digest
from pipeline.kernel import cache_folder
from pipeline.syntax.counts import Backbone
from pipeline.syntax.grammar import SHIPPED, Grammar, Level, assemble_grammar, build_grammar, load_counts
from pipeline.syntax.hypergraph import Weights
from pipeline.syntax.lexicon import Lexicon, Spellings, TagStates


def load_grammar(path: Path) -> Grammar:
    """Read a grammar file, such as SHIPPED / 'en.npz'."""
    path = Path(path)
    digest = file_digest(path) if path.is_file() else ""
    if digest not in map(file_digest, SHIPPED.glob("*.npz")):
        return build_grammar(*load_counts(path))
    folder = cache_folder(__name__) / digest[:16]
    with FileLock(folder.with_suffix(".lock")):
        if not folder.is_dir():
            _save(folder, build_grammar(*load_counts(path)))
    backbone = load_arrays(folder / "backbone", Backbone)
    levels = [
        Level(load_arrays(level / "weights", Weights), load_arrays(level / "tags", TagStates))
        for level in sorted(folder.glob("level-*"))
    ]
    entry_totals = levels[-1].tag_states.counts.sum(axis=1)
    return assemble_grammar(
        backbone, Lexicon(backbone, entry_totals, load_arrays(folder / "spellings", Spellings)), levels
    )


def _save(folder: Path, grammar: Grammar) -> None:
    with TemporaryDirectory(dir=folder.parent) as scratch:
        aside = Path(scratch, "grammar")
        save_arrays(aside / "backbone", grammar.backbone)
        save_arrays(aside / "spellings", grammar.lexicon.spellings)
        for number, level in enumerate(grammar.levels):
            save_arrays(aside / f"level-{number}" / "weights", level.weights)
            save_arrays(aside / f"level-{number}" / "tags", level.tag_states)
        aside.rename(folder)
