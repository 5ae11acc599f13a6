"""Hybrid machine translation: the Python API, and the tasks that `luigi --module pipeline` finds."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pipeline.api import RunError as RunError
    from pipeline.api import run_experiment as run_experiment
    from pipeline.errors import InputError as InputError
    from pipeline.translator import Candidate as Candidate
    from pipeline.translator import Translation as Translation
    from pipeline.translator import Translator as Translator

_EXPORTS = {
    "tasks.luigi_tasks": "RunAll Segment Align Parse Preorder TrainLM Train Tune Translate Select Evaluate",
    "translator": "Translator Translation Candidate",
    "api": "run_experiment RunError",
    "errors": "InputError",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pipeline' has no attribute '{name}'")
    return getattr(import_module(f"pipeline.{_HOMES[name]}"), name)


# Luigi needs the tasks to exist once it has imported us. Anything else is spared the time that Luigi takes to load.
if "luigi" in sys.modules:
    import_module("pipeline.tasks.luigi_tasks")
