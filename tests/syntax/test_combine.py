import numpy as np
import pytest
from nltk import Tree

from pipeline.arrays import Rows
from pipeline.syntax.combine import tree_nodes
from pipeline.syntax.forest import from_trees

CLAUSE = "(S (ADVP (RB now)) (NP (DT the) (NN ff) (NN amount)) (VP (VBZ rises) (ADVP (RB fast)) (NP (NN today))) (. .))"


def phrases(text, governors=(), combined=True):
    tree = Tree.fromstring(text)
    given = Rows(np.array(governors, np.int32), np.array([0, 0, len(governors)]))
    nodes, names = tree_nodes(from_trees([[], [(0.0, tree)]]), given, combined)
    assert not len(nodes.row(0))
    labels = {(start, stop): names[label] for start, stop, label in nodes.row(1).tolist()}
    assert len(labels) == 2 * len(tree.leaves()) - 1
    return {" ".join(tree.leaves()[start:stop]): name for (start, stop), name in labels.items() if stop - start > 1}


def test_head_rules_group_outwards_from_the_head():
    assert phrases(CLAUSE) == {
        "ff amount": "NN'",
        "the ff amount": "NN+",
        "rises fast": "VB'",
        "rises fast today": "VB+",
        "the ff amount rises fast today": "VB'",
        "now the ff amount rises fast today": "VB'",
        "now the ff amount rises fast today .": "VB+",
    }


def test_a_plain_tree_keeps_its_labels():
    assert phrases("(NP (DT the) (NN ff) (NN amount))", combined=False) == {"the ff": "NP'", "the ff amount": "NP"}


@pytest.mark.parametrize(
    ("governors", "expected"),
    [
        ([1, 2, -1], {"fuel injection": "VB'", "fuel injection amounts": "NN+"}),
        ([2, 2, -1], {"injection amounts": "NN'", "fuel injection amounts": "NN+"}),
        ([-1, 2, 0], {"injection amounts": "NN'", "fuel injection amounts": "NN+"}),
        ([2, -1, 1], {"fuel injection": "VB'", "fuel injection amounts": "VB+"}),  # crossing
    ],
)
def test_dependencies_choose_the_head_and_regroup_its_siblings(governors, expected):
    assert phrases("(NP (NN fuel) (VBG injection) (NNS amounts))", governors) == expected
