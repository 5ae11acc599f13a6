import random
import struct
from collections import Counter

import kenlm
import numpy as np
import pytest

from pipeline.arrays import Rows, offsets_of
from pipeline.errors import InputError
from pipeline.lm.estimate import train_lm
from pipeline.lm.kneser_ney import FIXED_DISCOUNTS, discounts
from pipeline.lm.probing import MAGIC, PARAMETERS
from pipeline.lm.query import LanguageModel
from pipeline.lm.vocabulary import encode_for_lm, lm_word

WORDS = [first + second for first in "あいうえおかきくけこ" for second in ["", "ん", "ながいながいことば"]]


def random_text(seed, lines):
    chance = random.Random(seed)
    weights = [1 / rank**1.5 for rank in range(1, len(WORDS) + 1)]
    return [chance.choices(WORDS, weights, k=chance.randrange(12)) for _ in range(lines)]


def our_scores(path, sentences):
    lm = LanguageModel(path)
    ids = lm.word_ids(token for sentence in sentences for token in sentence)
    return lm.score_rows(Rows(ids, offsets_of([len(sentence) for sentence in sentences])))


@pytest.mark.parametrize(("order", "lines"), [(2, 300), (3, 1), (4, 20), (6, 600)])
def test_our_queries_and_our_binary_agree_with_kenlm_reading_the_arpa(tmp_path, order, lines):
    train_lm(*encode_for_lm(random_text(order, lines)), tmp_path / "lm.bin", order, arpa=tmp_path / "lm.arpa")
    sentences = random_text(99, 200) + random_text(order, 20) + [["未知", "あ", "未知"]]
    truth = [kenlm.Model(str(tmp_path / "lm.arpa")).score(" ".join(sentence)) for sentence in sentences[-40:]]
    binary = kenlm.Model(str(tmp_path / "lm.bin"))
    from_binary = [binary.score(" ".join(sentence)) for sentence in sentences]
    assert from_binary[-40:] == pytest.approx(truth, abs=1e-4)
    assert our_scores(tmp_path / "lm.bin", sentences) == pytest.approx(from_binary, abs=1e-4)


def textbook_probability(text, order, context, word):
    """Chen and Goodman's equations, by dictionaries."""
    raw = Counter()
    for sentence in text:
        padded = ("<s>", *sentence, "</s>")
        raw.update(padded[i : i + n] for n in range(1, order + 1) for i in range(len(padded) - n + 1))
    before = Counter(ngram[1:] for ngram in raw)
    adjusted = {g: raw[g] if len(g) == order or g[0] == "<s>" else before[g] for g in raw if g != ("<s>",)}
    probability = 1 / (sum(len(g) == 1 for g in adjusted) + 1)
    for start in range(len(context), -1, -1):
        history = context[start:]
        level = {g: count for g, count in adjusted.items() if len(g) == len(history) + 1}
        n = Counter(level.values())
        y = n[1] / (n[1] + 2 * n[2])
        taken = [0] + [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        following = {g[-1]: count for g, count in level.items() if g[:-1] == history}
        if following:
            count = following.get(word, 0)
            freed = sum(taken[min(other, 3)] for other in following.values())
            probability = (count - taken[min(count, 3)] + freed * probability) / sum(following.values())
    return probability


def test_estimates_follow_the_textbook(tmp_path):
    chance = random.Random(3)
    words = [chr(0x4E00 + index) for index in range(400)]
    text = [chance.choices(words, [1 / rank for rank in range(1, 401)], k=chance.randrange(1, 9)) for _ in range(500)]
    train_lm(*encode_for_lm(text), tmp_path / "lm.bin", 3)
    model = kenlm.Model(str(tmp_path / "lm.bin"))
    for sentence in [text[0], text[1], [words[0], words[7], "未知", words[1]]]:
        padded = ("<s>", *sentence, "</s>")
        truth = [textbook_probability(text, 3, padded[max(0, i - 2) : i], padded[i]) for i in range(1, len(padded))]
        assert [10**score for score, *_ in model.full_scores(" ".join(sentence))] == pytest.approx(truth, rel=1e-4)


@pytest.mark.parametrize("prune", [[0], [0, 1, 2]])
@pytest.mark.parametrize("text", [random_text(1, 300), [["あ", "い"]] * 50, [["あ"]]])
def test_probabilities_sum_to_one(tmp_path, text, prune):
    train_lm(*encode_for_lm(text), tmp_path / "lm.bin", 6, prune)
    model = kenlm.Model(str(tmp_path / "lm.bin"))
    vocabulary = {word for sentence in text for word in sentence} | {"未知", "</s>"}
    for context in ["", "あ", "あ い", "い い あ あ あ"]:
        last = [list(model.full_scores(f"{context} {word}", eos=False))[-1][0] for word in vocabulary]
        assert sum(10**score for score in last) == pytest.approx(1, abs=1e-4)


def test_pruning_keeps_the_ngrams_that_are_common_enough(tmp_path):
    text = [("<s>", *sentence, "</s>") for sentence in random_text(2, 200)]
    counts = [Counter(line[i : i + n] for line in text for i in range(len(line) - n + 1)) for n in (2, 3, 4)]
    expected = [sum(count > most for count in level.values()) for level, most in zip(counts, (0, 2, 2), strict=True)]
    assert train_lm(*encode_for_lm(random_text(2, 200)), tmp_path / "lm.bin", 4, [0, 0, 2])[1:] == expected


def test_shards_change_no_score_and_spilling_and_threads_no_byte(tmp_path, monkeypatch):
    def trained(name):
        train_lm(*encode_for_lm(random_text(1, 300)), tmp_path / name, 5)
        return our_scores(tmp_path / name, random_text(2, 100)).tolist()

    whole = trained("whole")
    monkeypatch.setattr("pipeline.lm.count.TOKENS_PER_SHARD", 50)
    assert trained("sharded") == whole
    monkeypatch.setenv("HYBRIDMT_MEMORY", "1K")
    monkeypatch.setenv("HYBRIDMT_THREADS", "3")
    trained("spilt")
    assert (tmp_path / "spilt").read_bytes() == (tmp_path / "sharded").read_bytes()


def test_discounts():
    y = 4 / (4 + 2 * 2)
    expected = [0, 1 - 2 * y * 2 / 4, 2 - 3 * y * 1 / 2, 3 - 4 * y * 1 / 1]
    assert discounts(np.array([0, 4, 2, 1, 1])) == pytest.approx(expected)
    assert discounts(np.array([0, 0, 0, 0, 2])) is FIXED_DISCOUNTS


def test_marks_in_text_are_ordinary_code(tmp_path):
    train_lm(*encode_for_lm([["<s>", "あ", "</s>", "<unk>", "<UNK>"]] * 12), tmp_path / "lm.bin", 3)
    model = kenlm.Model(str(tmp_path / "lm.bin"))
    assert {lm_word(token, model) for token in ["<s>", "</s>", "<unk>", "new_name"]} == {"<code>"}
    first, second = our_scores(tmp_path / "lm.bin", [["<s>", "あ"], ["new_name", "あ"]])
    assert first == second == pytest.approx(model.score("<code> あ"))


def test_a_cut_file_is_refused(tmp_path):
    path = tmp_path / "lm.bin"
    train_lm(*encode_for_lm(random_text(1, 50)), path, 3)
    whole = path.read_bytes()
    for size in [10, len(whole) // 2, len(whole) - 4]:
        path.write_bytes(whole[:size])
        with pytest.raises(InputError, match="lm.bin"):
            LanguageModel(path)


def test_a_damaged_header_or_word_list_is_refused(tmp_path):
    train_lm(*encode_for_lm(random_text(1, 50)), tmp_path / "lm.bin", 3)
    whole, start = (tmp_path / "lm.bin").read_bytes(), len(MAGIC)
    changes = [(start, b"\0"), (start, b"\1"), (start, b"\xff"), (whole.rindex(b"</s>"), b"x")]
    changes += [(start + 4, struct.pack("<f", multiplier)) for multiplier in (np.nan, np.inf, -1, 0, 1e30)]
    changes += [(start + PARAMETERS.size + 8 * order + 7, b"\xff") for order in range(3)]
    for number, (at, new) in enumerate(changes):
        (path := tmp_path / f"{number}.bin").write_bytes(whole[:at] + new + whole[at + len(new) :])
        with pytest.raises(InputError, match="damaged"):
            LanguageModel(path)
