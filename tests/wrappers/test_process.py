import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.wrappers.awkward import FOLDER, NOT_LINE_ENDS, TOKENS
from wrappers.process import ToolError, run, run_lines
from wrappers.tool import find_program

COPY = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"


def python(code):
    return [sys.executable, "-c", code]


def test_only_a_line_feed_ends_a_line(tmp_path):
    lines = [*TOKENS, "", *(f"a{sign}b{sign}" for sign in NOT_LINE_ENDS), ""]
    assert run_lines("copy", python(COPY), lines, tmp_path / FOLDER / "log") == lines


def test_a_line_that_holds_a_line_feed_is_refused(tmp_path):
    with pytest.raises(ValueError, match="line 2"):
        run_lines("copy", python(COPY), ["a", "b\nc"], tmp_path / "log")


def test_arguments_folder_and_environment_reach_the_program_untouched(tmp_path):
    code = "import os, sys; print(sys.argv[1], os.getcwd(), os.environ['EXTRA'], 'PATH' in os.environ, end='')"
    lines = run_lines("show", [*python(code), "$HOME;*"], [""], tmp_path / "log", cwd=tmp_path, env={"EXTRA": "1"})
    assert lines == [f"$HOME;* {tmp_path} 1 True"]


def test_the_log_is_appended_to(tmp_path):
    for number in (1, 2):
        run("tool", python(f"import sys; print({number} * 111, file=sys.stderr)"), tmp_path / "log")
    assert (tmp_path / "log").read_text().splitlines()[1::2] == ["111", "222"]


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("sys.exit(3)", "exited with code 3"),
        ("os.kill(os.getpid(), 9)", "was killed by signal 9"),
        ("print('a')", "wrote 1 lines for the 2"),
        ("print('a\\nb\\nc')", "wrote 3 lines for the 2"),
        ("os.write(1, b'\\xff\\nb\\n')", "wrote text that is not UTF-8"),
    ],
)
def test_a_failure_names_the_tool_the_cause_and_the_log(tmp_path, ending, message):
    code = f"import os, sys; print(*range(5000), sep='\\n', file=sys.stderr, flush=True); {ending}"
    with pytest.raises(ToolError, match=f"^Engine {message}") as caught:
        run_lines("Engine", python(code), ["a", "b"], tmp_path / "log")
    first, *quoted = str(caught.value).splitlines()
    assert str(tmp_path / "log") in first
    assert list(map(int, quoted)) == list(range(4988, 5000))


def test_a_missing_program_is_named(tmp_path):
    with pytest.raises(ToolError, match="Engine could not be started"):
        run("Engine", [tmp_path / "absent"], tmp_path / "log")


def test_a_given_folder_is_the_only_place_searched(tmp_path, monkeypatch):
    interpreter = Path(sys.executable)
    monkeypatch.setenv("PATH", str(interpreter.parent))
    assert find_program(interpreter.name, None, "") == interpreter
    with pytest.raises(ToolError, match=f"not found in {tmp_path}. Get it"):
        find_program(interpreter.name, tmp_path, "Get it")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_tool_and_its_children_end_with_their_caller(tmp_path, stop):
    """The tool and its child hold a FIFO open, so it reaches its end only when both are dead."""
    fifo = tmp_path / "fifo"
    os.mkfifo(fifo)
    tool = "import os, time; os.fork(); os.write(1, b'up'); time.sleep(20); os.write(1, b'survived')"
    caller = (
        "import pathlib, signal; from wrappers.process import run;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"run('tool', {python(tool)!r}, pathlib.Path({str(tmp_path)!r}, 'log'), stdout=pathlib.Path({str(fifo)!r}))"
    )
    root = Path(__file__).parents[2]
    with subprocess.Popen(python(caller), cwd=root, stderr=subprocess.DEVNULL) as process, fifo.open("rb") as output:
        assert output.read(4) == b"upup"
        process.send_signal(stop)
        assert output.read() == b""
    assert process.returncode == -stop
