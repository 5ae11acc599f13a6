import shlex
import sys
from pathlib import Path

import pytest

from tests.wrappers.awkward import FOLDER, NOT_LINE_ENDS, TOKENS
from wrappers import command
from wrappers.process import ToolError


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / FOLDER
    folder.mkdir()
    code = "import sys\nfor line in sys.stdin.buffer.read().decode().splitlines(): print(line)"
    (folder / "my engine.py").write_text(code)
    return folder


def test_lines_stay_whole_through_a_command_that_splits_at_every_break(folder):
    lines = [*TOKENS, "", *(f"a{sign}b" for sign in NOT_LINE_ENDS)]
    engine = f"{shlex.quote(sys.executable)} -X utf8 'my engine.py'"
    answers = command.apply(engine, folder, lines, folder / "log")
    assert answers == [*TOKENS, "", "a b", "a b", "a b", "a b", "a\tb", "a b", "a\u3000b", "a\u00a0b"]


def test_crlf_and_a_byte_order_mark_are_dropped(folder):
    engine = [sys.executable, "-c", r"import os; os.write(1, b'\xef\xbb\xbfa\r\nb')"]
    assert command.apply(engine, folder, ["", ""], folder / "log") == ["a", "b"]


def test_the_files_of_a_command_are_its_program_and_the_arguments_that_are_files(folder):
    (folder / "engine").symlink_to(sys.executable)
    (folder / "model").touch()
    tool = command.find(["./engine", "my engine.py", "--model=model", "-v", ".", "x" * 5000], folder)
    assert tool.files == (folder / "engine", folder / "my engine.py", folder / "model")


@pytest.mark.parametrize(
    ("engine", "message"),
    [("absent-engine -v", "absent-engine was not found"), ("./absent", "not found in"), ("", "empty"), ("'a", "split")],
)
def test_a_command_that_cannot_run_is_refused(folder, engine, message):
    with pytest.raises(ToolError, match=message):
        command.find(engine, folder)


def test_a_dropped_line_is_an_error(folder):
    with pytest.raises(ToolError, match=f"{Path(sys.executable).name} wrote 1 lines for the 2"):
        command.apply([sys.executable, "-c", "print(input())"], folder, ["a", "b"], folder / "log")
