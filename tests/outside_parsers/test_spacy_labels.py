import pytest

from pipeline.outside_parsers.forests import dependency_tree
from pipeline.syntax.conllu import Word

CATEGORIES = {"NN": "NOUN", "VB": "VERB", "IN": "ADP", "JJ": "ADJ", "TO": "PART", "CC": "CCONJ", "WD": "PRON"}


def phrases(tree):
    return tree[0] if isinstance(tree[0], str) else f"[{tree.label()} {' '.join(map(phrases, tree))}]"


@pytest.mark.parametrize(
    ("arcs", "expected"),
    [
        ("it/NN/1/nsubj is/VBZ/-1/ROOT text/NN/1/attr", "[S [NP it] [VP is [NP text]]]"),
        (
            "it/NN/2/nsubjpass is/VBZ/2/auxpass read/VBN/-1/ROOT by/IN/2/agent users/NNS/3/pobj",
            "[S [NP it] [VP is [VP read [PP by [NP users]]]]]",
        ),
        ("files/NNS/-1/ROOT including/VBG/0/prep logs/NNS/1/pobj", "[NP [NP files] [PP including [NP logs]]]"),
        (
            "stop/VB/-1/ROOT by/IN/0/prep closing/VBG/1/pcomp it/NN/2/dobj",
            "[S [VP stop [PP by [S [VP closing [NP it]]]]]]",
        ),
        ("try/VB/-1/ROOT to/TO/2/aux stop/VB/0/xcomp", "[S [VP try [S [VP to [VP stop]]]]]"),
        (
            "open/VB/-1/ROOT read/VB/0/conj and/CC/1/cc close/VB/1/conj",
            "[S [VP [VP open] [VP read] and [VP close]]]",
        ),
        (
            "files/NNS/-1/ROOT in/IN/4/prep which/WDT/1/pobj it/NN/4/nsubj lies/VBZ/0/relcl",
            "[NP [NP files] [SBAR [WHPP in [WHNP which]] [S [NP it] [VP lies]]]]",
        ),
        ("files/NNS/-1/root of/IN/2/case users/NNS/0/nmod", "[NP [NP files] [PP of [NP users]]]"),
    ],
)
def test_penn_style_phrases(arcs, expected):
    rows = [arc.split("/") for arc in arcs.split()]
    words = [Word(form, CATEGORIES[tag[:2]], tag, int(head), relation) for form, tag, head, relation in rows]
    assert phrases(dependency_tree(words)[0]) == expected
