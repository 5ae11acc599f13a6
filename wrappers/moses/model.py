"""What a trained folder holds, and the moses.ini that is written for it each time it is used."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from wrappers.moses.programs import Decoder
from wrappers.process import write_lines

Weights = Mapping[str, Sequence[float]]
"""By Moses' names for its features. Plain JSON."""

PHRASES, REORDERING = "phrases", "reordering"
TEXT_TABLE = "phrase-table"  # what was binarised; for moses2 it holds the reordering scores too
INI = "moses.ini"

_DESCRIPTION = "tables.json"
_OPTIONS_A_PHRASE = 20
_RULE_SPAN, _GLUE_SPAN = 20, 100_000
_GLUE_RULES = (
    "<s> [X] ||| <s> [S] ||| 1 ||| 0-0 ||| 0",
    "[X][S] </s> [X] ||| [X][S] </s> [S] ||| 1 ||| 0-0 1-1 ||| 0",
    "[X][S] [X][X] [X] ||| [X][S] [X][X] [S] ||| 2.718 ||| 0-0 1-1 ||| 0",
)


@dataclass(frozen=True)
class Tables:
    decoder: Decoder
    hierarchical: bool
    max_phrase_length: int

    def save(self, folder: Path) -> None:
        (folder / _DESCRIPTION).write_text(json.dumps(asdict(self)), encoding="utf-8")

    @staticmethod
    def load(folder: Path) -> Tables:
        return Tables(**json.loads((folder / _DESCRIPTION).read_text(encoding="utf-8")))


@dataclass(frozen=True)
class Model:
    folder: Path
    """Written by `train`."""
    lm: Path
    """A KenLM binary or ARPA file of escaped tokens."""
    weights: Weights | None = None
    """From `tune`. Moses' starting weights if not given."""
    distortion_limit: int = 6


def weights_of(model: Model) -> Weights:
    if model.weights is not None:
        return model.weights
    shared = {"WordPenalty0": [-1.0], "PhrasePenalty0": [0.2], "TranslationModel0": [0.2] * 4, "LM0": [0.5]}
    if Tables.load(model.folder).hierarchical:
        return shared | {"TranslationModel1": [1.0]}
    return shared | {"LexicalReordering0": [0.3] * 6, "Distortion0": [0.3]}


def labelled(values: Weights, names: Iterable[str]) -> list[str]:
    """`LM0= 0.5` for each name: the form of weights in a moses.ini and of features in an n-best list."""
    return [f"{name}= {' '.join(map(str, values[name]))}" for name in names]


def write_ini(model: Model, folder: Path, stand_ins: Mapping[str, str] | None = None) -> None:
    """Make `folder` a place to start the decoder in. It reaches the model by links, as an ini cannot quote a path.

    A chart model gets a rule for each of the `stand_ins`, so that the language model sees their translations.
    """
    tables = Tables.load(model.folder)
    (folder / "model").symlink_to(model.folder.absolute())
    (folder / "lm").symlink_to(model.lm.absolute())
    if tables.hierarchical:
        forced = [f"{word} [X] ||| {target} [X] ||| 1 ||| 0-0 ||| 0" for word, target in (stand_ins or {}).items()]
        write_lines(folder / "glue", [*_GLUE_RULES, *forced])
    sections = _chart_sections() if tables.hierarchical else _phrase_sections(tables, model.distortion_limit)
    table_format = "ProbingPT" if tables.decoder == "moses2" else "PhraseDictionaryOnDisk"
    weights = weights_of(model)
    sections["input-factors"] = ["0"]
    sections["feature"] = [
        "UnknownWordPenalty",
        "WordPenalty",
        "PhrasePenalty",
        f"{table_format} name=TranslationModel0 num-features=4 input-factor=0 output-factor=0"
        f" table-limit={_OPTIONS_A_PHRASE} path=model/{PHRASES}",
        *sections["feature"],
        "KENLM name=LM0 factor=0 path=lm",
    ]
    sections["weight"] = ["UnknownWordPenalty0= 1", *labelled(weights, weights)]
    write_lines(folder / INI, (line for name, lines in sections.items() for line in (f"[{name}]", *lines, "")))


def _phrase_sections(tables: Tables, distortion_limit: int) -> dict[str, list[str]]:
    scores = "property-index=0" if tables.decoder == "moses2" else f"path=model/{REORDERING}"
    return {
        "mapping": ["0 T 0"],
        "search-algorithm": ["1"],  # cube pruning
        "distortion-limit": [str(distortion_limit)],
        "feature": [
            "LexicalReordering name=LexicalReordering0 num-features=6 type=wbe-msd-bidirectional-fe-allff"
            f" input-factor=0 output-factor=0 {scores}",
            "Distortion",
        ],
    }


def _chart_sections() -> dict[str, list[str]]:
    return {
        "mapping": ["0 T 0", "1 T 1"],
        "search-algorithm": ["3"],  # CKY+
        "inputtype": ["3"],
        "non-terminals": ["X"],
        "max-chart-span": [str(_RULE_SPAN), str(_GLUE_SPAN)],
        "feature": [
            "PhraseDictionaryMemory name=TranslationModel1 num-features=1 input-factor=0 output-factor=0 path=glue"
        ],
    }
