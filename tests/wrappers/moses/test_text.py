"""The parts of the Moses wrapper that need no Moses."""

import pytest

from tests.wrappers.awkward import TOKENS
from wrappers.moses import programs, table
from wrappers.moses.escaping import escape, escaped_line, unescape, unescaped_tokens
from wrappers.moses.markup import Sentence, mark_up
from wrappers.moses.protection import conserves
from wrappers.process import ToolError


def test_escapes_hide_moses_signs_and_can_be_undone():
    tokens = [*TOKENS, "&#124;", "&amp;lt;"]
    assert not set(escaped_line(tokens)) & set("|<>[]'\"")
    assert [unescape(escape(token)) for token in tokens] == tokens == unescaped_tokens(escaped_line(tokens))


@pytest.mark.parametrize("forced", [[(0, 2, ["x"]), (1, 3, ["y"])], [(1, 1, ["x"])], [(2, 4, ["x"])], [(0, 1, [])]])
def test_bad_forced_spans_are_refused(forced):
    with pytest.raises(ValueError, match="forced span"):
        mark_up([Sentence(["a", "b", "c"], forced)], is_chart=False)


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("a %s %d", "%d x %s", True),
        ("a %s", "x", False),
        ("a %s", "%s %s", False),
        ("a", "x %s", False),
        ("one", "1 x", True),
        ("1", "1 1", False),
        ("1", "2", False),
    ],
)
def test_conservation(source, target, expected):
    assert conserves(source.split(), target.split(), lambda token: not token.isalpha()) == expected


def test_pruning_keeps_the_likeliest_hundred_of_each_source():
    rows = [["a", f"x{number}", f"1 1 {number / 200} 1"] for number in range(150)] + [["b", "y", "1 1 0 1"]]
    assert {row[1] for row in table.pruned(rows)} == {"y", *(f"x{number}" for number in range(50, 150))}


def test_missing_moses_points_to_its_makers(tmp_path):
    with pytest.raises(ToolError, match="moses2 was not found.*github.com/moses-smt"):
        programs.find(tmp_path)
