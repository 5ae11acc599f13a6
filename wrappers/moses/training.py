"""From a word-aligned corpus to binarised tables: Good-Turing phrase scores and msd-bidirectional-fe reordering."""

import gzip
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from wrappers.moses import table
from wrappers.moses.escaping import escaped_line
from wrappers.moses.model import PHRASES, REORDERING, TEXT_TABLE, Tables
from wrappers.moses.programs import Decoder, Workshop
from wrappers.moses.protection import IsProtected
from wrappers.process import ToolError, read_lines, write_lines

_CORPUS = ("target", "source", "links")  # in the order that Moses' programs take them
_REORDERING_TEXT = "reordering.wbe-msd-bidirectional-fe.gz"


def train(
    home: Path | None,
    folder: Path,
    source: Iterable[Sequence[str]],
    target: Iterable[Sequence[str]],
    links: Path,
    log: Path,
    *,
    hierarchical: bool = False,
    max_phrase_length: int | None = None,
    decoder: Decoder = "moses2",
    is_protected: IsProtected | None = None,
    threads: int = 1,
) -> None:
    """Write the tables that `decoder` reads into `folder`, which holds no absolute paths and may be moved.

    The sentences are unescaped tokens, read once. `max_phrase_length` defaults to Moses' own: 7, or 10 for Hiero.
    """
    tables = Tables(decoder, hierarchical, max_phrase_length or (10 if hierarchical else 7))
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="training-", dir=folder) as scratch:
        shop = Workshop(home, Path(scratch), log)
        _write_corpus(shop.folder, source, target, links)
        _extract(shop, tables, threads)
        _score(shop, tables, threads)
        _edit_table(shop.folder, tables, is_protected)
        _binarise(shop, tables)
        (shop.folder / "table").rename(folder / TEXT_TABLE)
    tables.save(folder)


def _write_corpus(folder: Path, source: Iterable[Sequence[str]], target: Iterable[Sequence[str]], links: Path) -> None:
    """Moses' extractors stop at the shortest file and skip a pair with a bad link, both without failing."""
    write_lines(folder / "source", map(escaped_line, source))
    write_lines(folder / "target", map(escaped_line, target))
    (folder / "links").symlink_to(links.absolute())
    targets, sources, link_lines = (sum(1 for _ in read_lines(folder / name)) for name in _CORPUS)
    if not sources == targets == link_lines:
        raise ToolError(f"Moses was given {sources} source lines, {targets} target lines and {link_lines} in {links}")


def _extract(shop: Workshop, tables: Tables, threads: int) -> None:
    if tables.hierarchical:
        shop.run("extract-rules", [*_CORPUS, "pairs", "--MaxSpan", tables.max_phrase_length])
    else:
        shop.run("extract", [*_CORPUS, "pairs", tables.max_phrase_length, "orientation", "--model", "wbe-msd"])
        shop.sort("pairs.o", threads)
    if not (shop.folder / "pairs").stat().st_size:
        raise ToolError(f"Moses extracted no phrase pair: the corpus has no usable links. See {shop.log}")
    shop.sort("pairs", threads)
    shop.sort("pairs.inv", threads)


def _score(shop: Workshop, tables: Tables, threads: int) -> None:
    kind = ["--Hierarchical"] if tables.hierarchical else []
    shop.run("extract-lex", [*_CORPUS, "lex.direct", "lex.inverse"])
    shop.run("score", ["pairs", "lex.direct", "direct", "--GoodTuring", *kind])
    shop.run("score", ["pairs.inv", "lex.inverse", "inverse", "--Inverse", *kind])
    shop.sort("inverse", threads)
    shop.run("consolidate", ["direct", "inverse", "scored", "--GoodTuring", "direct.coc", *kind])
    if not tables.hierarchical:
        model = "wbe msd wbe-msd-bidirectional-fe"
        shop.run("lexical-reordering-score", ["pairs.o", 0.5, "reordering.", "--model", model])


def _edit_table(folder: Path, tables: Tables, is_protected: IsProtected | None) -> None:
    with ExitStack() as stack:
        rows = table.rows(read_lines(folder / "scored"))
        if tables.decoder == "moses2" and not tables.hierarchical:
            reordering = stack.enter_context(gzip.open(folder / _REORDERING_TEXT, "rt", encoding="utf-8", newline="\n"))
            rows = table.with_reordering(rows, table.rows(reordering))
        if is_protected:
            rows = table.conserving(rows, is_protected)
        rows = table.pruned(rows)
        if tables.decoder == "moses2" and tables.hierarchical:
            rows = table.padded_for_prefixes(rows)
        write_lines(folder / "table", map(table.SEPARATOR.join, rows))
    if not (folder / "table").stat().st_size:
        raise ToolError("Moses has no phrase pair left: none of them conserves its protected tokens")


def _binarise(shop: Workshop, tables: Tables) -> None:
    """`moses` reads neither rules nor reordering scores from a ProbingPT, so each decoder gets its own format."""
    if tables.decoder == "moses2":
        kind = ["--scfg"] if tables.hierarchical else ["--num-lex-scores", "6"]
        shop.run("CreateProbingPT", ["--input-pt", "table", "--output-dir", f"../{PHRASES}", "--log-prob", *kind])
        return
    factors, scores, options, sort_by = 1, 4, 100, 2
    shop.run("CreateOnDiskPt", [factors, factors, scores, options, sort_by, "table", f"../{PHRASES}"])
    if not tables.hierarchical:
        shop.run("processLexicalTable", ["-in", _REORDERING_TEXT, "-out", f"../{REORDERING}"])
