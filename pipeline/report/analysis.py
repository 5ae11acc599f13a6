"""What the report says of one test set beyond its scores, as JSON."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from pipeline.evaluate.significance import METRICS, Bootstrap, Lines, bleu_of
from pipeline.smt.word_pairs import WordPairs
from pipeline.syntax.forest import Forest
from pipeline.text.lines import Tokens
from pipeline.text.pieces import Text
from pipeline.text.spans import span_kind

BANDS = [1, 11, 21, 31, 51]  # source tokens
MOST_LINES, MOST_DRAWN, MOST_WORDS = 3000, 150, 40
USUALLY_LINKED = 0.9


def statistics(names: list[str], lines: Lines, lengths: Sequence[int]) -> dict[str, Any]:
    """The last system is selection."""
    bootstrap, systems, size = Bootstrap(lines), range(len(names)), np.array(lengths)
    singles = Lines(lines.counts[:-1], lines.ribes[:-1])
    oracle = singles.oracle()
    bands = [(low, high, (low <= size) & (size < high)) for low, high in pairwise([*BANDS, np.inf])]
    return {
        "intervals": {names[at]: {metric: bootstrap.interval(metric, at) for metric in METRICS} for at in systems},
        "p_values": {names[a]: {names[b]: bootstrap.p_value("bleu", a, b) for b in systems if b != a} for a in systems},
        "oracle": {
            "bleu": float(bleu_of(singles.counts[oracle, np.arange(len(size))].sum(axis=0))),
            "chosen": {name: int((oracle == at).sum()) for at, name in enumerate(names[:-1])},
        },
        "by_length": [
            {"from": low, "to": high - 1 if high < np.inf else None, "lines": int(inside.sum())}
            | {
                metric: dict(zip(names, own[0].tolist(), strict=True))
                for metric, own in lines.scores(inside[None] * 1.0).items()
            }
            for low, high, inside in bands
            if inside.any()
        ],
    }


def _tree(forest: Forest, sentence: int, offset: int) -> list[Any]:
    """As [label, children...], where a tag's child is the position of its token."""
    base = int(forest.node_offsets[sentence])

    def node(at: int) -> list[Any]:
        children = forest.children[forest.child_offsets[at] : forest.child_offsets[at + 1]].tolist()
        below: list[Any] = [node(base + child) for child in children] or [offset + int(forest.start[at])]
        return [str(forest.labels[forest.label[at]]), *below]

    return [node(base + int(root)) for root in forest.roots[slice(*forest.root_offsets[sentence : sentence + 2])][:1]]


def sentences(source: Text, outputs: dict[str, Text], pairs: WordPairs, parses: Forest | None) -> list[dict[str, Any]]:
    """The first lines, each with its tokens, trees, and every output's tokens and links."""
    rows, piece, joined = [], 0, {name: text.joined() for name, text in outputs.items()}
    for line, pieces in zip(range(MOST_LINES), source.by_line(), strict=False):
        tokens: Tokens = []
        trees, is_drawn = [], sum(map(len, pieces)) <= MOST_DRAWN
        for own in pieces:
            trees += _tree(parses, piece, len(tokens)) if parses and is_drawn else []
            tokens, piece = tokens + own, piece + 1
        translations = [
            {
                "text": text.lines[line],
                "tokens": joined[name][line],
                "links": pairs.links(tokens, joined[name][line]) if is_drawn else None,
            }
            for name, text in outputs.items()
        ]
        rows.append({"source": source.lines[line], "tokens": tokens, "trees": trees, "outputs": translations})
    return rows


def word_lists(names: list[str], rows: list[dict[str, Any]], source: Text, pairs: WordPairs) -> dict[str, Any]:
    """Source words that train lacks, and those that train nearly always links but an output has nothing for."""
    words = Counter(token for piece in source.pieces for token in piece if token[0].isalpha() and not span_kind(token))
    ids = dict(zip(words, pairs.ids(list(words)).tolist(), strict=True))
    unknown = Counter({word: count for word, count in words.items() if not pairs.table.counts[0, ids[word]]})
    expected = {word for word in words if pairs.table.linked[0, ids[word]] >= USUALLY_LINKED}
    dropped: dict[str, Counter[str]] = {name: Counter() for name in names}
    for row in rows:
        for name, output in zip(names, row["outputs"], strict=True):
            linked = {left for left, _ in output["links"]} if output["links"] is not None else range(len(row["tokens"]))
            dropped[name].update(word for at, word in enumerate(row["tokens"]) if at not in linked and word in expected)
    return {
        "words": words.total(),
        "unknown": {"count": unknown.total(), "commonest": unknown.most_common(MOST_WORDS)},
        "dropped": {
            name: {"count": own.total(), "commonest": own.most_common(MOST_WORDS // 4)} for name, own in dropped.items()
        },
    }


def as_script_data(value: Any) -> str:
    """JSON that cannot end the script element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
