import random
from functools import partial

import pytest

from tests.wrappers.awkward import FOLDER, TOKENS
from wrappers import eflomal, fast_align
from wrappers.process import ToolError, read_lines

each_aligner = pytest.mark.parametrize(
    "align",
    [
        pytest.param(partial(fast_align.align, None), marks=pytest.mark.backends, id="fast_align"),
        pytest.param(eflomal.align, marks=pytest.mark.slow, id="eflomal"),
    ],
)


def aligned(align, source, target, tmp_path):
    folder = tmp_path / FOLDER
    folder.mkdir()
    align(source, target, folder / "forward", folder / "reverse", folder / "log")
    return [[set(line.split()) for line in read_lines(folder / name)] for name in ("forward", "reverse")]


@each_aligner
def test_both_directions_are_source_target_and_empty_pairs_keep_their_place(align, tmp_path):
    chance = random.Random(1)
    source = [chance.sample(TOKENS, 3) for _ in range(150)]
    target = [[second, third, first] for first, second, third in source]
    source[0], target[70] = [], []
    for links in aligned(align, source, target, tmp_path):
        assert len(links) == 150
        assert links[0] == links[70] == set()
        assert links.count({"1-0", "2-1", "0-2"}) > 135


@each_aligner
@pytest.mark.parametrize("sentences", [[], [[]], [["a"]]])
def test_the_smallest_corpora(align, sentences, tmp_path):
    assert list(map(len, aligned(align, sentences, sentences, tmp_path))) == [len(sentences)] * 2


@each_aligner
def test_sides_of_different_lengths_are_refused(align, tmp_path):
    with pytest.raises(ToolError, match="2 source and 1 target"):
        aligned(align, [["a"], ["b"]], [["a"]], tmp_path)


@pytest.mark.slow
def test_eflomal_leaves_an_overlong_pair_unlinked(tmp_path):
    sentences = [["a"] * 1024, ["a"]]
    assert [links[0] for links in aligned(eflomal.align, sentences, sentences, tmp_path)] == [set(), set()]


def test_missing_aligners_say_how_to_get_them(tmp_path, monkeypatch):
    with pytest.raises(ToolError, match="github.com/clab/fast_align"):
        fast_align.find(tmp_path)
    monkeypatch.setattr("sys.path", [str(tmp_path)])
    with pytest.raises(ToolError, match="pip install eflomal"):
        eflomal.find()
