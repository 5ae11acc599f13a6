"""Hybrid machine translation. `luigi --module pipeline RunAll` finds its tasks here."""

import sys
from importlib import import_module
from typing import Any

__all__ = "RunAll Segment Align Parse Preorder TrainLM Train Tune Translate Select Evaluate".split()


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'pipeline' has no attribute '{name}'")
    return getattr(import_module("pipeline.tasks.luigi_tasks"), name)


# Luigi needs the tasks to exist once it has imported us. Anything else is spared the time that Luigi takes to load.
if "luigi" in sys.modules:
    import_module("pipeline.tasks.luigi_tasks")
