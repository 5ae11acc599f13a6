import pytest

from pipeline.syntax.forest import to_tree
from pipeline.syntax.parser import parse


@pytest.mark.parametrize(
    ("line", "tags"),
    [
        ("his father was MINAMOTO no Kanetsuna .", ["NNP"]),
        ("he was governor of Kai no Kuni no Kami .", ["NNP", "NNP"]),
        ("the file has no Python code .", ["DT"]),
    ],
)
def test_no_is_a_proper_noun_only_inside_a_name(english, line, tags):
    tokens = line.split()
    assert [tag for word, tag in to_tree(parse(english, [tokens], 1), 0, 0, tokens).pos() if word == "no"] == tags
