"""Decoding with a moses.ini that the user has trained, on text with Moses' usual escapes."""

import glob
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wrappers.moses import programs
from wrappers.moses.decoding import Translation, run_decoder
from wrappers.moses.markup import Sentence, mark_up
from wrappers.moses.programs import Decoder
from wrappers.moses.protection import IsProtected, conserves
from wrappers.process import ToolError
from wrappers.tool import Tool


def find(home: Path | None, ini: Path, decoder: Decoder = "moses") -> Tool:
    """The decoder, the ini and the model files that it names. Relative paths are read from the ini's folder."""
    tool = programs.find(home, decoder, training=False)
    models = [file for name in re.findall(r"\bpath=(\S+)", settings_of(ini)) for file in _model_files(ini, name)]
    return replace(tool, files=(*tool.files, ini.absolute(), *models))


def decode(
    home: Path | None,
    ini: Path,
    sentences: Sequence[Sentence],
    log: Path,
    *,
    decoder: Decoder = "moses",
    is_protected: IsProtected | None = None,
    n_best: int = 1,
    threads: int = 1,
) -> list[list[Translation]]:
    """As `decoding.decode`, with the ini's own search settings.

    Its tables may lose protected tokens. Forcing those costs their phrase context, so only a sentence whose best
    translation did not conserve them is decoded again that way.
    """
    is_chart = re.search(r"\[search-algorithm\]\s+3\b", settings_of(ini)) is not None

    def translate(batch: Sequence[Sentence]) -> list[list[Translation]]:
        return run_decoder(home, decoder, ini, mark_up(batch, is_chart), ["-threads", threads], n_best, log)

    lists = translate(sentences)
    if is_protected:
        failed = [
            number
            for number, sentence in enumerate(sentences)
            if not conserves(_with_forced_targets(sentence), lists[number][0].tokens, is_protected)
        ]
        again = translate([_force_protected(sentences[number], is_protected) for number in failed])
        for number, translations in zip(failed, again, strict=True):
            lists[number] = translations
    return lists


def _free_positions(sentence: Sentence) -> list[int]:
    covered = {position for start, stop, _ in sentence.forced for position in range(start, stop)}
    return [position for position in range(len(sentence.tokens)) if position not in covered]


def _with_forced_targets(sentence: Sentence) -> list[str]:
    free = [sentence.tokens[position] for position in _free_positions(sentence)]
    return free + [token for _, _, target in sentence.forced for token in target]


def _force_protected(sentence: Sentence, is_protected: IsProtected) -> Sentence:
    tokens = sentence.tokens
    copies = [(at, at + 1, [tokens[at]]) for at in _free_positions(sentence) if is_protected(tokens[at])]
    return Sentence(tokens, [*sentence.forced, *copies])


def settings_of(ini: Path) -> str:
    try:
        return re.sub("#.*", "", ini.read_text(encoding="utf-8", errors="surrogateescape"))
    except OSError as error:
        raise ToolError(f"The Moses configuration {ini} cannot be read: {error.strerror}") from error


def _model_files(ini: Path, name: str) -> list[Path]:
    """Moses takes a path as a file, as a folder, or as a stem to which it adds `.gz`, `.minphr` and the like."""
    path = ini.parent.absolute() / name
    matches = [path, *path.rglob("*"), *path.parent.glob(f"{glob.escape(path.name)}.*")]
    files = sorted(match for match in matches if match.is_file())
    if not files:
        raise ToolError(f"{ini} names the model {name}, which was not found")
    return files
