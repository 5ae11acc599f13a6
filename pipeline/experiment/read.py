"""Reads an experiment file, and words its faults with file and line."""

from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from pipeline.errors import InputError, unknown
from pipeline.experiment.earlier import Earlier
from pipeline.experiment.fields import Section
from pipeline.experiment.schema import Experiment, Update
from pipeline.workdir import read_updatable
from pipeline.yaml_text import Mapping, read_yaml


class Read(NamedTuple):
    experiment: Experiment
    document: dict[str, Any]  # as it was written
    folder: Path  # that its paths start from
    earlier: Earlier


def read_experiment(path: Path) -> Read:
    document = read_yaml(path)
    if not isinstance(document, Mapping):
        raise InputError(f"{path}: an experiment file holds the keys source, target and train, and mostly dev and test")
    if "updates" in document:
        return _updated(_validated(Update, path, document))
    return Read(_validated(Experiment, path, document), _plain(document), path.absolute().parent.resolve(), Earlier())


def _validated[Model: Section](kind: type[Model], path: Path, document: Mapping) -> Model:
    try:
        return kind.model_validate(_plain(document), context={"folder": path.absolute().parent})
    except ValidationError as error:
        raise InputError(_describe(path, document, error.errors()[0])) from None


def _updated(update: Update) -> Read:
    model = read_updatable(update.updates)
    origin, cache = model["origin"], update.updates / model["cache"]
    train = [corpus.model_dump(mode="json", exclude_unset=True) for corpus in update.train]
    document, folder = origin["document"] | {"train": train}, Path(origin["folder"])
    try:
        experiment = Experiment.model_validate(document, context={"folder": folder})
    except ValidationError as error:
        raise InputError(f"the experiment of {update.updates} no longer holds: {_message(error.errors()[0])}") from None
    entries = {recipe: cache / name for recipe, name in origin["recipes"].items()}
    return Read(experiment, document, folder, Earlier(entries))


def _plain(value: Any) -> Any:
    """Without line numbers. A key with nothing after it counts as left out."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items() if item != ""}
    return list(map(_plain, value)) if isinstance(value, list) else str(value)


def _describe(path: Path, document: Any, error: ErrorDetails) -> str:
    details = error.get("ctx", {})
    line, keys, node = document.line, [], document
    for step in (*error["loc"], details.get("key")):  # it also names steps that the short forms leave out
        if isinstance(node, dict) and step in node:
            line, node = next(key.line for key in node if key == step), node[step]
            keys += [str(step)] * (step != details.get("key"))
        elif isinstance(node, list) and isinstance(step, int):
            line, node = node[step].line, node[step]
    return f"{path}:{line}: " + (f"{'.'.join(keys)}: " if keys else "") + _message(error)


def _message(error: ErrorDetails) -> str:
    if error["type"] == "missing":
        return f"the key '{error['loc'][-1]}' is missing"
    if error["type"] == "union_tag_invalid":
        return unknown("backend", error["ctx"]["tag"], error["ctx"]["expected_tags"].replace("'", "").split(", "))
    if error["type"] in ("model_type", "model_attributes_type"):
        return "expected a map of settings"
    return error["msg"].removeprefix("Value error, ").replace("Input should", "should")
