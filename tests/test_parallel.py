import os
import signal
import subprocess
import sys

import pytest

from pipeline.errors import InputError
from pipeline.parallel import map_blocks


@pytest.mark.parametrize("threads", ["1", "5"])
def test_blocks_are_fixed_and_in_order(monkeypatch, threads):
    monkeypatch.setenv("HYBRIDMT_THREADS", threads)
    assert list(map_blocks(range, 100, 3)) == [range(start, min(start + 3, 100)) for start in range(0, 100, 3)]


def test_a_bad_thread_count_is_refused(monkeypatch):
    monkeypatch.setenv("HYBRIDMT_THREADS", "0")
    with pytest.raises(InputError, match="HYBRIDMT_THREADS"):
        list(map_blocks(range, 1, 1))


def test_ctrl_c_ends_the_programs_that_threads_wait_on(tmp_path):
    sleeper = "import time; open('ready', 'w').close(); time.sleep(600)"
    script = f"""
import pathlib, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
from pipeline.parallel import map_blocks
from wrappers.process import run
list(map_blocks(lambda *_: run("sleeper", [sys.executable, "-c", {sleeper!r}], pathlib.Path("log")), 1, 1))"""
    os.mkfifo(tmp_path / "ready")
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        try:
            (tmp_path / "ready").read_text()
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == -signal.SIGINT
        finally:
            process.kill()
