import pytest

from pipeline.evaluate.ribes import corpus_ribes, sentence_ribes

# Hypothesis, reference, and the value that NTT's RIBES.py prints for them.
OFFICIAL = [
    ("a b c d", "a b c d", 1.0),
    ("d c b a", "a b c d", 0.0),
    ("a c b d", "a b c d", 0.833333),
    ("a b", "a b c d", 0.904837),
    ("a b x y", "a b", 0.840896),
    ("a", "a", 1.0),
    ("a x", "a", 0.840896),
    ("a", "a b", 0.0),
    ("x y", "a b", 0.0),
    ("", "a", 0.0),
    ("a a", "a a", 1.0),
    ("a a a", "a a a", 0.903602),
    ("a a a a", "a a a a", 0.840896),
    ("a a a", "a a", 0.0),
    ("a b a c", "a c a b", 0.333333),
    ("b a c", "b a x a c", 0.935507),
    ("c b a c", "b a x a c", 0.907628),
    ("a b a b a", "b a b a b", 0.630494),
    (
        "he read the book because he was interested in world history",
        "he was interested in world history because he read the book",
        0.309091,
    ),
]


@pytest.mark.parametrize(("hypothesis", "reference", "expected"), OFFICIAL)
def test_equals_the_official_scorer(hypothesis, reference, expected):
    assert sentence_ribes(hypothesis.split(), reference.split()) == pytest.approx(expected, abs=1e-6)


def test_a_long_line_of_one_word():
    # Only the first and the last word have a context that occurs once: the whole line.
    assert sentence_ribes(["a"] * 3000, ["a"] * 3000) == pytest.approx((2 / 3000) ** 0.25)


def test_the_mean_leaves_out_empty_references_only():
    assert corpus_ribes([["a", "b"], [], ["a"]], [["a", "b"], ["a"], []]) == (1 + 0) / 2
    assert corpus_ribes([["a"]], [[]]) == 0
