"""Gettext's PO files: their translations, and filling in those that they lack.

polib reads the entries. New translations are set into the text itself, so that every other line stays as it was.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import polib

from pipeline.errors import InputError
from pipeline.formats.accelerators import with_accelerator, without_accelerator
from pipeline.formats.content import Content, Unit, as_typed, parse_text, with_text
from pipeline.formats.languages import require_language
from pipeline.formats.segments import Job, Result
from pipeline.text.codes import language_of
from pipeline.text.lines import read_bytes

_CHARSET = r'(?m)^((?:msgstr )?"Content-Type:.*charset=)([\w.:-]+)'
_STRINGS = r'[ \t]*+".*\n(?:\s*+".*\n)*+'
_ENTRY = re.compile(
    rf"""(?m)^(?P<comments>(?:[ \t]*+\#(?![~|]).*\n\s*+)*+)
        (?P<source>(?:[ \t]*+\#\|.*\n\s*+)*+(?:[ \t]*+msgctxt{_STRINGS})?
            \s*+msgid{_STRINGS}(?:\s*+msgid_plural{_STRINGS})?)
        (?P<target>(?:\s*+msgstr(?:\[\d+\])?{_STRINGS})++)""",
    re.VERBOSE,
)
_UNREADABLE = "\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"  # polib would end a line at these
_HIDE = str.maketrans(_UNREADABLE, " " * len(_UNREADABLE))
_NUMBERED_FORMATS = {"c-format", "objc-format", "php-format", "awk-format", "perl-format"}  # these know %2$s
_ONE_FORM = ("ja", "zh", "ko", "vi", "th", "id")


class Catalogue:
    def __init__(self, path: Path) -> None:
        data = read_bytes(path)
        declared = re.search(_CHARSET.encode(), data)
        encoding = declared[2].decode() if declared and declared[2] != b"CHARSET" else "utf-8"
        try:
            text = data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"{path}: not {encoding} text, as its header says or implies: {error}") from None
        if not data.isascii() and "\ufffd" not in (as_utf8 := data.decode("utf-8-sig", "replace")) and as_utf8 != text:
            raise InputError(f"{path}: its header says {encoding}, but it is UTF-8; mend the header")
        self._path, self._line_end = path, "\r\n" if "\r\n" in text else "\n"
        self._text = text.replace("\r\n", "\n").removesuffix("\n") + "\n"
        try:
            self._file = polib.pofile(self._text.translate(_HIDE), encoding="utf-8")
        except (OSError, ValueError) as error:
            raise InputError(f"{path}: {error}") from None
        self._entries = [entry for entry in self._file if not entry.obsolete]

    def languages(self) -> list[str]:
        """A catalogue's source is English unless it says otherwise."""
        header = self._file.metadata
        return list(filter(None, [header.get("X-Source-Language") or "en", header.get("Language")]))

    def units(self, languages: Sequence[str]) -> Iterator[Unit]:
        """In either direction. A language with one form has it for the plural."""
        own = self._file.metadata.get("Language")
        step = -1 if own and language_of(own) == language_of(languages[0]) != language_of(languages[1]) else 1
        require_language(self._path, "target", own, languages[:2][::step][1])
        date = re.sub(r"\D", "", self._file.metadata.get("PO-Revision-Date", ""))[:12]
        for entry in self._entries:
            forms = [entry.msgstr_plural[number] for number in sorted(entry.msgstr_plural)] or [entry.msgstr]
            for sides in zip(_sources(entry, len(forms)), forms[:2], strict=False):
                texts = [parse_text(without_accelerator(side)[0]) for side in sides[::step]]
                yield Unit(texts, date and f"{date[:8]}T{date[8:]}00Z", "fuzzy" if entry.fuzzy else "")

    def fill(self, languages: Sequence[str], translate: Callable[[list[Job]], list[Result]]) -> tuple[bytes, int]:
        """The whole file in UTF-8, and how many entries were translated."""
        require_language(self._path, "target", self._file.metadata.get("Language"), languages[1])
        text, language = self._with_header(languages[1]), language_of(languages[1])
        header, *places = _ENTRY.finditer(text)
        if len(places) != len(self._entries):
            raise InputError(f"{self._path}: an entry lacks its msgstr, or the header is not first; see `msgfmt -c`")
        forms = re.search(r"nplurals\s*=\s*(\d)", header["target"])
        waiting = [
            (place, entry, _sources(entry, int(forms[1]) if forms else 2))
            for place, entry in zip(places, self._entries, strict=True)
            if entry.msgid and not entry.msgstr and not any(entry.msgstr_plural.values())
        ]
        jobs = [_job(source, entry) for _, entry, sources in waiting for source in sources]
        results, parts, position = iter(translate(jobs)), [], 0
        for place, entry, sources in waiting:
            targets = [_spelt(next(results).content, source, entry, language) for source in sources]
            names = [f"msgstr[{number}]" for number in range(len(targets))] if entry.msgid_plural else ["msgstr"]
            parts += [text[position : place.start()], _as_fuzzy(place["comments"], entry), place["source"]]
            parts += [f'{name} "{polib.escape(target)}"\n' for name, target in zip(names, targets, strict=True)]
            position = place.end()
        return "".join([*parts, text[position:]]).replace("\n", self._line_end).encode(), len(waiting)

    def _with_header(self, target: str) -> str:
        """What a template leaves open is filled in."""
        text, first = self._text, _ENTRY.search(self._text)
        if not first or not re.fullmatch(r'\s*msgid\s*""\s*', first["source"]):
            text = f'msgid ""\nmsgstr ""\n\n{text}'
        header = next(_ENTRY.finditer(text))
        lines, known = re.sub(_CHARSET, lambda old: old[1] + _utf8(old[2]), header["target"]), self._file.metadata
        wanted = {"Content-Type": "text/plain; charset=UTF-8", "Language": target.replace("-", "_")}
        if language_of(target) in _ONE_FORM and any(entry.msgid_plural for entry in self._entries):
            wanted["Plural-Forms"] = "nplurals=1; plural=0;"
        for name, value in wanted.items():
            if not known.get(name) or "INTEGER" in known[name]:
                lines = re.sub(rf'(?m)^"{name}:.*\n', "", lines) + f'"{name}: {value}\\n"\n'
        return text[: header.start("target")] + lines + text[header.end() :]


def _utf8(charset: str) -> str:
    return charset if charset.lower() == "utf-8" else "UTF-8"


def _sources(entry: Any, forms: int) -> list[str]:
    if not entry.msgid_plural:
        return [entry.msgid]
    return [entry.msgid] * (forms > 1) + [entry.msgid_plural] * max(forms - 1, 1)


def _is_format(entry: Any) -> bool:
    return bool({*_NUMBERED_FORMATS, "python-format", "javascript-format"}.intersection(entry.flags))


def _job(source: str, entry: Any) -> Job:
    may_reorder = bool(_NUMBERED_FORMATS.intersection(entry.flags)) and not re.search(r"%[^%a-zA-Z]*[*m]|\{\}", source)
    return Job(
        parse_text(without_accelerator(source)[0], _is_format(entry)),
        keeps_lines=True,
        numbers_placeholders=may_reorder,
    )


def _spelt(content: Content, source: str, entry: Any, language: str) -> str:
    """A percent sign of the translation's own would be read as a directive."""
    if _is_format(entry):
        content = with_text(content, lambda text: text.replace("%", "%%"))
    return with_accelerator(as_typed(content), without_accelerator(source)[1], language)


def _as_fuzzy(comments: str, entry: Any) -> str:
    if entry.fuzzy:
        return comments
    return re.sub("(?m)^#,", "#, fuzzy,", comments, count=1) if entry.flags else f"{comments}#, fuzzy\n"
