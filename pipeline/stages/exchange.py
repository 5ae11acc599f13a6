"""Train, for an engine with no command line: files to be translated go out, and their translations come back."""

from pathlib import Path

from pipeline.errors import InputError
from pipeline.text.lines import read_lines, write_json, write_lines


def ask(out: Path, lines: list[str], request: Path, answer: Path) -> None:
    """Always fails, so that the stages which need the translations wait and the others go on."""
    request.parent.mkdir(parents=True, exist_ok=True)
    write_lines(request, lines)
    raise InputError(f"translate {request} line by line, save the result as {answer}, and run again")


def receive(out: Path, lines: list[str], answer: Path, encoding: str) -> None:
    answers = list(read_lines(answer, encoding))
    if len(answers) != len(lines):
        raise InputError(f"{answer} has {len(answers)} lines, but the file that it translates has {len(lines)}")
    write_json(out / "lines.json", dict(zip(lines, answers, strict=True)))
