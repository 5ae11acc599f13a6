"""The head of a source sentence: as a parse has it, and as the word links to its Japanese translation have it."""

import re
from collections.abc import Sequence

import numpy as np

from pipeline.arrays import Array, Rows, encode, offsets_of
from pipeline.syntax.forest import Forest
from pipeline.syntax.heads import find_heads, head_table
from pipeline.text.lines import Tokens

# What follows the main word of a Japanese sentence, in tokens: light verbs, auxiliaries, an aside, and stops.
_ENDING = re.compile(
    r"(?: (?:こと|必要|可能 性|場合|よう|の) (?:が|も|は|に)| [ぁ-ゖ]+| 出来\S*| 下さい)*"
    r"(?: [。.:!?])*(?: \([^()]*\))?(?: [。.:!?])*$"
)
# After these, the main word is the copula or a verb in kana, whose links cannot be trusted.
_PARTICLES = frozenset("が を に と は も へ で です でし だ でしょ の から".split())
_TAIL = 40  # tokens
_LEAST_SHARE = 0.05  # of a word's occurrences must have the same link elsewhere


def japanese_head(tokens: Tokens) -> int:
    """The position of the last content word, or -1 if it is not the head."""
    ending = _ENDING.search(" " + " ".join(tokens[-_TAIL:]))
    after = ending[0].split() if ending else []
    position = len(tokens) - len(after) - 1
    is_word = position >= 0 and any(map(str.isalnum, tokens[position]))
    return position if is_word and not _PARTICLES.intersection(after[:1]) else -1


def _has_object(forest: Forest) -> Array:
    """By node: whether it is a verb phrase with a noun phrase in it, so that its head is no auxiliary."""
    bases = np.repeat(forest.node_offsets[:-1], np.diff(forest.child_offsets[forest.node_offsets]))
    objects = offsets_of((forest.labels == "NP")[forest.label[bases + forest.children]])[forest.child_offsets]
    return (forest.labels == "VP")[forest.label] & (np.diff(objects) > 0)


def parse_heads(forest: Forest) -> Array:
    """By parse: the position of its main verb, or of the head of a sentence that has none."""
    table = head_table(forest.labels.tolist(), main_verb=True)
    heads = find_heads(table, forest.label, forest.child_offsets, forest.children, forest.node_offsets)
    heads = np.where(_has_object(forest), forest.head, heads)
    bases = np.repeat(forest.node_offsets[:-1], np.diff(forest.root_offsets))
    nodes = bases + forest.roots
    while len(above := np.flatnonzero(heads[nodes] >= 0)):
        nodes[above] = bases[above] + forest.children[forest.child_offsets[nodes[above]] + heads[nodes[above]]]
    return forest.start[nodes]


def linked_heads(sources: Sequence[Tokens], targets: Sequence[Tokens], links: Rows) -> Rows:
    """The positions that are linked to each translation's head, but for a word that seldom has that translation."""
    source_text, target_text = encode(sources)[0], encode(targets)[0]
    owners = np.repeat(np.arange(links.size()), np.diff(links.offsets))
    source, target = links.values[links.offsets[0] : links.offsets[-1]].T
    words = source_text.values[source_text.offsets[owners] + source].astype(np.int64)
    pairs = words << 32 | target_text.values[target_text.offsets[owners] + target]
    _, numbers, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    is_usual = counts[numbers] - 1 >= _LEAST_SHARE * np.bincount(source_text.values)[words]
    kept = is_usual & (target == np.array(list(map(japanese_head, targets)), int)[owners])
    return Rows(source[kept], offsets_of(np.bincount(owners[kept], minlength=links.size())))


def no_heads(sentences: int) -> Rows:
    return Rows(np.zeros(0, np.int16), np.zeros(sentences + 1, np.int64))


def head_agreement(forest: Forest, heads: Rows) -> Array:
    """By parse: 1 if its head is among its sentence's `heads`, else 0; NaN if there are none."""
    counts = np.diff(heads.offsets)
    sentences = np.repeat(np.arange(forest.size()), np.diff(forest.root_offsets))
    wanted = np.repeat(np.arange(heads.size()), counts) << 16 | heads.values
    return np.where(counts[sentences] > 0, np.isin(sentences << 16 | parse_heads(forest), wanted), np.nan)
