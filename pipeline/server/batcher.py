"""Joins the lines of requests that wait at the same time, since a batch costs much less than its lines alone."""

from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from pipeline.translator import Translation, Translator

MOST_LINES = 200  # in a batch of several requests
_WORKERS = 2  # the kernels of one batch run while the other is in Python
_PAUSE = 0.01  # seconds to wait for one more request, while there are several clients
_Request = tuple[list[str], Future[list[Translation]]]


class Batcher:
    def __init__(self, translator: Translator) -> None:
        self._translator, self._waiting = translator, SimpleQueue[_Request]()
        self._gathering, self._open = Lock(), set[Future[list[Translation]]]()
        for _ in range(_WORKERS):
            Thread(target=self._work, daemon=True).start()

    def submit(self, lines: list[str]) -> Future[list[Translation]]:
        self._open.add(future := Future[list[Translation]]())
        future.add_done_callback(self._open.discard)
        self._waiting.put((lines, future))
        return future

    def _work(self) -> None:
        while True:
            with self._gathering, suppress(Empty):
                requests = [self._waiting.get()]
                pause = _PAUSE * (len(self._open) > 1)
                while sum(len(lines) for lines, _ in requests) < MOST_LINES:
                    requests.append(self._waiting.get(timeout=pause))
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
