"""Joins the lines of requests that wait at the same time, since a batch costs much less than its lines alone."""

from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from pipeline.translator import Translation, Translator

MOST_LINES = 200  # in a batch of several requests
_Request = tuple[list[str], Future[list[Translation]]]


class Batcher:
    def __init__(self, translator: Translator) -> None:
        self._translator, self._waiting = translator, SimpleQueue[_Request]()
        Thread(target=self._work, daemon=True).start()

    def submit(self, lines: list[str]) -> Future[list[Translation]]:
        self._waiting.put((lines, future := Future[list[Translation]]()))
        return future

    def _work(self) -> None:
        while True:
            requests = [self._waiting.get()]
            with suppress(Empty):
                while sum(len(lines) for lines, _ in requests) < MOST_LINES:
                    requests.append(self._waiting.get_nowait())
            self._answer([request for request in requests if request[1].set_running_or_notify_cancel()])

    def _answer(self, requests: list[_Request]) -> None:
        """A request that fails does so alone."""
        try:
            done = iter(self._translator.translations([line for lines, _ in requests for line in lines]))
        except Exception as error:
            if len(requests) == 1:
                requests[0][1].set_exception(error)
            for request in requests if len(requests) > 1 else ():
                self._answer([request])
        else:
            for lines, future in requests:
                future.set_result([next(done) for _ in lines])
