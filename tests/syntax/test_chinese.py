import pytest
from nltk import Tree

from pipeline.syntax.conllu import Word
from pipeline.syntax.dependencies import to_brackets
from pipeline.syntax.forest import from_trees
from pipeline.syntax.grammar import SHIPPED
from pipeline.syntax.retokenise import retokenise
from pipeline.syntax.sampling import sample_trees


def words(text):
    """Each is form/tag/relation/head, with heads from 1."""
    rows = (word.split("/") for word in text.split())
    return [
        Word(form, "PUNCT" if relation == "punct" else "X", tag, int(head) - 1, relation)
        for form, tag, relation, head in rows
    ]


# The trees follow the bracketing guidelines of the Penn Chinese Treebank.
@pytest.mark.parametrize(
    ("dependencies", "expected"),
    [
        (
            "他/PRP/nsubj/3 会/MD/aux/3 打开/VV/root/0 文件/NN/obj/3 。/./punct/3",
            "(IP (NP (PN 他)) (VP (VV 会) (VP (VV 打开) (NP (NN 文件)))) (PU 。))",
        ),
        (
            "在/P/case/2 盒/NN/nmod:prep/4 中/LC/case/2 旋转/VV/ROOT/0",
            "(IP (VP (PP (P 在) (LCP (NP (NN 盒)) (LC 中))) (VP (VV 旋转))))",
        ),
        (
            "旋转/VV/acl:relcl/3 的/DEC/mark:rel/1 轴/NN/root/0",
            "(NP (CP (IP (VP (VV 旋转))) (DEC 的)) (NP (NN 轴)))",
        ),
        ("轴/NN/nmod/3 的/DEC/case/1 角度/NN/root/0", "(NP (DNP (NP (NN 轴)) (DEG 的)) (NP (NN 角度)))"),
        (
            "把/BB/case/2 门/NN/obl:patient/3 打开/VV/root/0",
            "(IP (VP (BA 把) (IP (NP (NN 门)) (VP (VV 打开)))))",
        ),
        (
            "使/VV/root/0 轴/NN/nsubj/3 旋转/VV/ccomp/1",
            "(IP (VP (VV 使) (NP (NN 轴)) (IP (VP (VV 旋转)))))",
        ),
        ("它/PN/nsubj/3 是/VC/cop/3 轴/NN/ROOT/0", "(IP (NP (PN 它)) (VP (VC 是) (NP (NN 轴))))"),
    ],
)
def test_dependencies_become_chinese_brackets(dependencies, expected):
    assert to_brackets(words(dependencies), "zh")[0] == Tree.fromstring(expected)


def test_a_numeral_keeps_its_tag_when_joined_to_its_classifier():
    tree = Tree.fromstring("(ROOT (NP (QP (CD 一) (CLP (M 个))) (NP (NN 文件))))")
    assert retokenise(tree, "zh").pos() == [("一个", "CD"), ("文件", "NN")]


def test_chinese_labels_get_chinese_heads():
    forest = from_trees([[(0, Tree.fromstring("(IP (VP (ADVP (AD 不)) (VP (VV 是) (NP (NN 轴) (NN 承)))) (PU 。))"))]])
    heads = [(str(forest.labels[label]), int(head)) for label, head in zip(forest.label, forest.head, strict=True)]
    assert [pair for pair in heads if pair[1] >= 0] == [
        ("ADVP", 0),
        ("NP", 1),
        ("VP", 0),
        ("VP", 1),
        ("IP", 0),
        ("ROOT", 0),
    ]


def test_samples_follow_their_weights(tmp_path):
    path = tmp_path / "grammar.yaml"
    path.write_text(
        "phrases: {ROOT: '3 NP_a | 1 VV:走 flat?50', NP_a: 1 NN, flat: 1 PU:，}\nwords: {NN: 轴}", encoding="utf-8"
    )
    drawn = [str(tree) for tree in sample_trees(path, 4000, seed=1)]
    shares = {text: drawn.count(text) / len(drawn) for text in set(drawn)}
    expected = {"(ROOT (NP (NN 轴)))": 3 / 4, "(ROOT (VV 走))": 1 / 8, "(ROOT (VV 走) (PU ,))": 1 / 8}
    assert shares == pytest.approx(expected, abs=0.02)


def test_the_shipped_written_grammar_gives_only_treebank_labels():
    phrases = "ROOT IP CP VP NP PP LCP DNP DVP DP QP CLP ADJP ADVP PRN FRAG VCD VRD CONJP"
    tags = "NN NR NT PN DT CD OD M JJ VA VV VC VE AD P LC CC CS DEC DEG DEV AS SP MSP BA SB LB ETC PU"
    trees = sample_trees(SHIPPED / "zh-technical.yaml", 3000, seed=1)
    assert {node.label() for tree in trees for node in tree.subtrees()} == {*phrases.split(), *tags.split()}
