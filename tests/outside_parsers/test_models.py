import numpy as np
import pytest

from pipeline.outside_parsers import models
from pipeline.syntax.forest import to_tree
from tests.wrappers.awkward import TOKENS
from tests.wrappers.tiny_berkeley import jar_and_grammar
from tests.wrappers.tiny_stanza import trained_models
from tests.wrappers.toy_treebank import AMBIGUOUS, BRACKETS, SENTENCE, one_line


def berkeley(folder, sentences):
    return models.parse_with_berkeley(*jar_and_grammar(folder), sentences, "en", 5, folder / "berkeley.log")


def stanza_constituents(folder, sentences):
    return models.parse_with_stanza_constituents(trained_models(folder), sentences, 5)


def stanza_dependencies(folder, sentences):
    return models.parse_with_stanza_dependencies(trained_models(folder), sentences)


def spacy(folder, sentences):
    return models.parse_with_spacy("en_core_web_sm", sentences, "en")


@pytest.fixture(
    params=[
        pytest.param(berkeley, marks=pytest.mark.backends),
        pytest.param(stanza_constituents, marks=pytest.mark.slow),
        pytest.param(stanza_dependencies, marks=pytest.mark.slow),
        pytest.param(spacy, marks=pytest.mark.slow),
    ]
)
def parse(request, tmp_path_factory):
    return lambda sentences: request.param(tmp_path_factory.getbasetemp(), sentences)


def test_every_backend_gives_the_same_penn_tree(parse):
    forest = parse([[], SENTENCE * 200, SENTENCE, AMBIGUOUS])
    assert forest.root_offsets[:3].tolist() == [0, 0, 0]
    assert one_line(to_tree(forest, 2, 0, SENTENCE)) == BRACKETS
    assert np.exp(forest.scores[forest.root_offsets[3] :]).sum() == pytest.approx(1)


def test_trees_cover_odd_tokens(parse):
    sentences = [["The", "user", "opens", "the", token, "."] for token in [*TOKENS, "os.path.join()"]]
    forest = parse(sentences)
    assert [to_tree(forest, at, 0, tokens).leaves() for at, tokens in enumerate(sentences)] == sentences


def test_no_sentences(parse):
    assert parse([]).size() == 0


@pytest.mark.backends
def test_berkeley_gives_the_same_trees_on_any_number_of_threads(tmp_path_factory, monkeypatch):
    sentences = [AMBIGUOUS, SENTENCE * 200, SENTENCE, [], ["the"], AMBIGUOUS, SENTENCE]
    whole = berkeley(tmp_path_factory.getbasetemp(), sentences)
    monkeypatch.setattr(models, "_SENTENCES_PER_JAVA", 2)
    monkeypatch.setenv("HYBRIDMT_THREADS", "3")
    in_parts = berkeley(tmp_path_factory.getbasetemp(), sentences)
    assert all(map(np.array_equal, whole, in_parts, strict=True))
