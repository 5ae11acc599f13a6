import random

import numpy as np
import pytest

from pipeline.errors import InputError
from pipeline.lm import write_lsh
from pipeline.lm.estimate import train_lm
from pipeline.lm.query import LanguageModel
from pipeline.lm.vocabulary import encode_for_lm


def sentences(seed, count, words=300):
    chance, names = random.Random(seed), [chr(0x4E00 + number) for number in range(words)]
    shares = [1 / (rank + 1) for rank in range(words)]
    return [chance.choices(names, shares, k=chance.randint(0, 15)) for _ in range(count)]


def both(folder, text, order, prune=(0,)):
    for name, lossy in ("exact", False), ("lsh", True):
        train_lm(*encode_for_lm(text), folder / name, order, prune, lossy=lossy)
    return LanguageModel(folder / "exact"), LanguageModel(folder / "lsh")


@pytest.mark.parametrize(("order", "prune"), [(2, [0]), (3, [0]), (6, [0]), (6, [0, 0, 1])])
def test_scores_are_those_of_the_exact_model_but_for_rounding(tmp_path, order, prune):
    exact, lossy = both(tmp_path, sentences(1, 3000), order, prune)
    asked = sentences(1, 200) + sentences(2, 200, words=320)
    errors = np.abs(np.subtract(exact.score_sentences(asked), lossy.score_sentences(asked)))
    assert 0 < errors.mean() < 0.03 and errors.max() < 0.3


def test_it_takes_a_quarter_of_the_bytes(tmp_path):
    both(tmp_path, sentences(1, 5000), 6)
    assert 4 * (tmp_path / "lsh").stat().st_size < (tmp_path / "exact").stat().st_size


def test_a_false_positive_is_an_ngram_that_differs_in_its_first_word(tmp_path, monkeypatch):
    monkeypatch.setattr(write_lsh, "word_codes", lambda text, size: np.zeros(size, int))
    exact, lossy = both(tmp_path, [list("あいう"), list("えいお"), list("かい")], 3)

    def last_word(model, text):
        whole, start = (model.word_ids(words) for words in (text, text[:-1]))
        rows = encode_for_lm([text, text[:-1]])[0]._replace(values=np.concatenate([whole, start]))
        return np.subtract(*model.score_rows(rows, whole=False))

    assert last_word(exact, "かいう") < last_word(exact, "あいう") - 0.1
    assert last_word(lossy, "かいう") == pytest.approx(last_word(exact, "あいう"), abs=1e-4)


def test_a_cut_file_is_refused(tmp_path):
    both(tmp_path, sentences(1, 20), 3)
    whole = (tmp_path / "lsh").read_bytes()
    for size in 40, len(whole) // 2, len(whole) - 1:
        (tmp_path / f"cut{size}").write_bytes(whole[:size])
        with pytest.raises(InputError, match="cut short"):
            LanguageModel(tmp_path / f"cut{size}")
