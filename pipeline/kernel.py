"""The two decorators for hot loops: Numba, without the GIL, compiled once per version of the source."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
from filelock import FileLock
from numba.core.compiler_lock import global_compiler_lock
from platformdirs import user_cache_path

from pipeline.sources import source_digest

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_WITHOUT_PYTHON: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True}
_CACHE = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("hybridmt") / "kernels")


@cache
def cache_folder(module: str) -> Path:
    """Numba's own cache misses an edit to a callee in another file, so the folder's name covers those too."""
    folder = _CACHE / f"{module}-{source_digest(module)[:16]}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls, or that allocates arrays. Division by zero gives inf, as in NumPy."""
    folder = cache_folder(function.__module__)
    default_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)  # type: ignore[attr-defined]
    dispatcher: Any = numba.njit(cache=True, **_OPTIONS)(function)
    numba.config.CACHE_DIR = default_folder  # type: ignore[attr-defined]
    if not hasattr(dispatcher, "compile"):  # NUMBA_DISABLE_JIT=1, for debugging
        return function
    compile_signature = dispatcher.compile

    def compile_once(signature: Any) -> Any:
        # The thread lock comes first, or two threads could each hold one of the two.
        with global_compiler_lock, FileLock(folder / "lock", is_singleton=True):
            return compile_signature(signature)

    dispatcher.compile = compile_once
    return cast(Function, dispatcher)


def inner[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only kernels call and that neither allocates nor returns an array.

    It keeps no reference counts, so passing it a tuple of many arrays costs no atomic operations.
    """
    dispatcher: Any = numba.njit(**_OPTIONS, **_WITHOUT_PYTHON)(function)
    if hasattr(dispatcher, "compile"):
        # Numba would compile it again for each constant that it is called with, such as a counter's first 0.
        template = dispatcher.get_call_template
        dispatcher.get_call_template = lambda types, named: template(tuple(map(numba.types.unliteral, types)), named)
    return cast(Function, dispatcher)
