import random

import numpy as np
import pytest
from sacrebleu.metrics import BLEU
from sacrebleu.significance import PairedTest

from pipeline.evaluate.compare import further_scores
from pipeline.evaluate.metrics import score
from pipeline.evaluate.significance import Bootstrap, Lines, bleu_of
from pipeline.evaluate.wat import wat_tokens

SCORING = "en", True, False


def noisy(seed, size, *rates):
    chance = random.Random(seed)
    references = [chance.choices("abcdefghijkl", k=chance.randint(4, 12)) for _ in range(size)]
    outputs = [[[word if chance.random() > rate else "x" for word in line] for line in references] for rate in rates]
    return [list(map(" ".join, lines)) for lines in outputs], list(map(" ".join, references))


@pytest.mark.parametrize("size", [2, 50])
def test_scores_from_lines_are_the_corpus_scores(size):
    outputs, references = noisy(size, size, 0.1, 0.6, 1)
    found = Lines.of(outputs, references, SCORING).scores(np.ones((1, size)))
    for metric in "bleu", "ribes":
        assert found[metric][0] == pytest.approx([score(own, references, *SCORING)[metric] for own in outputs])


def test_the_bootstrap_agrees_with_sacrebleus_and_rarely_cries_wolf():
    outputs, references = noisy(1, 200, 0.2, 0.3)
    bootstrap = Bootstrap(Lines.of(outputs, references, SCORING))
    theirs = PairedTest(list(zip("ab", outputs, strict=True)), {"BLEU": BLEU()}, [references], "bs")()[1]["BLEU"]
    assert np.diff(bootstrap.interval("bleu", 1))[0] / 2 == pytest.approx(theirs[1].ci, rel=0.15)
    assert bootstrap.p_value("bleu", 0, 1) < 0.01 > theirs[1].p_value and bootstrap.p_value("ribes", 0, 0) == 1
    alike = [Bootstrap(Lines.of(*noisy(seed, 60, 0.2, 0.2), SCORING)).p_value("bleu", 0, 1) for seed in range(60)]
    assert sum(p < 0.05 for p in alike) <= 7 and 0.35 < np.mean(alike) < 0.65


def test_the_oracle_is_the_best_of_all_choices():
    lines = Lines.of(*noisy(3, 8, 0.2, 0.2), SCORING)
    choices = [[number >> line & 1 for line in range(8)] for number in range(256)]
    scores = [bleu_of(lines.counts[chosen, np.arange(8)].sum(axis=0)) for chosen in (lines.oracle(), *choices)]
    assert scores[0] == pytest.approx(max(scores))


def test_nist_and_ter():
    # Each word of the reference carries log2(4) bits, and each longer n-gram none.
    assert further_scores(["a b c x"], ["a b c d"], *SCORING) == pytest.approx({"nist": 3 * 2 / 4, "ter": 25})
    assert further_scores([""], ["a"], *SCORING) == {"nist": 0, "ter": 100}


@pytest.mark.parametrize(
    ("line", "language", "tokens"),
    [
        ("ﾓｰﾀ 13 は 3.5 mmです。［２００５．１］", "ja", "モータ １３ は ３．５ ｍｍ です 。"),
        ("The motor １３ doesn't stop.", "en", "The motor 13 doesn 't stop ."),
    ],
)
def test_wat_tokens(line, language, tokens):
    assert wat_tokens(line, language) == tokens.split()
