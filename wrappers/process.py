"""The one place that starts outside programs."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

Command = Sequence[str | int | float | Path]

_LOG_LINES_IN_ERROR = 12
_LOG_BYTES_IN_ERROR = 4000
_END_GROUP_WHEN_STDIN_CLOSES = "import os; os.read(0, 1); os.killpg(0, 9)"
_running: set[subprocess.Popen[bytes]] = set()


class ToolError(Exception):
    """An outside tool is missing or has failed. The message is meant for the user."""


def run(
    name: str,
    command: Command,
    log: Path,
    *,
    stdin: Path | None = None,
    stdout: Path | None = None,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> None:
    """Run `command` to its end, without a shell. No process that it starts outlives the call.

    Its stderr is appended to `log`, and so is its stdout unless a file is given. `env` adds to our environment.
    """
    arguments = [str(argument) for argument in command]
    log.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        log_file = stack.enter_context(log.open("ab", buffering=0))
        log_file.write(os.fsencode(f"$ {shlex.join(arguments)}\n"))
        source = stack.enter_context(stdin.open("rb")) if stdin else subprocess.DEVNULL
        sink = stack.enter_context(stdout.open("wb")) if stdout else log_file
        group = stack.enter_context(_process_group())
        try:
            process = subprocess.Popen(
                arguments,
                stdin=source,
                stdout=sink,
                stderr=log_file,
                cwd=cwd,
                env={**os.environ, **(env or {})},
                process_group=group,
            )
        except OSError as error:
            raise ToolError(f"{name} could not be started: {error}") from error
        stack.callback(process.wait)
        stack.callback(process.kill)
        _running.add(process)
        stack.callback(_running.discard, process)
        status = process.wait()
    if status > 0:
        raise failure(name, f"exited with code {status}", log)
    if status < 0:
        raise failure(name, f"was killed by signal {-status} ({signal.strsignal(-status)})", log)


def end_running_programs() -> None:
    """Ctrl-C reaches only the main thread, which calls this for the programs that other threads wait on."""
    for process in _running.copy():
        process.kill()


def run_lines(
    name: str,
    command: Command,
    lines: Sequence[str],
    log: Path,
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> list[str]:
    """Pass `lines` through a command that writes one UTF-8 line for each that it reads. Only LF ends a line."""
    if not lines:
        return []
    with tempfile.TemporaryDirectory(prefix="hybridmt-") as folder:
        given, answered = Path(folder, "in"), Path(folder, "out")
        write_lines(given, lines)
        run(name, command, log, stdin=given, stdout=answered, cwd=cwd, env=env)
        return read_output(name, answered, len(lines), log)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for number, line in enumerate(lines, 1):
            if "\n" in line:
                raise ValueError(f"line {number} holds a line feed")
            file.write(f"{line}\n")


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file. Only LF ends a line, and the last one may lack it."""
    with path.open(encoding="utf-8", newline="\n") as file:
        for line in file:
            yield line.removesuffix("\n")


def read_output(name: str, path: Path, expected_lines: int, log: Path) -> list[str]:
    """The lines that a tool wrote to `path`, after a check that it lost and added none."""
    try:
        lines = list(read_lines(path))
    except UnicodeDecodeError as error:
        raise failure(name, "wrote text that is not UTF-8", log) from error
    if len(lines) != expected_lines:
        raise failure(name, f"wrote {len(lines)} lines for the {expected_lines} that it was given", log)
    return lines


def failure(name: str, what_happened: str, log: Path) -> ToolError:
    """An error that ends with the last lines of the tool's log."""
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _LOG_BYTES_IN_ERROR))
        last_lines = file.read().decode(errors="replace").splitlines()[-_LOG_LINES_IN_ERROR:]
    return ToolError("\n  ".join([f"{name} {what_happened}. Its log, {log}, ends:", *last_lines]))


@contextmanager
def _process_group() -> Iterator[int]:
    """A new process group that is killed when the block is left, or when this process dies in any way.

    Its leader waits on a pipe from us. Unlike a signal handler, that works from any thread and after `kill -9`.
    """
    watchdog = [sys.executable, "-I", "-S", "-c", _END_GROUP_WHEN_STDIN_CLOSES]
    with subprocess.Popen(watchdog, stdin=subprocess.PIPE, process_group=0) as leader:
        try:
            yield leader.pid
        finally:
            os.killpg(leader.pid, signal.SIGKILL)
