import numpy as np
import pytest
from nltk import Tree

from pipeline.errors import InputError
from pipeline.syntax.forest import concatenate, from_trees, slice_forest, to_tree
from pipeline.syntax.parser import ATTEMPTS, SHIPPED, Pruning, load_grammar, parse


def outline(tree):
    return tree[0] if isinstance(tree[0], str) else f"[{tree.label()} {' '.join(map(outline, tree))}]"


@pytest.mark.parametrize(
    "expected",
    [
        "[S [NP the pump] [VP moves [NP the water]] .]",
        "[S [VP return [NP [NP the name] [PP of [NP the widget]]]] .]",
        "[S [VP returns [NP the root logger]] .]",
        "[S [VP raised [SBAR [WHADVP when] [S [NP a lookup] [VP fails]]]] .]",
        "[S [NP os.path.join()] [VP does not [VP check [NP its arguments]]] .]",
        "[S [NP it] [VP didn 't [VP open [NP the file]]] .]",
        "[NP socket Objects]",
    ],
)
def test_plain_sentences(english, expected):
    tokens = [piece.rstrip("]") for piece in expected.split() if not piece.startswith("[")]
    assert outline(to_tree(parse(english, [tokens], 1), 0, 0, tokens)[0]) == expected


@pytest.mark.parametrize(
    "text",
    ["a | b ||| [] ((( [X] -LRB- <s> </s> <unk>", "&amp; x@y ^a$ \\ 3.5\u00a0mm", "日本語 ① \0", ")", "( ( ( ("]
    + [" ".join(["the valve of the pump ,"] * 16 + ["and the motor failed"]), " ".join([")"] * 100)],
)
def test_odd_and_longest_sentences_keep_their_tokens(english, text):
    tokens = text.split(" ")
    forest = parse(english, [tokens], 3)
    assert to_tree(forest, 0, 0, tokens).leaves() == tokens
    assert np.isfinite(forest.scores).all()


def test_empty_and_overlong_sentences_have_no_parse(english):
    assert parse(english, [[], ["stop"], ["word"] * 101], 1).root_offsets.tolist() == [0, 0, 1, 1]
    assert parse(english, [], 1).size() == 0


def test_looser_pruning_follows_a_failure(english):
    sentence, too_tight = [["close", "the", "valve"]], Pruning(1e-4, 2.0, 2.0)
    assert len(parse(english, sentence, 1, attempts=[too_tight]).roots) == 0
    assert len(parse(english, sentence, 1, attempts=[too_tight, ATTEMPTS[0]]).roots) == 1


def test_threads_and_batches_change_nothing(english, monkeypatch):
    sentences = [f"set the flag_{number} of {'a new ' * (number % 3)}list".split() for number in range(140)]
    monkeypatch.setenv("HYBRIDMT_THREADS", "1")
    whole = parse(english, sentences, 5)
    monkeypatch.setenv("HYBRIDMT_THREADS", "3")
    pieces = concatenate([parse(english, sentences[:1], 5), parse(english, sentences[1:], 5)])
    assert all(map(np.array_equal, whole, pieces, strict=True))


def test_forests_slice_join_and_find_heads():
    clause = Tree.fromstring("(ROOT (S (NP (DT the) (NN pump)) (VP (VBZ runs))))")
    fragment = Tree.fromstring("(ROOT (FRAG (NP (DT the) (NN pump)) (NNS runs)))")
    forest = from_trees([[(-2.0, fragment), (-1.0, clause)], []])
    heads = dict(zip(forest.labels[forest.label], forest.head, strict=True))
    assert (len(forest.label), heads["S"], heads["NP"], heads["DT"]) == (7 + 3, 1, 1, -1)
    joined = slice_forest(concatenate([from_trees([[(0.0, fragment)]]), forest]), 1, 3)
    assert [to_tree(joined, 0, rank, clause.leaves()) for rank in (0, 1)] == [clause, fragment]
    assert joined.root_offsets.tolist() == [0, 2, 2]


@pytest.mark.parametrize("damage", ["cut", "text", "foreign", "index", "version", "missing"])
def test_bad_grammar_files_are_refused(tmp_path, damage):
    path, shipped = tmp_path / "bad.npz", SHIPPED / "en.npz"
    if damage in ("cut", "text"):
        path.write_bytes(shipped.read_bytes()[:50_000] if damage == "cut" else b"S -> NP VP\n")
    elif damage == "foreign":
        np.savez(path, weights=np.zeros(3))
    elif damage != "missing":
        arrays = dict(np.load(shipped))
        arrays["version" if damage == "version" else "chains"] += 1000
        np.savez(path, **arrays)
    with pytest.raises(InputError, match="bad.npz"):
        load_grammar(path)
