"""Batches of whatever is waiting: large when work piles up, and with no delay when it does not."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import Any

_PAUSE = 0.005  # seconds without a new item that end a batch
_END = object()


def as_they_come[Item](items: Iterable[Item], most: int) -> Iterator[list[Item]]:
    """A thread reads ahead. What it raises is raised here, after the items before it."""
    waiting: Queue[Any] = Queue(most)

    def read() -> None:
        try:
            for item in items:
                waiting.put(item)
            waiting.put(_END)
        except Exception as error:
            waiting.put(error)

    Thread(target=read, daemon=True).start()
    while True:
        batch = [waiting.get()]
        with suppress(Empty):
            while len(batch) < most and batch[-1] is not _END and not isinstance(batch[-1], Exception):
                batch.append(waiting.get(timeout=_PAUSE))
        last = batch.pop() if batch[-1] is _END or isinstance(batch[-1], Exception) else None
        if batch:
            yield batch
        if isinstance(last, Exception):
            raise last
        if last:
            return
