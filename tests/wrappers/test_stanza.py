import json
import math
import shutil
import socket
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.wrappers.awkward import NOT_LINE_ENDS, TOKENS
from tests.wrappers.tiny_stanza import trained_models
from tests.wrappers.toy_treebank import AMBIGUOUS, BRACKETS, HEADS, SENTENCE, one_line
from wrappers import stanza_nlp
from wrappers.process import ToolError

pytestmark = pytest.mark.slow

ODD = [TOKENS, *([token] for token in TOKENS), [f"a{mark}b" for mark in NOT_LINE_ENDS]]


@pytest.fixture
def models(tmp_path_factory, monkeypatch):
    def refuse(*arguments):
        pytest.fail("Stanza tried to use the network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    return trained_models(tmp_path_factory.getbasetemp())


@pytest.fixture
def copy(models, tmp_path):
    return replace(models, folder=shutil.copytree(models.folder, tmp_path / "copy"))


def constituents(models, sentences, kbest):
    return list(stanza_nlp.parse_constituents(models, sentences, kbest, 50))


def test_segments_line_by_line(models):
    lines = ["The user opens the file.", "", " \t", "The tool reads the file."]
    assert list(stanza_nlp.segment(models, lines)) == [SENTENCE, [], [], "The tool reads the file .".split()]


def test_segmentation_keeps_every_character(models):
    lines = [" ".join(TOKENS), *TOKENS, *(f"the{mark}{mark}file" for mark in NOT_LINE_ENDS), "x" * 1500, "file " * 1000]
    for line, tokens in zip(lines, stanza_nlp.segment(models, lines), strict=True):
        assert "".join(tokens) == "".join(line.split())


def test_dependencies_keep_their_places_among_empty_and_long_sentences(models):
    empty, long, parsed = stanza_nlp.parse_dependencies(models, [[], AMBIGUOUS, SENTENCE], len(SENTENCE))
    assert empty == long == []
    assert [row[3] for row in parsed] == HEADS
    assert parsed[1] == ("user", "NOUN", "NN", 2, "nsubj")


def test_dependencies_over_odd_tokens(models):
    for tokens, rows in zip(ODD, stanza_nlp.parse_dependencies(models, ODD, 50), strict=True):
        assert [row[0] for row in rows] == tokens
        assert [row[3] for row in rows].count(-1) == 1


def test_constituents_keep_their_places_among_empty_and_long_sentences(models):
    empty, long, [(_, tree)] = constituents(models, [[], SENTENCE * 9, SENTENCE], 1)
    assert empty == long == []
    assert one_line(tree) == BRACKETS


def test_constituents_over_odd_tokens(models):
    for tokens, parses in zip(ODD, constituents(models, ODD, 2), strict=True):
        assert {tuple(tree.leaves()) for _, tree in parses} == {tuple(tokens)}


def test_first_tree_is_the_one_that_stanza_gives(models):
    import stanza

    sentences = [AMBIGUOUS, "file the with opens user".split()]
    options = {"processors": "tokenize,pos,constituency", "tokenize_pretokenized": True, "download_method": None}
    expected = stanza.Pipeline("en", str(models.folder), **options)(sentences).sentences
    firsts = [one_line(parses[0][1]) for parses in constituents(models, sentences, 10)]
    assert firsts == [str(sentence.constituency) for sentence in expected]


def test_samples_are_distinct_and_cover_both_attachments(models):
    [parses] = constituents(models, [AMBIGUOUS], 10)
    trees, scores = [one_line(tree) for _, tree in parses], [score for score, _ in parses]
    assert len(set(trees)) == len(trees) <= 10
    assert {"(NP (NP (DT the) (NN file)) (PP" in tree for tree in trees[:2]} == {True, False}
    assert scores == sorted(scores, reverse=True)
    assert 0.5 < sum(map(math.exp, scores)) <= 1 + 1e-6


def test_samples_do_not_depend_on_the_batch(models):
    scrambled = "file the with opens user tool with".split()
    [alone] = constituents(models, [scrambled], 10)
    together = constituents(models, [AMBIGUOUS, SENTENCE, scrambled], 10)[2]
    assert len(alone) > 2
    assert [tree for _, tree in alone] == [tree for _, tree in together]


def test_find_names_the_files_of_one_task(models):
    files = [path.relative_to(models.folder).as_posix() for path in stanza_nlp.find(models, "constituency").files]
    assert files == ["en/pos/toy.pt", "en/constituency/toy.pt", "en/pretrain/toy.pt"]


def test_find_looks_where_stanza_downloads_to_and_imports_nothing_heavy(tmp_path, monkeypatch):
    code = """import sys
from wrappers import stanza_nlp
try: stanza_nlp.find(stanza_nlp.Models("en"), "dependency")
except stanza_nlp.ToolError as error: message = str(error)
assert not {"torch", "stanza", "nltk"} & set(sys.modules)
from stanza.resources.common import DEFAULT_MODEL_DIR
assert f"{DEFAULT_MODEL_DIR}/resources.json" in message and "stanza.download('en'" in message"""
    monkeypatch.delenv("STANZA_RESOURCES_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    subprocess.run([sys.executable, "-c", code], check=True)


def test_language_aliases_are_followed(copy):
    index = copy.folder / "resources.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | {"english": {"alias": "en"}}))
    assert list(stanza_nlp.segment(replace(copy, language="english"), ["The user opens the file."])) == [SENTENCE]


def test_missing_models_are_named(copy):
    with pytest.raises(ToolError, match="lists no pos model for 'ko'"):
        stanza_nlp.find(replace(copy, language="ko"), "dependency")
    (copy.folder / "en/depparse/toy.pt").unlink()
    with pytest.raises(ToolError, match=r"depparse/toy.pt was not found.*stanza.download\('en', model_dir="):
        stanza_nlp.find(copy, "dependency")


@pytest.mark.parametrize(
    ("name", "message"), [("en/pos/toy.pt", "Stanza could not load"), ("resources.json", "not a list of Stanza models")]
)
def test_damaged_files_are_tool_errors(copy, name, message):
    (copy.folder / name).write_text("damaged")
    with pytest.raises(ToolError, match=message):
        stanza_nlp.parse_dependencies(copy, [SENTENCE], 50)
