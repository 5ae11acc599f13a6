import re
import shutil

import pytest

from tests.wrappers.awkward import FOLDER, NOT_LINE_ENDS, TOKENS
from wrappers import apertium
from wrappers.process import ToolError

MODE = "eng-spa"


def test_missing_apertium_gives_its_install_command(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolError, match="apt-get install apertium-eng-spa"):
        apertium.find(MODE)


@pytest.mark.slow
def test_find_gives_the_version_and_the_dictionaries():
    tool = apertium.find(MODE)
    assert re.fullmatch(r"\d[\d.]+", tool.version)
    assert "eng-spa.autobil.bin" in [file.name for file in tool.files]
    with pytest.raises(ToolError, match="no mode eng-xyz"):
        apertium.find("eng-xyz")


@pytest.mark.slow
def test_words_stay_on_their_lines_and_unknown_ones_are_unmarked(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    lines = ["The red", "house", "", "  ", "me @", "@ qwzx", "The small boy."]
    expected = ["El rojo", "Casa", "", "", "me @", "@ qwzx", "El chico pequeño."]
    assert apertium.translate(MODE, lines, tmp_path / "log") == expected
    assert apertium.translate(MODE, [], tmp_path / "log") == []


@pytest.mark.slow
def test_special_characters_come_out_as_typed(tmp_path):
    signs = [token for token in TOKENS if token not in ("Hi/Hello", "^a$", "{name}", "NULL")]
    signs += [
        "^qz$",
        "qz/zq",
        "[0]",
        ".[]",
        "*qz",
        "#qz",
        *(f"qz{sign}zq" for sign in [*NOT_LINE_ENDS, "\uffff", "\xad"]),
    ]
    answers = apertium.translate(MODE, [f"The dog {sign}" for sign in signs], tmp_path / "log")
    assert answers == [f"El perro {sign}" for sign in signs]


@pytest.mark.slow
def test_protected_spans_are_not_translated(tmp_path):
    line = "The dog ~/house.join(a,  b) eats"
    (answer,) = apertium.translate(MODE, [line], tmp_path / "log", find_spans=lambda _: [(8, 27)])
    assert answer == "El perro ~/house.join(a,  b) come"


@pytest.mark.slow
def test_a_mode_in_the_users_folder_works_and_its_failure_is_reported(tmp_path):
    data = tmp_path / FOLDER
    (data / "modes").mkdir(parents=True)
    shutil.copy(apertium.find(MODE).files[1], data / "modes" / "mine.mode")
    assert apertium.translate("mine", ["The dog"], tmp_path / "log", data=data) == ["El perro"]
    (data / "modes" / "mine.mode").write_text("lt-proc absent.bin\n")
    with pytest.raises(ToolError, match="(?s)^Apertium .*absent.bin"):
        apertium.translate("mine", ["The dog"], tmp_path / "log", data=data)
