import pytest

from pipeline.errors import InputError
from pipeline.outside_parsers.files import forest_from_brackets, forest_from_conllu
from pipeline.syntax.conllu import Word
from pipeline.syntax.forest import to_tree
from tests.wrappers.awkward import FOLDER, TOKENS
from tests.wrappers.toy_treebank import BRACKETS, SENTENCE, conllu, dependency_trees, one_line


@pytest.fixture
def read(tmp_path):
    def best_trees(reader, text, sentences):
        path = tmp_path / FOLDER
        path.write_bytes(text.encode())
        forest = reader(path, sentences)
        assert forest.size() == len(sentences)
        return [
            one_line(to_tree(forest, index, 0, tokens)) if last > first else None
            for index, (tokens, first, last) in enumerate(
                zip(sentences, forest.root_offsets, forest.root_offsets[1:], strict=False)
            )
        ]

    return best_trees


def test_sentences_are_found_in_any_order_and_case(read):
    text = "(TOP (NP (NNS Files)))\n(ROOT (NP (NN unused)))\n( (S (VP (VB Stop))))\n(ROOT (NP (NN stop)))"
    stop, files = "(ROOT (S (VP (VB stop))))", "(ROOT (NP (NNS files)))"
    sentences = [["stop"], ["absent"], [], ["files"], ["stop"]]
    assert read(forest_from_brackets, text, sentences) == [stop, None, None, files, stop]


def test_no_sentence_found(read):
    assert read(forest_from_brackets, BRACKETS, [["absent"]]) == [None]
    assert read(forest_from_brackets, BRACKETS, []) == []


@pytest.mark.parametrize(
    ("theirs", "tokens", "ours"),
    [
        ("(S (NP-SBJ (-NONE- *)) (VP (VB go) (NP-TMP=2 (NN today))))", "go today", "(S (VP (VB go) (NP (NN today))))"),
        ("(VP (VBD did) (RB n't) (VP (VB go)))", "didn 't go", "(VP (VBD didn) (RB 't) (VP (VB go)))"),
        ("(VP (MD ca) (RB n't) (VP (VB go)))", "can 't go", "(VP (MD can) (RB 't) (VP (VB go)))"),
        ("(NP (NP (VB join)) (PRN (-LRB- -LRB-) (-RRB- -RRB-)))", "join()", "(NP (NN join()))"),
        ("(NP (CD 3.5) (NN mm))", "3.5\u00a0mm", "(NP (CD 3.5 mm))"),
        ("(NP (`` ``) (NN Ｈ２Ｏ) ('' ''))", "“ H2O ”", "(NP (`` “) (NN H2O) ('' ”))"),
        ("(NP (NN 解析器))", "解析 器", "(NP (NN 解析) (NN 器))"),
    ],
)
def test_trees_move_onto_our_tokens(read, theirs, tokens, ours):
    assert read(forest_from_brackets, theirs, [tokens.split(" ")]) == [f"(ROOT {ours})"]


def test_odd_tokens(read):
    leaves = " ".join(f"(NN {token.replace('(', '-LRB-')})" for token in TOKENS)
    words = [Word(token, "NOUN", "NN", 0 if at else -1, "flat" if at else "root") for at, token in enumerate(TOKENS)]
    expected = one_line(f"(ROOT (NP {' '.join(f'(NN {token})' for token in TOKENS)}))")
    assert read(forest_from_brackets, f"(NP {leaves})", [TOKENS]) == [expected]
    assert read(forest_from_conllu, conllu([words]), [TOKENS]) == [expected]


def test_conllu_with_a_byte_order_mark_and_crlf(read):
    text = "\ufeff" + conllu(dependency_trees()).replace("\n", "\r\n").rstrip()
    assert read(forest_from_conllu, text, [["absent"], SENTENCE]) == [None, BRACKETS]


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (forest_from_brackets, f"{BRACKETS}\n(S (NN a)", ":2: a bracket of this tree is never closed"),
        (forest_from_brackets, "\n", ": holds no trees"),
        (forest_from_conllu, "# text = a\n1 a\n", ":2: CoNLL-U has 10 columns"),
        (forest_from_conllu, "", ": holds no trees"),
    ],
)
def test_bad_files_are_refused(read, reader, text, message):
    with pytest.raises(InputError, match=f"日本語{message}"):
        read(reader, text, [SENTENCE])
