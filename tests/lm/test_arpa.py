import random

import kenlm
import pytest

from pipeline.arrays import Rows, offsets_of
from pipeline.errors import InputError
from pipeline.lm.arpa import read_arpa
from pipeline.lm.estimate import train_lm
from pipeline.lm.query import LanguageModel
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.lm.write import write_probing

# As SRILM prunes: "a b c" is there without its end "b c", and there is no <unk>.
PRUNED = """
\\data\\
ngram 1=5
ngram 2=2
ngram 3=1

\\1-grams:
-1\t</s>
-99\t<s>\t-0.5
-0.6\ta\t-0.25
-0.7\tb\t-0.125
-0.8\tc

\\2-grams:
-0.3\t<s> a
-0.4\ta b\t-0.0625

\\3-grams:
-0.1\ta b c

\\end\\
"""


def converted_scores(folder, sentences):
    write_probing(folder / "converted.bin", read_arpa(folder / "lm.arpa"))
    lm = LanguageModel(folder / "converted.bin")
    ids = lm.word_ids(word for sentence in sentences for word in sentence)
    return lm.score_rows(Rows(ids, offsets_of(list(map(len, sentences)))))


def test_a_converted_model_scores_as_kenlm_scores_the_text(tmp_path):
    chance = random.Random(1)
    text = [chance.choices("あいうえおか", k=chance.randrange(9)) for _ in range(300)]
    train_lm(*encode_for_lm(text[:200]), tmp_path / "lm.bin", 5, arpa=tmp_path / "lm.arpa")
    truth = kenlm.Model(str(tmp_path / "lm.arpa"))
    assert converted_scores(tmp_path, text) == pytest.approx([truth.score(" ".join(line)) for line in text], abs=1e-4)


def test_a_pruned_model(tmp_path):
    (tmp_path / "lm.arpa").write_text(PRUNED)
    expected = [-0.3 - 0.4 - 0.1 - 1, (-0.5 - 0.7) + (-0.125 - 0.8) - 1, -0.5 - 100 - 1]
    assert converted_scores(tmp_path, [["a", "b", "c"], ["b", "c"], ["new"]]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("\\end\\", "", "whole ARPA"), ("-0.4\ta b\t-0.0625", "-0.4\ta", "lm.arpa:16"), ("a b c", "a b d", "'d' has no")],
)
def test_refusals(tmp_path, old, new, message):
    (tmp_path / "lm.arpa").write_text(PRUNED.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_arpa(tmp_path / "lm.arpa")
