import os
import shlex
import shutil

import pytest

from tests.wrappers.awkward import NOT_LINE_ENDS, TOKENS
from tests.wrappers.tiny_berkeley import jar_and_grammar
from tests.wrappers.toy_treebank import AMBIGUOUS, BRACKETS, SENTENCE, one_line
from wrappers import berkeley
from wrappers.process import ToolError

pytestmark = pytest.mark.backends


@pytest.fixture
def files(tmp_path_factory):
    return jar_and_grammar(tmp_path_factory.getbasetemp())


@pytest.fixture
def parse(files, tmp_path):
    return lambda sentences, kbest: list(berkeley.parse(*files, sentences, kbest, 20, tmp_path / "log"))


@pytest.fixture
def around_java(tmp_path, monkeypatch):
    """Runs shell commands before and after the real Java, in its working folder."""

    def install(before="", after=""):
        (tmp_path / "java").write_text(f'#!/bin/sh\n{before}\n{shlex.quote(shutil.which("java"))} "$@"\n{after}\n')
        (tmp_path / "java").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)

    return install


@pytest.mark.parametrize("kbest", [1, 5])
def test_trees_keep_their_places_among_empty_long_and_failed_sentences(parse, kbest):
    empty, long, failed, [(_, tree), *_] = parse([[], SENTENCE * 4, ["the"], SENTENCE], kbest)
    assert empty == long == failed == []
    assert one_line(tree) == BRACKETS


def test_nothing_to_parse(parse):
    assert parse([[]], 5) == [[]]


def test_kbest_list_is_ranked_and_covers_both_attachments(parse):
    [parses] = parse([AMBIGUOUS], 5)
    scores = [score for score, _ in parses]
    assert scores == sorted(scores, reverse=True) and scores[-1] < 0
    assert {"(NP (NP (DT the) (NN file)) (PP" in one_line(tree) for _, tree in parses[:2]} == {True, False}


def test_odd_tokens_are_leaves_in_any_locale(parse, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Duser.language=de -Duser.country=DE")
    odd = [*TOKENS, "(", ")", "(())", *NOT_LINE_ENDS, *(f"a{mark}b" for mark in NOT_LINE_ENDS)]
    sentences = [["The", token, "opens", "the", token, "."] for token in odd]
    assert [parses[0][1].leaves() for parses in parse(sentences, 2)] == sentences


def test_java_exception_is_an_error_despite_exit_code_0(parse, around_java):
    around_java(before="rm text")
    with pytest.raises(ToolError, match="(?s)Java exception.*FileNotFoundException"):
        parse([SENTENCE], 5)


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ("sed -i 1d text", "", "answered 1 of the 2 sentences"),
        ("sed -i 's/ with the tool//' text", "", "something other than a tree"),
        ("", "kill -9 $$", "killed by signal 9"),
    ],
)
def test_lost_output_is_an_error(parse, around_java, before, after, message):
    around_java(before, after)
    with pytest.raises(ToolError, match=message):
        parse([SENTENCE, AMBIGUOUS], 5)


def test_damaged_grammar_is_named(files, tmp_path):
    (tmp_path / "bad.gr").write_text("damaged")
    with pytest.raises(ToolError, match="(?s)bad.gr.*Failed to load grammar"):
        list(berkeley.parse(files[0], tmp_path / "bad.gr", [SENTENCE], 5, 20, tmp_path / "log"))


def test_find(files, tmp_path, monkeypatch):
    jar, grammar = files
    assert berkeley.find(jar, grammar).files == files
    with pytest.raises(ToolError, match="grammar .*none.gr was not found.*slavpetrov"):
        berkeley.find(jar, tmp_path / "none.gr")
    with pytest.raises(ToolError, match="is not a jar file"):
        berkeley.find(grammar, jar)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolError, match="java was not found.*apt-get install"):
        berkeley.find(jar, grammar)
