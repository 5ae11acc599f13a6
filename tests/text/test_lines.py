import gzip

import pytest

from pipeline.errors import InputError
from pipeline.text.corpus import fault
from pipeline.text.lines import read_lines


@pytest.mark.parametrize("content", [b"a\n\nb\n", b"a\r\n\r\nb\r\n", b"\xef\xbb\xbfa\n\nb\n", b"a\n\nb"])
def test_saved_forms(tmp_path, content):
    (tmp_path / "plain").write_bytes(content)
    (tmp_path / "packed.gz").write_bytes(gzip.compress(content))
    assert list(read_lines(tmp_path / "plain")) == list(read_lines(tmp_path / "packed.gz")) == ["a", "", "b"]


def test_only_a_line_feed_ends_a_line(tmp_path):
    line = "a\rb\u2028c\x85d\x0ce\tf\0g"
    (tmp_path / "file").write_bytes(f"{line}\n".encode())
    assert list(read_lines(tmp_path / "file")) == [line]


@pytest.mark.parametrize("encoding", ["cp932", "utf-16"])
def test_another_encoding_must_be_named(tmp_path, encoding):
    (tmp_path / "file").write_bytes("one\n日本\n".encode(encoding))
    with pytest.raises(InputError, match=rf"file:{1 + (encoding == 'cp932')}: not UTF-8.*encoding"):
        list(read_lines(tmp_path / "file"))
    assert list(read_lines(tmp_path / "file", encoding)) == ["one", "日本"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("file", b"a\n" + b"b" * 100_001, "file:2: the line is over 100,000"),
        ("file.gz", gzip.compress(b"some text\n" * 50)[:-9], "file.gz: cannot be read"),
        ("file.gz", gzip.compress(b"")[:10] + b"damaged" * 9, "file.gz: cannot be read"),
        ("file.xz", b"not packed at all", "file.xz: cannot be read"),
    ],
    ids=["long", "cut", "damaged", "misnamed"],
)
def test_refusals(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_lines(tmp_path / name))


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [(0, 3, "empty"), (100, 100, None), (101, 100, "too_long"), (1, 9, None), (10, 1, "length_ratio")],
)
def test_cleaning(source, target, reason):
    assert fault(["a"] * source, ["b"] * target, 100, 9) == reason
