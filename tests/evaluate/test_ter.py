import random

import pytest
from sacrebleu.metrics import TER

from pipeline.evaluate.ter import ter


def test_the_papers_example():
    output = "THIS WEEK THE SAUDIS denied information published in the new york times"
    reference = "SAUDI ARABIA denied THIS WEEK information published in the AMERICAN new york times"
    assert ter([output.split()], [reference.split()]) == pytest.approx(100 * 4 / 13)


@pytest.mark.parametrize(
    ("sizes", "words", "cases"),
    [((8, 8), "abcA", 150), ((25, 25), "abcdefgh", 25), ((80, 60), "abcdefghijklmnopqrstuvw", 3), ((3, 200), "abc", 9)],
)
def test_it_equals_sacrebleus(sizes, words, cases):
    chance = random.Random(0)
    for _ in range(cases):
        own, wanted = (chance.choices(words, k=chance.randint(0, size)) for size in sizes)
        assert ter([own], [wanted]) == pytest.approx(TER().corpus_score([" ".join(own)], [[" ".join(wanted)]]).score)
