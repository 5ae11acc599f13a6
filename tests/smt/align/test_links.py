import random

import numpy as np
import pytest

from pipeline.errors import InputError
from pipeline.smt.align.links import read_links, write_links


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("", []),
        ("\n \n", [[], []]),
        ("0-0 1-2\n\n3-1\n", [[[0, 0], [1, 2]], [], [[3, 1]]]),
        ("10-1 2-11\t2-3  2-3 \r\n32767-32767", [[[2, 3], [2, 11], [10, 1]], [[32767, 32767]]]),
    ],
)
def test_reading(tmp_path, text, rows):
    (tmp_path / "links").write_bytes(text.encode())
    links = read_links(tmp_path / "links")
    assert [links.row(index).tolist() for index in range(links.size())] == rows
    assert links.values.dtype == np.int16 and links.values.shape[1] == 2


@pytest.mark.parametrize("line", ["0", "0-", "-1-2", "0-1-2", "a-b", "0?1", "0-32768", "１-２", "0-" + "9" * 30])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "links").write_text("0-0\n" * 20_001 + f"1-1 {line}\n", encoding="utf-8")
    with pytest.raises(InputError, match="links:20002: "):
        read_links(tmp_path / "links")


def test_writing_gives_back_the_text(tmp_path):
    rng = random.Random(0)
    rows = [sorted({(rng.randrange(300), rng.randrange(300)) for _ in range(rng.randrange(3))}) for _ in range(20_050)]
    text = "".join(" ".join(f"{source}-{target}" for source, target in row) + "\n" for row in rows)
    (tmp_path / "first").write_text(text)
    write_links(tmp_path / "second", read_links(tmp_path / "first"))
    assert (tmp_path / "second").read_text() == text
