"""These need the model en_core_web_sm."""

import shutil
import subprocess
import sys

import pytest

from tests.wrappers.awkward import FOLDER, NOT_LINE_ENDS, TOKENS
from tests.wrappers.toy_treebank import HEADS, SENTENCE
from wrappers import spacy_nlp
from wrappers.process import ToolError

pytestmark = pytest.mark.slow

MODEL = "en_core_web_sm"


@pytest.fixture
def folder(tmp_path):
    config = next(path for path in spacy_nlp.find(MODEL).files if path.name == "config.cfg")
    return shutil.copytree(config.parent, tmp_path / FOLDER)


def test_parses_keep_their_places_among_empty_and_long_sentences(folder):
    empty, long, parsed = spacy_nlp.parse_dependencies(folder, [[], SENTENCE * 2, SENTENCE], len(SENTENCE))
    assert empty == long == []
    assert [row[3] for row in parsed] == HEADS
    assert parsed[4] == ("file", "NOUN", "NN", 2, "dobj")


def test_odd_tokens_and_several_sentences_give_one_tree():
    sentences = [TOKENS, *([token] for token in TOKENS), [f"a{mark}b" for mark in NOT_LINE_ENDS], SENTENCE * 8]
    for tokens, rows in zip(sentences, spacy_nlp.parse_dependencies(MODEL, sentences, 50), strict=True):
        assert [row[0] for row in rows] == tokens
        assert [row[3] for row in rows].count(-1) == 1


def test_find_lists_the_weights_and_imports_nothing_heavy():
    code = f"""import sys
from wrappers import spacy_nlp
assert any(path.match("parser/model") for path in spacy_nlp.find("{MODEL}").files)
assert not {{"torch", "spacy", "nltk"}} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_missing_models_are_named(tmp_path):
    with pytest.raises(ToolError, match="python -m spacy download xx_none_sm"):
        spacy_nlp.find("xx_none_sm")
    with pytest.raises(ToolError, match="holds no spaCy model"):
        spacy_nlp.find(tmp_path)


def test_damaged_model_is_a_tool_error(folder):
    (folder / "parser" / "model").write_text("damaged")
    with pytest.raises(ToolError, match="spaCy could not load"):
        spacy_nlp.parse_dependencies(folder, [SENTENCE], 50)


def test_model_without_a_parser_is_refused(tmp_path):
    import spacy

    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(ToolError, match="must give both dependencies"):
        list(spacy_nlp.parse_dependencies(tmp_path, [SENTENCE], 50))
