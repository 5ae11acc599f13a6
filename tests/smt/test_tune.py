import random

import numpy as np
import pytest
from sacrebleu.metrics import BLEU

from pipeline.arrays import Rows, encode, offsets_of
from pipeline.evaluate.bleu_counts import bleu_counts, log_bleu
from pipeline.smt.candidates import Candidates
from pipeline.smt.expected_bleu import Pool, expected_objective
from pipeline.smt.tune import shaken, tune


def test_counts_are_sacrebleus():
    chance = random.Random(1)
    lines = [chance.choices("abc", k=chance.randrange(12)) for _ in range(400)]
    text, _ = encode(lines)
    counts = bleu_counts(Rows(text.values, text.offsets[200:]), text, np.arange(200))
    truth = BLEU(tokenize="none").corpus_score(list(map(" ".join, lines[200:])), [list(map(" ".join, lines[:200]))])
    assert counts.sum(axis=0).tolist() == [*truth.counts, *truth.totals, truth.ref_len]
    assert 100 * np.exp(log_bleu(counts.sum(axis=0))) == pytest.approx(truth.score, abs=0.05)


@pytest.mark.parametrize(("reference_length", "ribes_share"), [(8, 0), (10, 0), (13, 0), (13, 0.5), (10, 1)])
def test_the_gradient_is_that_of_the_value(reference_length, ribes_share):
    def expected_log_bleu(pool, weights):
        return expected_objective(pool, weights, ribes_share)

    chance = np.random.default_rng(reference_length)
    lengths = chance.integers(8, 13, (90, 1)) - np.arange(4)
    counts = np.hstack([chance.integers(1, 5, (90, 4)), lengths, np.full((90, 1), reference_length)]).astype("f4")
    counts = np.hstack([counts, chance.random((90, 1 if ribes_share else 0), "f4")])
    pool, weights = (
        Pool(chance.normal(size=(90, 3)).astype("f4"), counts, np.arange(0, 91, 9)),
        chance.normal(size=3) / 2,
    )
    steps = [
        expected_log_bleu(pool, weights + h)[0] - expected_log_bleu(pool, weights - h)[0] for h in np.eye(3) * 1e-6
    ]
    assert expected_log_bleu(pool, weights)[1] == pytest.approx(np.array(steps) / 2e-6, abs=1e-6)


def test_tuning_finds_the_feature_that_marks_good_translations():
    """Each line is two pieces; a candidate's first feature is minus its errors, and its second is noise."""
    chance = random.Random(2)
    pieces = [[f"w{piece}-{position}" for position in range(8)] for piece in range(120)]
    lists = [[(["x"] * bad + piece[bad:], [-bad, chance.gauss(0, 3)]) for bad in range(5)] for piece in pieces]

    def decode(weights):
        vector = np.array(list(weights.values()))
        ranked = [item for items in lists for item in sorted(items, key=lambda item: -vector @ item[1])]
        words, vocabulary = encode([tokens for tokens, _ in ranked])
        values = np.array([values for _, values in ranked], "f4")
        return Candidates(words, values, values @ vector, offsets_of([5] * len(lists)), vocabulary)

    references = [pieces[index] + pieces[index + 1] for index in range(0, 120, 2)]
    history = tune(decode, {"good": 0.0, "noise": 1.0}, [2] * 60, references, str.split, rounds=3)
    assert len(history) == 4 and history[0].weights == {"good": 0.0, "noise": 1.0}
    assert history[0].bleu < 80 and history[-1].bleu == pytest.approx(100)


@pytest.mark.parametrize(("metric", "expected"), [("bleu", "e f g h a b c d"), ("ribes", "a b x d e x g h")])
def test_each_metric_gets_what_it_likes(metric, expected):
    """Whole phrases in the wrong order, or the right order with wrong words."""
    choices = [("e f g h a b c d", [1.0]), ("a b x d e x g h", [-1.0])]

    def best(weights):
        return sorted(choices, key=lambda choice: -weights["only"] * choice[1][0])

    def decode(weights):
        words, vocabulary = encode([text.split() for text, _ in best(weights)] * 20)
        values = np.array([values for _, values in best(weights)] * 20, "f4")
        return Candidates(words, values, values[:, 0] * weights["only"], offsets_of([2] * 20), vocabulary)

    for start in -0.1, 0.1:
        history = tune(decode, {"only": start}, [1] * 20, [list("abcdefgh")] * 20, str.split, 2, metric)
        assert best(max(history, key=lambda round: round.merit).weights)[0][0] == expected


def test_a_seed_moves_the_start():
    start = {"up": 2.0, "down": -1.0}
    assert shaken(start, 1) == start != shaken(start, 2) == shaken(start, 2) != shaken(start, 3)
    assert shaken(start, 2)["down"] < 0 < shaken(start, 2)["up"]
