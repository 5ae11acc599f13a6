"""Reads an experiment file, and words its faults with file and line."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from pipeline.errors import InputError, unknown
from pipeline.experiment.schema import Experiment
from pipeline.yaml_text import Mapping, read_yaml


def read_experiment(path: Path) -> Experiment:
    document = read_yaml(path)
    if not isinstance(document, Mapping):
        raise InputError(f"{path}: an experiment file holds the keys source, target and train, and mostly dev and test")
    try:
        return Experiment.model_validate(_plain(document), context={"folder": path.absolute().parent})
    except ValidationError as error:
        raise InputError(_describe(path, document, error.errors()[0])) from None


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
    if error["type"] == "missing":
        message = f"the key '{error['loc'][-1]}' is missing"
    elif error["type"] == "union_tag_invalid":
        message = unknown("backend", details["tag"], details["expected_tags"].replace("'", "").split(", "))
    elif error["type"] in ("model_type", "model_attributes_type"):
        message = "expected a map of settings"
    else:
        message = error["msg"].removeprefix("Value error, ").replace("Input should", "should")
    return f"{path}:{line}: " + (f"{'.'.join(keys)}: " if keys else "") + message
