"""A phrase-based Moses model in text files: what its moses.ini says, read and written."""

import re
from dataclasses import dataclass
from pathlib import Path

from wrappers.moses.existing import settings_of
from wrappers.moses.model import Weights, labelled
from wrappers.process import ToolError, write_lines

_PENALTIES = ("UnknownWordPenalty", "WordPenalty", "PhrasePenalty", "Distortion")
_LANGUAGE_MODELS = ("KENLM", "SRILM", "IRSTLM")
_ADVICE = "Run it with `decoder: {name: moses, ini: FILE}` instead"


@dataclass(frozen=True)
class TextModel:
    phrases: Path
    reordering: Path | None
    language_models: list[Path]
    weights: Weights
    """By the kind of feature, without a number. `LM` has one for each model."""
    distortion_limit: int
    table_limit: int = 20
    hierarchical_reordering: bool = False


def read_ini(ini: Path) -> TextModel:
    """Refuses any feature that is not in Moses' stock recipe."""
    parts = re.split(r"^\s*\[([\w-]+)\]", settings_of(ini), flags=re.MULTILINE)
    sections = {name: body.strip() for name, body in zip(parts[1::2], parts[2::2], strict=True)}
    try:
        return _model(ini, sections)
    except KeyError as error:
        raise ToolError(f"{ini} cannot be imported: it lacks {error}. {_ADVICE}") from None
    except ValueError as error:
        raise ToolError(f"{ini} cannot be imported: {error}. {_ADVICE}") from None


def _model(ini: Path, sections: dict[str, str]) -> TextModel:
    given = {"UnknownWordPenalty0": "1"} | dict(re.findall(r"(\S+)=(.*)", sections["weight"]))
    weights: dict[str, list[float]] = {}
    found: dict[str, list[dict[str, str]]] = {}
    for kind, *pairs in filter(None, map(str.split, sections["feature"].splitlines())):
        options = dict(pair.partition("=")[::2] for pair in pairs)
        role = "LM" if kind in _LANGUAGE_MODELS else "TranslationModel" if kind == "PhraseDictionaryMemory" else kind
        if role not in (*_PENALTIES, "LM", "TranslationModel", "LexicalReordering"):
            raise ValueError(f"it uses {kind}, where only text tables and the stock features can be read")
        if role in found and role != "LM" or any(options[key] != "0" for key in options if key.endswith("factor")):
            raise ValueError("it has several tables or factors")
        name = options.get("name", f"{kind}{len(found.get(role, []))}")
        values = list(map(float, given[name].split()))
        if len(values) != int(options.get("num-features", 1)):
            raise ValueError(f"{name} has {len(values)} weights for {options.get('num-features', 1)} features")
        weights.setdefault(role, []).extend(values)
        found.setdefault(role, []).append(options)
    table, reordering = found["TranslationModel"][0], found.get("LexicalReordering", [None])[0]
    if reordering and not re.fullmatch(r"(wbe-|phrase-)?msd-bidirectional-fe(-allff)?", reordering["type"]):
        raise ValueError(f"its reordering model is {reordering['type']}, not msd-bidirectional-fe")
    if sections.get("search-algorithm") == "3" or not 0 <= int(sections["distortion-limit"]) <= 50:
        raise ValueError("it needs a phrase-based search with a distortion limit from 0 to 50")
    return TextModel(
        _file(ini, table["path"]),
        _file(ini, reordering["path"]) if reordering else None,
        [_file(ini, options["path"]) for options in found["LM"]],
        weights,
        int(sections["distortion-limit"]),
        int(table.get("table-limit", 20)),
    )


def _file(ini: Path, name: str) -> Path:
    """Moses adds `.gz` where it must."""
    for path in ini.parent / name, ini.parent / f"{name}.gz":
        if path.is_file():
            return path
    raise ToolError(f"{ini} names the model {name}, which was not found")


def write_ini(ini: Path, model: TextModel) -> None:
    """The model's paths are written as they are, and must hold no spaces."""
    factors = "input-factor=0 output-factor=0"
    features = [
        *_PENALTIES,
        f"PhraseDictionaryMemory name=TranslationModel0 num-features={len(model.weights['TranslationModel'])}"
        f" {factors} table-limit={model.table_limit} path={model.phrases}",
        *(f"KENLM name=LM{number} factor=0 path={path}" for number, path in enumerate(model.language_models)),
    ]
    if model.reordering:
        kind = "hier" if model.hierarchical_reordering else "wbe"
        place = f"path={model.reordering}"
        features.append(f"LexicalReordering num-features=6 type={kind}-msd-bidirectional-fe-allff {factors} {place}")
    weights = {f"{kind}0": values for kind, values in model.weights.items() if kind != "LM"}
    weights |= {f"LM{number}": [weight] for number, weight in enumerate(model.weights["LM"])}
    sections = {
        "input-factors": ["0"],
        "mapping": ["0 T 0"],
        "search-algorithm": ["1"],
        "distortion-limit": [str(model.distortion_limit)],
        "feature": features,
        "weight": labelled(weights, weights),
    }
    write_lines(ini, (line for name, lines in sections.items() for line in (f"[{name}]", *lines, "")))
