import subprocess
import sys
import threading
import time

from pipeline import cores
from pipeline.cores import memory_limit, seat, thread_count
from pipeline.parallel import map_blocks

SITTER = "import sys, pathlib, pipeline.cores as c\nwith c.seat(pathlib.Path(sys.argv[1])): print(flush=True); input()"


def most_at_once():
    running, counts = set(), []

    def work(start, stop):
        running.add(threading.get_ident())
        time.sleep(0.02)
        counts.append(len(running))
        running.remove(threading.get_ident())

    list(map_blocks(work, 24, 1))
    return max(counts)


def test_steps_share_threads_and_memory_and_a_killed_one_frees_its_share(tmp_path, monkeypatch):
    monkeypatch.setenv("HYBRIDMT_THREADS", "6")
    monkeypatch.setenv("HYBRIDMT_MEMORY", "600K")
    monkeypatch.setattr(cores, "_COUNTS_A_SECOND", 1e9)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SITTER, tmp_path], **pipes) as other, seat(tmp_path):
        other.stdout.readline()
        shared = thread_count(), memory_limit(), most_at_once()
        other.kill()
        other.wait()
        assert shared[:2] == (3, 300 << 10) and shared[2] <= 3
        assert (thread_count(), memory_limit()) == (6, 600 << 10) and most_at_once() > 3
