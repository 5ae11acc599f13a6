import random
from collections import Counter
from itertools import product

import kenlm
import numpy as np
import pytest
import sacrebleu

from pipeline import InputError
from pipeline.arrays import Rows
from pipeline.combine.files import Files, combine
from pipeline.combine.rerank import SHARPNESS, Lines, Reranker
from pipeline.lm.estimate import train_lm
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.smt.word_pairs import WordPairs, save_word_pairs
from pipeline.text.lines import write_lines
from pipeline.text.pieces import Text, load_text, save_text


def text(*lines):
    return Text([line.split() for line in lines], [1] * len(lines), lines)


@pytest.fixture
def reranker(tmp_path):
    """`a` is あ twice in three times, and `b` is always い."""
    source, target = [["a", "b"], ["a"], ["a"]], [["い", "あ"], ["あ"], ["う"]]
    save_word_pairs(tmp_path, source, target, Rows(np.array([(0, 1), (1, 0), (0, 0), (0, 0)]), np.array([0, 2, 3, 4])))
    train_lm(*encode_for_lm(target), tmp_path / "lm.bin", 3)
    return Reranker({"lm": tmp_path}, tmp_path)


def test_links_are_the_likeliest_pairs_and_copies(reranker, tmp_path):
    assert WordPairs(tmp_path).links(["b", "new", "a", "x"], ["う", "あ", "new", "い"]) == [
        (0, 3),
        (1, 2),
        (2, 0),
        (2, 1),
    ]


def test_features(reranker, tmp_path):
    lines = Lines(reranker, text("a b"), {"one": text("あ え"), "two": text("あ え う あ")}, whole=[True])
    found = lines.candidates(lines.start_weights, 9)
    named = next(
        dict(zip(lines.start_weights, found.features[row], strict=True))
        for row in (0, 1)
        if len(found.tokens(row)) == 2
    )
    lm = kenlm.Model(str(tmp_path / "lm.bin")).score("あ え")
    expected = {
        "words": 2,
        "lm": lm,
        "lm_per_token": lm / 2,
        "length_gap": 1,
        "agreed_1": 2,
        "agreed_2": 1,
        "expected_1": 2,
        "expected_2": 1,
        "from:one": 1,
    }
    expected |= {"source_covered": np.log(2 / 3 + 0.02) + np.log(0.02), "target_supported": np.log(1 + 1 / 0.02) / 4}
    expected |= {"words_of:one": 2, "words_of:two": 2, "phrases_of:one": 1 / 3, "phrases_of:two": 1 / 3}
    assert named == pytest.approx(dict.fromkeys(named, 0) | expected, abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_votes_are_the_expected_clipped_matches(reranker, seed, tmp_path):
    chance = random.Random(seed)

    def drawn():
        return chance.choices("あい", k=chance.randint(0, 8))

    def ngrams(tokens, order):
        return Counter(zip(*(tokens[at:] for at in range(order)), strict=False))

    lists = {
        name: [(-rank * 2.5, drawn()) for rank in range(size)] for name, size in zip("abc", (1, 4, 9), strict=True)
    }
    outputs = {}
    for name, own in lists.items():
        save_text(tmp_path, Text([own[0][1]], [1], rivals=[own[1:]]), name)
        outputs[name] = load_text(tmp_path, name)
    lines = Lines(reranker, text("a"), outputs)
    found = lines.candidates(lines.start_weights, 100)
    for row, order in product(range(len(found.scores)), range(1, 5)):
        expected = 0
        for own in lists.values():
            matches = [(ngrams(found.tokens(row), order) & ngrams(tokens, order)).total() for _, tokens in own]
            expected += np.average(matches, weights=[np.exp(SHARPNESS * odds) for odds, _ in own]) / 3
        assert found.features[row, list(lines.start_weights).index(f"expected_{order}")] == pytest.approx(
            expected, 1e-5
        )


@pytest.mark.parametrize("seed", range(3))
def test_splices_keep_protected_tokens_and_brackets(reranker, seed):
    chance, outputs = random.Random(seed), {}
    for name in "abcd":
        drawn = [[*chance.choices("あいうえ", k=chance.randint(0, 9)), "f()", "13", "(", ")"] for _ in range(30)]
        outputs[name] = text(*(" ".join(chance.sample(words, len(words))) for words in drawn))
    lines = Lines(reranker, text(*["a b f() 13"] * 30), outputs)
    weights = {name: chance.uniform(-1, 1) for name in lines.start_weights}
    found = lines.candidates(weights, 1000)
    assert (
        found.features @ list(weights.values()) == pytest.approx(found.scores, abs=1e-3)
        and len(found.scores) > 2 * 4 * 30
    )
    for row in range(len(found.scores)):
        counts = Counter(found.tokens(row))
        assert counts["f()"] == counts["13"] == 1 and counts["("] == counts[")"]


def test_files_that_err_in_different_places_combine_into_a_better_one(tmp_path):
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdefgh", k=5)) for _ in range(300)]
    for split in "dev", "test":
        references = [chance.sample(words, 14) for _ in range(60)]
        write_lines(tmp_path / split, map(" ".join, references))
        for name in "abc":
            own = ([word if chance.random() > 0.15 else chance.choice(words) for word in line] for line in references)
            write_lines(tmp_path / f"{split}.{name}", map(" ".join, own))
    dev, test = ([tmp_path / f"{split}.{name}" for name in "abc"] for split in ("dev", "test"))

    def bleu(lines):
        return sacrebleu.corpus_bleu(lines, [list(map(" ".join, references))]).score

    best = max(bleu(path.read_text().splitlines()) for path in test)
    tuned, gain = combine(Files(test), Files(dev, None, tmp_path / "dev"), None, "en")
    assert min(bleu(tuned), bleu(combine(Files(test), None, None, "en")[0])) > best + 15 and gain > 15
    write_lines(test[0], ["one"])
    with pytest.raises(InputError, match="test.a 1, .*test.b 60"):
        combine(Files(test), None, None, "en")


def test_combine_with_a_model_is_the_runs_own_selection(trained):
    systems = list(trained.results()["chosen"])
    tuning = [part for name in systems for part in ("--dev", trained.entry(f"Translate {name} dev") / "text.raw")]
    tuning += ["--dev-reference", "dev.ja", "--dev-source", "dev.en", "--source", "test.en", "--model", "work"]
    finished = trained.command("hybridmt", "combine", *(f"work/output/{name}.ja" for name in systems), *tuning)
    lines, expected = finished.stdout.decode().splitlines(), trained.lines("work/output/selection.ja")
    assert sum(map(str.__eq__, lines, expected, strict=True)) >= 8 and "cross-validation" in finished.stderr
