import random

import numpy as np
import pytest

from pipeline.arrays import Rows, encode, gather, offsets_of
from pipeline.errors import InputError
from pipeline.smt.align import additions
from pipeline.smt.align.aligner import MAX_TOKENS, align
from pipeline.smt.align.sides import encode_sides
from pipeline.smt.align.training import train

pytestmark = pytest.mark.filterwarnings("error")

WORDS = [consonant + vowel + end for consonant in "bdgklmnprs" for vowel in "aeiou" for end in "xyz"]
SPLIT_WORDS = WORDS[10:20]  # two words in the target


def made_up_corpus(size):
    """Target chunks come in reverse order. `the` has no translation, and words repeat within a sentence."""
    rng = random.Random(0)
    weights = [1 / (rank + 3) for rank in range(len(WORDS))]
    corpus = []
    for _ in range(size):
        source, chunks = [], []
        for _ in range(rng.randint(1, 4)):
            source += ["the"] * (rng.random() < 0.5)
            chunks.append([])
            for word in rng.choices(WORDS, weights, k=rng.randint(2, 4)):
                chunks[-1] += [(len(source), word + ending) for ending in ["ka", "ru"][: 1 + (word in SPLIT_WORDS)]]
                source.append(word)
        target = [entry for chunk in reversed(chunks) for entry in chunk]
        links = {(origin, position) for position, (origin, _) in enumerate(target)}
        corpus.append((source, [word for _, word in target], links))
    return [list(column) for column in zip(*corpus, strict=True)]


def aligned(source, target):
    links = align(source, target)
    assert links.values.dtype == np.int16 and links.values.shape[1] == 2 and links.size() == len(source)
    rows = [list(map(tuple, links.row(index).tolist())) for index in range(links.size())]
    for row, source_tokens, target_tokens in zip(rows, source, target, strict=True):
        assert row == sorted(set(row))
        assert all(0 <= one < len(source_tokens) and 0 <= other < len(target_tokens) for one, other in row)
    return rows


@pytest.mark.parametrize("swapped", [False, True])
def test_known_links_are_found(swapped):
    source, target, truth = made_up_corpus(1000)
    rows = [[link[::-1] for link in row] for row in aligned(target, source)] if swapped else aligned(source, target)
    right = sum(len(links.intersection(row)) for links, row in zip(truth, rows, strict=True))
    assert right > 0.97 * sum(map(len, rows))
    assert right > 0.97 * sum(map(len, truth))


def test_additions_are_aligned_and_other_pairs_keep_their_links(monkeypatch):
    monkeypatch.setattr(additions, "_FOR_JUMPS", 50)
    source, target, truth = made_up_corpus(1500)
    is_new = np.arange(1500) % 50 == 7
    halves = [sorted(own)[pair % 2 :: 2] for pair, own in enumerate(truth)][::-1]  # no aligner would give these
    known = Rows(np.array(sum(halves, []), np.int16), offsets_of(list(map(len, halves))))
    places = np.where(is_new, -1, np.arange(1500)[::-1])
    links = additions.align_additions(source, target, known, places)
    for own, old in zip(gather(links, np.flatnonzero(~is_new)), gather(known, places[~is_new]), strict=True):
        assert np.array_equal(own, old)
    found = {(pair, *link) for pair in np.flatnonzero(is_new) for link in links.row(pair).tolist()}
    wanted = {(pair, *link) for pair in np.flatnonzero(is_new) for link in truth[pair]}
    assert len(found & wanted) > 0.9 * max(len(found), len(wanted))


def test_an_addition_learns_its_rare_words_from_the_old_pairs_that_have_them(monkeypatch):
    monkeypatch.setattr(additions, "_FOR_JUMPS", 10)
    source, target, _ = made_up_corpus(1000)
    rare = ["one", "two", "three"], ["ni", "ichi", "san"]
    for number, (word, translation) in enumerate([("one", "ichi"), ("two", "ni"), ("three", "san")] * 2):
        source[10 * number + 1], target[10 * number + 1] = [word], [translation]
    places = np.append(np.arange(1000), -1)
    links = additions.align_additions([*source, rare[0]], [*target, rare[1]], align(source, target), places)
    assert links.row(1000).tolist() == [[0, 1], [1, 0], [2, 2]]


@pytest.mark.parametrize("places", [[-1, -1, -1], [0, 1, 2], [0, -1, 2], [-1, 1, -1]])
def test_additions_may_be_all_pairs_or_none_or_an_empty_one(places):
    source, target = [["f()", "x"], [], ["g()"]], [["y", "f()"], ["z"], ["g()"]]
    links = additions.align_additions(source, target, align(source, target), np.array(places))
    assert [0, 1] in links.row(0).tolist() and not len(links.row(1)) and links.row(2).tolist() == [[0, 0]]


def test_the_thread_count_changes_nothing(monkeypatch):
    source, target, _ = made_up_corpus(1500)
    random.Random(1).shuffle(target)  # leaves many links on the edge
    results = []
    for threads in ("1", "3"):
        monkeypatch.setenv("HYBRIDMT_THREADS", threads)
        model = train(*encode_sides(encode(source), encode(target)))
        results.append((aligned(source, target), [array.tobytes() for part in model for array in part]))
    assert results[0] == results[1]


def test_case_is_ignored():
    source, target, _ = made_up_corpus(100)
    shouted = [[word.upper() for word in tokens] if index % 2 else tokens for index, tokens in enumerate(source)]
    assert aligned(shouted, target) == aligned(source, target)


def test_words_spelt_alike_attract_each_other():
    assert {(0, 2), (2, 0)} <= set(aligned([["Kyoto", "or", "Nara"]], [["nara", "か", "kyoto"]])[0])


def test_protected_twins_are_linked_against_the_statistics():
    source = [["os.path"]] * 300 + [["module"]] * 300 + [["os.path", "module"]]
    target = [["パス"]] * 300 + [["os.path"]] * 300 + [["パス", "os.path"]]
    assert (0, 1) in aligned(source, target)[-1]


def test_repeated_twins_are_paired_by_their_neighbours():
    source, target, _ = made_up_corpus(500)
    source.append(["bax", "%s", "bay", "baz", "%s", "bex"])
    target.append(["bazka", "%s", "bexka", "baxka", "%s", "bayka"])
    assert aligned(source, target)[-1] == [(0, 3), (1, 4), (2, 5), (3, 0), (4, 1), (5, 2)]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ([], [], []),
        ([[]], [[]], [[]]),
        ([["a"], []], [[], ["b"]], [[], []]),
        ([["13"]], [["13"]], [[(0, 0)]]),
        ([[], ["f(x)"], ["a"]], [["b"], ["f(x)"], []], [[], [(0, 0)], []]),
        ([[]] * 300 + [["13"]], [[]] * 300 + [["13"]], [[]] * 300 + [[(0, 0)]]),
        ([["1"] * (MAX_TOKENS + 1), ["2"]], [["1"], ["2"]], [[], [(0, 0)]]),
    ],
)
def test_empty_and_tiny_corpora(source, target, expected):
    assert aligned(source, target) == expected


def test_a_long_sentence_does_not_underflow():
    rng = random.Random(0)
    source = [rng.choices(WORDS, k=length) for length in [8] * 500 + [400]]
    rows = aligned(source, [[word + "ka" for word in tokens] for tokens in source])
    assert rows[-1] == [(position, position) for position in range(400)]


def test_unequal_sides_are_refused():
    with pytest.raises(InputError, match="2 source sentences with 1 target"):
        align([["a"], ["b"]], [["c"]])
