"""What a run shows on standard error: a bar for the step at work, and a line for each one that is done."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import parent_process

from pipeline import parallel


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress_bar(title: str) -> Iterator[None]:
    """Only on a terminal, and not from forked workers, which would draw over each other."""
    if not sys.stderr.isatty() or parent_process():
        yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as progress:
        bar = progress.add_task(title, total=None)
        # A step may go over its data many times, so a full bar must not stop the clock.
        parallel.listeners.append(lambda done, total: progress.update(bar, completed=done, total=total + 1))
        try:
            yield
        finally:
            parallel.listeners.pop()
