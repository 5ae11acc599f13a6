"""Pools over fixed blocks, so that the number of threads never changes a result."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Condition

from pipeline.cores import all_threads, thread_count
from wrappers.process import end_running_programs

_WORTH_PROCESSES = 10_000  # lines

# Called with (done, total) after each block. The task that is running sets it to feed its progress bar.
listeners: list[Callable[[int, int], None]] = []


def map_blocks[Result](work: Callable[[int, int], Result], size: int, block: int) -> Iterator[Result]:
    """Yield work(start, stop) for each block of range(size), in order. Only a few results wait at a time."""
    threads = all_threads()
    if 0 < size <= block:
        yield work(0, size)
        return
    waiting: deque[tuple[int, Future[Result]]] = deque()

    turn, running = Condition(), set[int]()

    def within_share(start: int, stop: int) -> Result:
        """Other workers' steps come and go meanwhile."""
        with turn:
            turn.wait_for(lambda: len(running) < thread_count())
            running.add(start)
        try:
            return work(start, stop)
        finally:
            with turn:
                running.remove(start)
                turn.notify_all()

    def oldest() -> Result:
        stop, future = waiting.popleft()
        result = future.result()
        for listener in listeners:
            listener(stop, size)
        return result

    pool = ThreadPoolExecutor(threads)
    try:
        for start in range(0, size, block):
            stop = min(start + block, size)
            waiting.append((stop, pool.submit(within_share, start, stop)))
            if len(waiting) >= 4 * threads:
                yield oldest()
        while waiting:
            yield oldest()
    except KeyboardInterrupt:
        pool.shutdown(wait=False, cancel_futures=True)
        end_running_programs()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def even_block(size: int, most: int) -> int:
    """For work whose result does not depend on its blocks: a small batch is cut finer, to keep every thread busy."""
    return min(-(-size // (2 * thread_count())), most) or 1


def pays_for_processes(lines: int) -> bool:
    """They take a second or two to start."""
    return lines >= _WORTH_PROCESSES and thread_count() > 1


def map_in_processes[Block, Result](work: Callable[[Block], Result], blocks: Iterable[Block]) -> Iterator[Result]:
    """For work that holds the GIL. The processes inherit no locks, and end by themselves if this one is killed."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(thread_count(), timeout=10, env={"HYBRIDMT_THREADS": "1"})
    try:
        yield from pool.map(work, blocks)
    finally:
        pool.shutdown(kill_workers=True)
