import numpy as np
import pytest
from nltk import Tree

from pipeline.commands.grammar import train_grammar_command
from pipeline.errors import InputError
from pipeline.syntax.accuracy import bracket_accuracy
from pipeline.syntax.derived import derive_trees
from pipeline.syntax.forest import to_tree
from pipeline.syntax.parser import load_grammar, parse
from pipeline.syntax.refinement import Refiner
from pipeline.syntax.retokenise import retokenise
from pipeline.syntax.technical_words import inflect
from pipeline.syntax.training import train_grammar
from pipeline.syntax.treebank import prepare_treebanks, read_treebank


def conllu(*words):
    rows = (word.split() for word in words)
    return "".join(f"{n}\t{w}\t_\t{u}\t{x}\t_\t{h}\t{r}\t_\t_\n" for n, (w, u, x, h, r) in enumerate(rows, 1))


def test_em_raises_the_likelihood(small_treebank):
    refiner = Refiner(prepare_treebanks([small_treebank], "en"), seed=1)
    refiner.split()
    likelihoods = [refiner.em_step() for _ in range(12)]
    assert (np.diff(likelihoods) > 0).all()
    assert likelihoods[-1] > likelihoods[0] + 100


def test_threads_do_not_change_the_grammar(small_treebank, monkeypatch):
    results = []
    for threads in "13":
        monkeypatch.setenv("HYBRIDMT_THREADS", threads)
        results.append(train_grammar([small_treebank], "en", cycles=1, technical=True)[1])
    assert all(map(np.array_equal, *results, strict=True))


@pytest.mark.parametrize(("cycles", "least_f1"), [(0, 70), (2, 90)])
def test_a_saved_grammar_recalls_its_treebank(small_treebank, tmp_path, cycles, least_f1):
    train_grammar_command([small_treebank], tmp_path / "small.npz", cycles=cycles)
    gold = prepare_treebanks([small_treebank], "en")
    forest = parse(load_grammar(tmp_path / "small.npz"), [tree.leaves() for tree in gold], 1)
    pairs = [(tree, to_tree(forest, index, 0, tree.leaves())) for index, tree in enumerate(gold)]
    assert bracket_accuracy(pairs).f1 > least_f1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(S (NN a))\n(S (NN b)\n", ":2: a bracket of this tree is never closed"),
        ("(S (NN a)))\n", r":1: '\)' closes nothing"),
        ("(ROOT (S (NN a)\n(ROOT (NN b))\n", ":2: a new tree starts here.*line 1"),
        ("(S (NP) (NN a))", r":1: '\(NP\)' is empty"),
        ("(S (NN a) b)", ":1: a word under 'S' has no tag"),
        ("plain text", ":1: 'plain' is outside"),
        ("(S " * 500, ":1: the tree is over"),
        ("\n", ": holds no trees"),
        ("1\ta\n", ":1: CoNLL-U has 10 columns"),
        (conllu("a X X 0 root", "b X X 3 dep", "c X X 2 dep"), ":1: the heads .* cycle"),
        (conllu("a X X 7 root"), ":1: a head lies outside"),
    ],
)
def test_bad_treebanks_are_refused(tmp_path, text, message):
    (tmp_path / "bad").write_text(text)
    with pytest.raises(InputError, match=f"bad{message}"):
        train_grammar([tmp_path / "bad"], "en")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("( (S (NP-SBJ-1 (-NONE- *))\n (VP=2 (VB go))))", "(S (VP (VB go)))"),
        (
            conllu(
                *("oil NOUN NN 3 nsubj", "can AUX MD 3 aux", "leak VERB VB 0 root"),
                *("from ADP IN 5 case", "it PRON PRP 3 obl", ". PUNCT . 3 punct"),
            ),
            "(S (NP (NN oil)) (VP (MD can) (VP (VB leak) (PP (IN from) (NP (PRP it))))) (. .))",
        ),
        (
            conllu("oil NOUN NN 0 root", "that PRON WDT 4 nsubj", "is AUX VBZ 4 cop", "hot ADJ JJ 1 acl:relcl"),
            "(NP (NP (NN oil)) (SBAR (WHNP (WDT that)) (S (VP (VBZ is) (ADJP (JJ hot))))))",
        ),
    ],
)
def test_treebanks_become_plain_brackets(tmp_path, text, expected):
    (tmp_path / "trees").write_text(text)
    assert list(read_treebank(tmp_path / "trees")) == [Tree.fromstring(f"(ROOT {expected})")]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("(VP (VBD did) (RB n't) (VP (VB go)))", "(VP (VBD didn) (RB 't) (VP (VB go)))"),
        ("(NP (ADJP (NN lock) (HYPH -) (JJ free)) (NN code))", "(NP (JJ lock-free) (NN code))"),
    ],
)
def test_trees_move_onto_pipeline_tokens(before, after):
    assert retokenise(Tree.fromstring(before), "en") == Tree.fromstring(after)


def test_derived_trees_include_imperatives():
    tree = Tree.fromstring("(ROOT (S (NP (PRP we)) (VP (VBD ate) (NP (PRP it)))))")
    assert ("VB", "PRP") in {tuple(tag for _, tag in new.pos()) for new in derive_trees([tree] * 40, seed=1)}
    assert tree.leaves() == ["we", "ate", "it"]
    assert [inflect(verb, "VBN") for verb in ("copy", "use", "fix", "add")] == ["copied", "used", "fixed", "added"]


def test_bracket_scores_ignore_punctuation_and_count_failures():
    gold = Tree.fromstring("(ROOT (S (NP (NN a) (, ,)) (VP (VB b) (NP (NN c)))))")
    guess = Tree.fromstring("(ROOT (S (NP (NN a)) (, ,) (VP (VB b) (JJ c))))")
    assert bracket_accuracy([(gold, guess), (gold, None)]) == pytest.approx((100, 300 / 8, 600 / 11, 200 / 6))
