"""Luigi's settings as this pipeline needs them. A user's luigi.cfg and flags still win."""

import logging
import multiprocessing
import sys
from typing import Any

import luigi

from pipeline.errors import EXPECTED

_FAILURES = ["missing_data", "task_failed", "already_running", "scheduling_error", "not_run"]
_DEFAULTS = {
    "core": {"log_level": "WARNING", "no_lock": "true"},  # the workdir has a lock of its own
    "retcode": dict.fromkeys(_FAILURES, "1"),  # Luigi's own are 0
    "scheduler": {"retry_delay": "1e9"},  # or a long run would try a failed step again
    "worker": {"wait_interval": "0.05", "wait_jitter": "0.01"},
}
_WORKER_OF_LUIGID = {"keep_alive": "true", "wait_interval": "0.5", "wait_jitter": "0.1"}  # it waits for others' steps


def _without_traceback(record: logging.LogRecord) -> bool:
    """A fault that the user can mend has been reported by its task."""
    return not (record.exc_info and isinstance(record.exc_info[1], EXPECTED))


def apply_defaults() -> None:
    config = luigi.configuration.get_config()
    names_luigid = any(
        word.startswith(("--scheduler-host", "--scheduler-port", "--scheduler-url")) for word in sys.argv
    )
    for part in "host", "port", "url":
        names_luigid |= config.has_option("core", f"scheduler_{part}")
        names_luigid |= config.has_option("core", f"default-scheduler-{part}")
    defaults = _DEFAULTS | {"core": _DEFAULTS["core"] | {"local_scheduler": str(not names_luigid)}}
    if names_luigid:
        defaults["worker"] = _WORKER_OF_LUIGID
    for section, options in defaults.items():
        for option, value in options.items():
            if not config.has_option(section, option):
                config.set(section, option, value)
    logging.getLogger("luigi-interface").addFilter(_without_traceback)
    # A worker needs the plan, which cannot be pickled. A start method would apply to the caller's processes too.
    worker: Any = luigi.worker
    worker.multiprocessing = multiprocessing.get_context("fork")
    worker.TaskProcess._Popen = staticmethod(worker.multiprocessing.Process._Popen)
