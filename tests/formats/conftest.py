import re

import pytest

WORDS = {
    "open": "開く",
    "file": "ファイル",
    "copy": "複製",
    "to": "へ",
    "save": "保存",
    "click": "押す",
    "files": "ファイル群",
}


def backwards(lines):
    """An engine that reverses every line, and knows `big deal` only as a whole."""
    tokens = (line.replace("big deal", "大事").split() for line in lines)
    return [" ".join(WORDS.get(re.sub(r"\.$", "", token.lower()), token) for token in own[::-1]) for own in tokens]


@pytest.fixture
def fill(tmp_path):
    """The text of a file after that engine has filled it in."""
    from pipeline.formats.kinds import kind_of
    from pipeline.formats.memory import Memory
    from pipeline.translate_document import translate_document

    def run(name, content, memory="", engine=backwards, languages=("en", "ja")):
        path, output = tmp_path / name, tmp_path / f"filled-{name}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        (tmp_path / "memory.tmx").write_text(f"<tmx><body>{memory}</body></tmx>", encoding="utf-8")
        known = Memory.read([tmp_path / "memory.tmx"], languages) if memory else None
        translate_document(engine, languages, known, kind_of(path), path, output)
        return output.read_bytes().decode()

    return run
