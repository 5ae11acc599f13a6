import numpy as np
import pytest

from pipeline.arrays import Rows, offsets_of
from pipeline.preorder.rules import RuleSet, load_rules
from pipeline.syntax.forest import best_parses, take_sentences, to_tree
from pipeline.text.lines import read_lines
from pipeline.workbench.aligned import Aligned
from pipeline.workbench.crossings import crossings
from pipeline.workbench.proposing import propose
from pipeline.workbench.reading import Reader
from tests.conftest import CORPUS, ROOT


@pytest.fixture(scope="module")
def parsed():
    reader = Reader("en", None)
    sentences = [[], *(reader.truecase(reader.tokens(line)) for line in list(read_lines(CORPUS / "train.en"))[:500])]
    return sentences, reader.parse(sentences, 5)


def rules_of(folder, text):
    (folder / "given.yaml").write_text(text)
    return load_rules([folder / "given.yaml"], "preorder")


def test_parts_of_a_forest_keep_their_trees(parsed):
    sentences, forest = parsed
    best, chosen = best_parses(forest), np.array([7, 0, 3, 7])
    assert len(best.label) < len(forest.label) and len(best.roots) == len(sentences) - 1
    for index in range(1, 60):
        assert to_tree(best, index, 0, sentences[index]) == to_tree(forest, index, 0, sentences[index])
    assert to_tree(take_sentences(forest, chosen), 2, 1, sentences[3]) == to_tree(forest, 3, 1, sentences[3])


def test_the_phrases_shares_add_up_to_tau(parsed):
    sentences, forest = parsed
    offsets = offsets_of(list(map(len, sentences)))
    places = np.random.default_rng(1).choice([np.nan, *range(8)], offsets[-1])
    text = Aligned(sentences, best_parses(forest), Rows(places, offsets))
    for rules in RuleSet([]), load_rules([ROOT / "rules/en-ja"], "preorder"):
        shares = crossings(text.forest, text.places, text.orders(rules)).current
        owners = np.repeat(np.arange(len(sentences)), np.diff(text.forest.node_offsets))
        assert np.bincount(owners, shares) == pytest.approx(np.nan_to_num(text.taus(rules)))


def test_the_rules_that_made_a_language_are_learnt_back(parsed, tmp_path):
    sentences, forest = parsed
    known = "- PP => @IN[of] NP 0 1\n- PP => ... @ ... 0 2 1\n"
    secret = rules_of(tmp_path, known + "- VP => ... @ ... 0 ~2 1\n- NP => DT @NN 1 0\n")
    text = Aligned(sentences, best_parses(forest), Rows(np.empty(0), np.empty(0)))
    orders = text.orders(secret).positions
    places = np.concatenate([np.argsort(orders.row(index)) for index in range(len(sentences))]).astype(float)
    text = text._replace(places=Rows(places, orders.offsets))
    propose(text, RuleSet([]), 1e-4, tmp_path / "all.yaml")
    assert np.nanmean(text.taus(load_rules([tmp_path / "all.yaml"], "preorder"))) > 0.98
    assert '"PP => @IN[of] NP"' in (tmp_path / "all.yaml").read_text()
    propose(text, rules_of(tmp_path, known), 1e-4, tmp_path / "rest.yaml")
    assert [rule["node"]["labels"] for rule in load_rules([tmp_path / "rest.yaml"], "preorder").rules] == [
        ["NP"],
        ["VP"],
    ]
