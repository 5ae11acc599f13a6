"""The grammar file, and the grammar as the parser holds it: at several levels of refinement."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pipeline.arrays import Array
from pipeline.errors import InputError
from pipeline.syntax.coarse import CoarseRules, coarse_rules
from pipeline.syntax.counts import (
    NO_SYMBOL,
    ROOT_SYMBOL,
    Backbone,
    Counts,
    estimate_weights,
    project,
    rule_offsets,
    state_totals,
)
from pipeline.syntax.hypergraph import Weights
from pipeline.syntax.kbest import NONE
from pipeline.syntax.lexicon import Lexicon, TagStates

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "grammars"

# A count is stored as one byte on a log scale, 4% off at most. Code 0 is for those too small to matter.
_COUNT_OF_CODE = np.concatenate([[0], 2e-3 * np.exp(0.078 * np.arange(255))]).astype(np.float32)
_PRUNING_CYCLES = (1, 3)  # the levels between the unsplit grammar and the full one


class Level(NamedTuple):
    weights: Weights
    tag_states: TagStates


class Grammar(NamedTuple):
    backbone: Backbone
    lexicon: Lexicon
    coarse: CoarseRules
    levels: list[Level]  # the unsplit one first
    labels: list[str]
    label_of: Array  # per symbol; NONE for an unfinished phrase

    def tags(self) -> set[str]:
        return {self.labels[label] for label in self.label_of[self.lexicon.tags()]}


def build_grammar(backbone: Backbone, counts: Counts) -> Grammar:
    versions = [counts]
    for cycle in (*reversed(_PRUNING_CYCLES), 0):
        if cycle < len(counts.ancestors):
            versions.insert(0, project(backbone, versions[0], versions[0].ancestors[cycle]))
    lexicon = Lexicon(backbone, counts.entries.sum(axis=1))
    levels = []
    for version in versions:
        totals = state_totals(backbone, version)
        levels.append(Level(estimate_weights(backbone, version, totals), lexicon.tag_states(version, totals)))
    return assemble_grammar(backbone, lexicon, levels)


def assemble_grammar(backbone: Backbone, lexicon: Lexicon, levels: list[Level]) -> Grammar:
    labels = list(dict.fromkeys(backbone.names[ROOT_SYMBOL:].tolist()))
    label_of = np.array([NONE, *map(labels.index, backbone.names[ROOT_SYMBOL:])], np.int64)
    label_of[slice(*backbone.bounds)] = NONE
    return Grammar(backbone, lexicon, coarse_rules(backbone, levels[0].weights.by_parent), levels, labels, label_of)


def _encoded(counts: Array) -> Array:
    return np.searchsorted((_COUNT_OF_CODE[1:] + _COUNT_OF_CODE[:-1]) / 2, counts).astype(np.uint8)


def save_grammar(path: Path, backbone: Backbone, counts: Counts) -> None:
    arrays: dict[str, Any] = backbone._asdict() | {"version": np.array(FORMAT_VERSION), "states": counts.states}
    arrays |= {"rule_counts": _encoded(counts.rules), "entry_counts": _encoded(counts.entries)}
    try:
        with path.open("wb") as file:
            np.savez_compressed(file, ancestors=counts.ancestors, **arrays)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def load_counts(path: Path) -> tuple[Backbone, Counts]:
    try:
        with path.open("rb") as stream, np.lib.npyio.NpzFile(stream) as file:
            if (version := int(file["version"])) != FORMAT_VERSION:
                raise InputError(f"{path}: has grammar format {version}, not {FORMAT_VERSION}; train it again")
            backbone = Backbone(*(file[name] for name in Backbone._fields))
            decoded = (_COUNT_OF_CODE[file[name]] for name in ("rule_counts", "entry_counts"))
            counts = Counts(file["states"], next(decoded), next(decoded), file["ancestors"])
        if _is_sound(backbone, counts):
            return backbone, counts
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except InputError:
        raise
    except Exception:  # a damaged archive fails in many ways
        pass
    raise InputError(f"{path}: is damaged, or is not a grammar written by `hybridmt train-grammar`")


def _is_sound(backbone: Backbone, counts: Counts) -> bool:
    """Whether every size and index fits, since the kernels check none."""
    symbols, (unfinished, tags), width = len(backbone.names), backbone.bounds, counts.states.max()
    parents, lefts, rights = backbone.rules.T
    is_unary = rights == NO_SYMBOL

    def within(values: Array, low: int, high: int) -> bool:
        return values.dtype == np.int32 and bool(((low <= values) & (values < high)).all())

    def finished(values: Array) -> bool:
        return not ((unfinished <= values) & (values < tags)).any()

    return bool(
        ROOT_SYMBOL < unfinished <= tags < symbols
        and within(parents, ROOT_SYMBOL, tags)
        and within(lefts, ROOT_SYMBOL, symbols)
        and within(rights, NO_SYMBOL, symbols)
        and within(backbone.chains, NO_SYMBOL, unfinished)
        and all(map(finished, (rights, parents[is_unary], lefts[is_unary])))
        and (np.diff(2 * parents + ~is_unary) >= 0).all()
        and backbone.chains.shape[:-1] == parents.shape
        and np.array_equal(np.unique(backbone.entries[:, 0]), np.arange(len(backbone.vocabulary())))
        and within(backbone.entries[:, 1], tags, symbols)
        and within(counts.states, 1, width + 1)
        and counts.states.shape == (symbols,)
        and counts.states[NO_SYMBOL] == counts.states[ROOT_SYMBOL] == 1
        and counts.rules.shape == (rule_offsets(backbone, counts.states)[-1],)
        and counts.entries.shape == (len(backbone.entries), width)
        and counts.ancestors.shape[1:] == (symbols, width)
        and within(counts.ancestors[:1], -1, 1)
    )
