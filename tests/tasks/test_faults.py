"""Runs that are killed, run out of disk, find a damaged cache or share one must end as an unbroken run does."""

import os
import random
import resource
import signal
import socket
import subprocess
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
CLUSTER = Path(__file__).parents[2] / "examples" / "cluster"


def outputs(workdir):
    return {path.name: path.read_bytes() for path in (workdir / "output").iterdir()}


@pytest.fixture(scope="module")
def unbroken(_trained):
    return outputs(_trained.workdir)


@pytest.fixture
def start(project):
    """Starts a sharded run, in a process group of its own."""
    project.configure(shard_size=2000)
    return partial(project.start, "hybridmt", "run", project.config, start_new_session=True)


def finish(process):
    errors = process.communicate()[1].decode()
    assert process.returncode == 0, errors
    return errors


def test_thirty_kills(start, project, unbroken):
    """Each comes a random time after a random one of the next few steps."""
    chance, kills, finished = random.Random(1), 0, 0
    while kills < 30:
        process = start("--workdir", f"work-{finished}", "--workers", chance.choice([1, 1, 2]))
        for _ in range(chance.randrange(1, 12)):
            assert b"error" not in process.stderr.readline()
        time.sleep(chance.expovariate(20))
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        kills += process.returncode == -signal.SIGKILL
        if process.returncode == 0 or kills == 30:
            finish(start("--workdir", f"work-{finished}"))
            assert outputs(project.folder / f"work-{finished}") == unbroken
            finished += 1


def test_a_disk_that_is_full_sooner_or_later(start, project, unbroken):
    for room in 100, 3000, 20_000, 60_000, 200_000, 1_000_000, 4_000_000:
        process = start(preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room)))
        errors = process.communicate()[1].decode()
        assert process.returncode == 1 and "Traceback" not in errors
        assert {"File too large" in line for line in errors.splitlines() if "error" in line} == {True}, errors
        assert not (project.workdir / "model.json").exists()
    finish(start())
    assert outputs(project.workdir) == unbroken


def test_cached_files_that_are_cut_short_or_changed(start, project, unbroken):
    chance = random.Random(1)
    finish(start())
    for _ in range(5):
        files = [path for path in sorted(project.workdir.glob("cache/*-*/**/*.*")) if path.stat().st_size]
        for path in chance.sample(files, 4):
            content, at = path.read_bytes(), chance.randrange(path.stat().st_size - 1 or 1)
            path.write_bytes(content[:at] + chance.choice([b"", bytes([content[at] ^ 64]) + content[at + 1 :]]))
        assert " s  " in finish(start())
        assert outputs(project.workdir) == unbroken


def test_two_runs_on_one_cache_make_each_step_once(start, project, unbroken):
    project.configure(cache="shared")
    made = "".join(map(finish, [start("--workdir", name) for name in ("one", "two")])).splitlines()
    assert outputs(project.folder / "one") == outputs(project.folder / "two") == unbroken
    assert len(made) == len(list(project.folder.glob("shared/*/manifest.json")))


@pytest.fixture
def luigid(project):
    """Its address. It has the example's settings, with shorter waits."""
    settings = (CLUSTER / "luigi.cfg").read_text().replace("= 30", "= 5").replace("= 10", "= 1")
    (project.folder / "luigi.cfg").write_text(settings)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = project.start("luigid", "--address", "127.0.0.1", "--port", port, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            break
        time.sleep(0.1)
    yield f"http://127.0.0.1:{port}"
    process.kill()
    process.communicate()


def test_three_workers_of_one_luigid_of_which_one_is_killed(start, project, luigid, unbroken):
    victim, *others = (start("--scheduler-url", luigid) for _ in range(3))
    assert b" s  " in victim.stderr.readline()
    while not any(f"pid={victim.pid}" in str(task) for task in running(luigid)):
        assert victim.poll() is None
    victim.kill()
    victim.communicate()
    assert all(" s  " in finish(worker) for worker in others)
    assert outputs(project.workdir) == unbroken


def running(url):
    from luigi.rpc import RemoteScheduler

    return [task["worker_running"] for task in RemoteScheduler(url).task_list("RUNNING", "").values()]


def test_the_workers_of_a_luigid_end_with_an_error_if_a_step_keeps_failing(start, project, luigid):
    project.configure(systems="rbmt", backends={"rbmt": {"name": "command", "command": "false"}})
    workers = [start("--scheduler-url", luigid) for _ in range(2)]
    assert [b"error: " in worker.communicate()[1] and worker.returncode for worker in workers] == [1, 1]
