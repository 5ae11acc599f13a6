"""Outside translation engines as links. They take whole raw lines, and their own lines are the system's output."""

from abc import ABC, abstractmethod
from pathlib import Path

from pipeline.errors import InputError
from pipeline.syntax.forest import Forest
from pipeline.text.language import Language
from pipeline.text.lines import read_json
from pipeline.text.pieces import Text
from pipeline.text.spans import find_spans
from pipeline.text.width import normalise
from wrappers import apertium
from wrappers import command as outside_command


class _Outside(ABC):
    def __init__(self, target: Language) -> None:
        self._target = target

    @abstractmethod
    def _translate_lines(self, lines: list[str]) -> list[str]: ...

    def translate(self, given: Text, parses: Forest | None) -> Text:
        """Blank lines are not shown to the engine."""
        lines = list(map(normalise, given.lines))
        answers = iter(self._translate_lines(list(filter(None, lines))))
        return self._target.read([" ".join(next(answers).splitlines()).strip() if line else "" for line in lines])


class Apertium(_Outside):
    def __init__(self, target: Language, mode: str, folder: Path | None, log: Path) -> None:
        super().__init__(target)
        self._mode, self._folder, self._log = mode, folder, log

    def _translate_lines(self, lines: list[str]) -> list[str]:
        return apertium.translate(self._mode, lines, self._log, data=self._folder, find_spans=find_spans)


class Command(_Outside):
    def __init__(self, target: Language, command: str | list[str], folder: Path, log: Path) -> None:
        super().__init__(target)
        self._command, self._folder, self._log = command, folder, log

    def _translate_lines(self, lines: list[str]) -> list[str]:
        return outside_command.apply(self._command, self._folder, lines, self._log)


class Supplied(_Outside):
    """An engine with no command line. It knows only the lines whose translations the user has supplied."""

    def __init__(self, target: Language, tables: list[Path]) -> None:
        super().__init__(target)
        self._known = {line: answer for table in tables for line, answer in read_json(table / "lines.json").items()}

    def _translate_lines(self, lines: list[str]) -> list[str]:
        if new := [line for line in lines if line not in self._known]:
            raise InputError(
                f"this engine joins through files, and no translation of '{new[0]}' was supplied. "
                "Add the text as a test set and run the experiment again"
            )
        return [self._known[line] for line in lines]
