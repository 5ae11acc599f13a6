"""The parts that a trained model is made of, and how their stored descriptions come to life.

A description is JSON in which four kinds of map stand for something else: {"$entry": name} for a folder in the
cache, {"$file": path}, {"$log": true} for the log of outside tools, and {"$part": kind, "arguments": {...}}.
"""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

# The kinds and their arguments are stored in model.json: they may be added to, but not changed.
PARTS = {
    "language": "pipeline.text.language:Language",
    "command-segmenter": "pipeline.systems.outside_segmenters:command",
    "stanza-segmenter": "pipeline.systems.outside_segmenters:stanza",
    "embedded-parser": "pipeline.systems.parser:embedded",
    "chunk-parser": "pipeline.systems.chunk_parser:chunks",
    "berkeley-parser": "pipeline.systems.outside_parsers:berkeley",
    "stanza-parser": "pipeline.systems.outside_parsers:stanza",
    "spacy-parser": "pipeline.systems.outside_parsers:spacy",
    "file-parser": "pipeline.systems.outside_parsers:tree_file",
    "preorder": "pipeline.systems.preorder:Preorder",
    "rbmt": "pipeline.systems.rbmt:RuleBased",
    "apertium": "pipeline.systems.outside_rbmt:Apertium",
    "command": "pipeline.systems.outside_rbmt:Command",
    "files": "pipeline.systems.outside_rbmt:Supplied",
    "phrase": "pipeline.systems.phrase:PhraseBased",
    "chart": "pipeline.systems.chart:ChartBased",
    "trees": "pipeline.systems.trees:Trees",
    "spacy-governors": "pipeline.systems.dependencies:spacy",
    "stanza-governors": "pipeline.systems.dependencies:stanza",
    "neural": "pipeline.systems.neural:Neural",
    "neural-combination": "pipeline.systems.neural:Combination",
    "moses": "pipeline.systems.moses:Trained",
    "moses-ini": "pipeline.systems.moses:Existing",
    "reranking-selector": "pipeline.combine.select_by_rerank:tuned",
    "selector": "pipeline.combine.select:Selector",
}


def find(name: str) -> Callable[..., Any]:
    """The function or class called `module:name`."""
    module, attribute = name.split(":")
    found: Callable[..., Any] = getattr(import_module(module), attribute)
    return found


def realise(description: Any, entry: Callable[[str], Path], log: Path) -> Any:
    """`entry` gives the folder of a cache entry."""
    if isinstance(description, list):
        return [realise(item, entry, log) for item in description]
    if not isinstance(description, dict):
        return description
    if "$entry" in description:
        return entry(description["$entry"]) / description.get("folder", "")
    if "$file" in description:
        return Path(description["$file"])
    if "$part" in description:
        return find(PARTS[description["$part"]])(**realise(description["arguments"], entry, log))
    return log if "$log" in description else {key: realise(value, entry, log) for key, value in description.items()}
