"""Segment, for a large split or an update: a folder for each shard, and the place of every line."""

from pathlib import Path

from pipeline.arrays import save_arrays
from pipeline.shards import cut_text
from pipeline.text.lines import write_json
from pipeline.text.pieces import load_text, save_text


def cut(out: Path, source: Path, count: int, done: Path | None) -> None:
    """`done` is the text of an earlier run."""
    text = load_text(source)
    shards, places = cut_text(text, count, load_text(done) if done else None)
    for number, lines in enumerate(shards):
        (out / str(number)).mkdir()
        save_text(out / str(number), text.take(lines))
    save_arrays(out, places)
    write_json(out / "report.json", {"lines_in_shards": sum(map(len, shards))})
