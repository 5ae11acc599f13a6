import math
import random
from collections import Counter

import kenlm
import numpy as np
import pytest

from pipeline.arrays import Rows, load_arrays, offsets_of
from pipeline.lm.estimate import train_lm
from pipeline.lm.query import LanguageModel
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.smt.phrase import features
from pipeline.smt.phrase.count import MAX_UNLINKED
from pipeline.smt.phrase.decoder import Forced, PhraseDecoder
from pipeline.smt.phrase.train import train_table
from pipeline.smt.table import PhraseTable
from pipeline.text.lines import stored_lines
from pipeline.text.markers import marker

NAMES = list(features.SCORES)
START = features.start_weights([*features.COUNTED, *NAMES, "lm"])


def as_links(rows):
    values = np.array([link for row in rows for link in sorted(row)], np.int16).reshape(-1, 2)
    return Rows(values, offsets_of([len(row) for row in rows]))


def random_corpus(seed, size=60):
    chance = random.Random(seed)
    source = [chance.choices("abcd", k=chance.randint(1, 6)) for _ in range(size)]
    target = [chance.choices("あいうえお", k=chance.randint(1, 6)) for _ in range(size)]
    links = [
        {(i, min(max(i + chance.randint(-1, 1), 0), len(t) - 1)) for i in range(len(s)) if chance.random() < 0.8}
        for s, t in zip(source, target, strict=True)
    ]
    return source, target, links


def train(folder, source, target, links, longest=3, entries=2, **recipe):
    train_table(folder, source, target, as_links(links), longest, entries, **recipe)
    train_lm(*encode_for_lm(target), folder / "lm.bin", 3)


def open_decoder(folder, limit):
    return PhraseDecoder(folder, {path.stem: LanguageModel(path) for path in sorted(folder.glob("lm*.bin"))}, limit)


def key_of(ids):
    key, mask = 0, 2**64 - 1
    for word in ids:
        key = (key + word + 2**32) * 0x9E3779B97F4A7C15 & mask
        key = (key ^ key >> 32) * 0xD6E8FEB86659FD93 & mask
        key ^= key >> 29
    return key


def entries_of(folder, phrase):
    """(target tokens, stored scores, orientations) of a source phrase."""
    table, words = load_arrays(folder, PhraseTable), stored_lines(folder / "words.txt")
    keys = table.keys.tolist()
    if not set(phrase) <= set(words) or (key := key_of(map(words.index, phrase))) not in keys:
        return []
    rows = range(*table.entry_offsets[keys.index(key) : keys.index(key) + 2])
    targets = Rows(table.targets, table.target_offsets)
    return [([words[word] for word in targets.row(row)], table.scores[row], table.orientations[row]) for row in rows]


def consistent_pairs(source, target, links, longest):
    for start, stop in ((a, b) for a in range(len(source)) for b in range(a + 1, min(a + longest, len(source)) + 1)):
        for low, high in ((a, b) for a in range(len(target)) for b in range(a + 1, min(a + longest, len(target)) + 1)):
            inside = [(start <= i < stop, low <= j < high) for i, j in links]
            if (True, True) in inside and all(left == right for left, right in inside):
                unlinked = (
                    set(range(start, stop)) - {i for i, _ in links},
                    set(range(low, high)) - {j for _, j in links},
                )
                yield (tuple(source[start:stop]), tuple(target[low:high])), sum(map(len, unlinked))


@pytest.mark.parametrize("seed", range(3))
def test_the_table_holds_the_consistent_pairs_with_their_counts(tmp_path, seed):
    corpus = random_corpus(seed)
    train(tmp_path, *corpus, entries=200)
    found = [occurrence for triple in zip(*corpus, strict=True) for occurrence in consistent_pairs(*triple, 3)]
    counted = Counter(pair for pair, _ in found)
    pairs = [pair for pair, unlinked in found if counted[pair] > 1 or unlinked <= MAX_UNLINKED]
    assert len(pairs) < len(found)
    assert len(load_arrays(tmp_path, PhraseTable).scores) == len(set(pairs))
    for phrase in {phrase for phrase, _ in pairs}:
        entries = entries_of(tmp_path, phrase)
        counts = {tuple(words): round(1 / scores[NAMES.index("rarity")]) for words, scores, _ in entries}
        assert counts == {words: pairs.count((phrase, words)) for source, words in pairs if source == phrase}
        assert sum(math.exp(scores[2]) for _, scores, _ in entries) <= 1 + 1e-6
        for _, _, orientations in entries:
            assert np.exp(orientations).reshape(2, 3).sum(axis=1) == pytest.approx([1, 1], abs=1e-5)


def test_shards_and_spilling_change_no_byte(tmp_path, monkeypatch):
    tables = []
    for tokens, memory in (10_000, "1G"), (3, "1K"):
        monkeypatch.setenv("HYBRIDMT_MEMORY", memory)
        monkeypatch.setattr("pipeline.smt.phrase.train.TOKENS_PER_SHARD", tokens)
        (tmp_path / str(tokens)).mkdir()
        train(tmp_path / str(tokens), *random_corpus(1), joint_lm=True)
        tables.append({path.name: path.read_bytes() for path in (tmp_path / str(tokens)).iterdir()})
    assert tables[0] == tables[1]


def test_a_corpus_without_links_gives_a_table_that_copies(tmp_path):
    train(tmp_path, [["a"]], [["あ"]], [set()])
    assert open_decoder(tmp_path, 6).decode([["a"]], START, 5).best() == [["a"]]


def test_scores_of_a_small_corpus(tmp_path):
    source, target = [["a", "b"], ["a"], ["a"]], [["い", "あ"], ["あ"], ["う", "え"]]
    train(tmp_path, source, target, [{(0, 1), (1, 0)}, {(0, 0)}, {(0, 0)}], longest=1)
    (words, scores, orientations), _ = entries_of(tmp_path, ["a"])
    named = dict(zip(NAMES, np.exp(scores), strict=False))
    assert words == ["あ"]
    # Three pairs: a-あ twice, a-う and b-い once. Too few for the formula, so 1 is taken off a 2 and 0.5 off a 1.
    assert named["target_given_source"] == pytest.approx((2 - 1) / 3 + (1 + 0.5) / 3 * (1 / 3))
    assert named["source_given_target"] == pytest.approx((2 - 1) / 2 + 1 / 2 * (2 / 3))
    assert (named["lexical_target"], named["lexical_source"]) == pytest.approx((2 / 3, 1))
    # Of four occurrences one is a swap: a-あ after b-い.
    overall = (1 + 2 / 3) / (4 + 2)
    by_side = ((1 + 2 * overall) / (3 + 2) + (1 + 2 * overall) / (2 + 2)) / 2
    assert math.exp(orientations[features.SWAP]) == pytest.approx((1 + 2 * by_side) / (2 + 2))


def all_translations(folder, sentence, weights, limit):
    """The best score of each string, over every derivation that Moses' distortion limit allows."""
    lms = {path.stem: kenlm.Model(str(path)) for path in folder.glob("lm*.bin")}
    vector, best, by_blocks = np.array(list(weights.values())), {}, "rarity" in weights
    spans = [(a, b) for a in range(len(sentence)) for b in range(a + 1, len(sentence) + 1)]
    options = {(a, b): entries_of(folder, sentence[a:b]) for a, b in spans}

    def extend(left, last, forward, words, score):
        if not left:
            text = " ".join(words)
            best[text] = max(
                best.get(text, -math.inf), score + sum(weights[name] * lms[name].score(text) for name in lms)
            )
        for start, stop in spans:
            if not left >= set(range(start, stop)) or abs(start - last[1]) > limit:
                continue
            if start != min(left) and stop - min(left) > limit:
                continue
            between = set(range(last[1], start)) if start >= last[1] else set(range(stop, last[0]))
            turn = 2 if (between & left if by_blocks else between) else 0 if start >= last[1] else 1
            unknown = [(sentence[start:stop], None, [math.log(1 / 3) * by_blocks] * 6)] if stop == start + 1 else []
            for target, stored, orientations in options[start, stop] or unknown:
                own = weights["unknown"] if stored is None else vector[features.FIRST_SCORE : -len(lms)] @ stored
                own += weights["phrases"] + weights["words"] * len(target)
                own += weights["distortion"] * abs(start - last[1])
                own += vector[features.BACKWARD + turn] * orientations[turn]
                own += vector[features.FORWARD + turn] * forward[turn]
                extend(left - set(range(start, stop)), (start, stop), orientations[3:], words + target, score + own)

    extend(set(range(len(sentence))), (-1, 0), [0, 0, 0], [], 0.0)
    return best


@pytest.mark.parametrize(("seed", "limit"), [(0, 0), (1, 1), (2, 2), (3, 3), (4, 6), (5, 4), (6, 6), (7, 3)])
def test_search_finds_what_exhaustive_search_finds(tmp_path, seed, limit):
    chance = random.Random(seed)
    train(tmp_path, *random_corpus(seed), as_moses=seed > 5)
    if seed % 2:
        train_lm(*encode_for_lm(random_corpus(99)[1]), tmp_path / "lm2.bin", 4, prune=[0, 0, 1])
    decoder = open_decoder(tmp_path, limit)
    weights = {name: START.get(name, 1) / 2 + chance.uniform(-0.6, 0.6) for name in decoder.feature_names}
    sentences = [chance.choices("abcdz", [3, 3, 3, 3, 1], k=length) for length in (1, 2, 3, 4, 5)]
    found = decoder.decode(sentences, weights, beam=10_000, nbest=8)
    assert found.features @ np.array(list(weights.values())) == pytest.approx(found.scores, abs=1e-3)
    for index, sentence in enumerate(sentences):
        truth = all_translations(tmp_path, sentence, weights, limit)
        ours = {" ".join(found.tokens(row)): found.scores[row] for row in range(*found.offsets[index : index + 2])}
        assert list(ours.values()) == pytest.approx(sorted(truth.values(), reverse=True)[:8], abs=1e-3)
        assert ours == pytest.approx({text: truth[text] for text in ours}, abs=1e-3)


def test_the_joint_model_sees_the_source_word_of_the_phrase_before(tmp_path):
    """`a` and `b` are both あ, and only they tell what the `x` after them is."""
    source, target = [["a", "x"], ["b", "x"]] * 5, [["あ", "い"], ["あ", "う"]] * 5
    train(tmp_path, source, target, [{(0, 0), (1, 1)}] * 10, longest=1, joint_lm=True)
    decoder = open_decoder(tmp_path, 0)
    found = decoder.decode([*source[:2], ["new()", "a"]], features.start_weights(decoder.feature_names), 10, nbest=9)
    assert found.best() == [*target[:2], ["new()", "あ"]] and np.diff(found.offsets).tolist() == [2, 2, 1]
    joint = kenlm.Model(str(tmp_path / "joint.bin"))  # units are numbered as they first occur
    assert found.features[:4, -1] == pytest.approx([joint.score(units) for units in ("0 1", "0 3", "2 3", "2 1")])


@pytest.fixture
def decoder(tmp_path):
    """Knows `open X` and `X of Y` for rare names, and has seen a protected token get lost, and one invented."""
    source = [["open", f"f{n}()"] for n in range(4)] + [["a_b", "of", "c_d"], ["see", "lost()"], ["close"]]
    target = [[f"f{n}()", "を", "開く"] for n in range(4)] + [["c_d", "の", "a_b"], ["見る"], ["made_up", "閉じる"]]
    links = [{(0, 2), (1, 0)}] * 4 + [{(0, 2), (1, 1), (2, 0)}, {(0, 0)}, {(0, 1)}]
    train(tmp_path, source, target, links, entries=20)
    return open_decoder(tmp_path, 0)


def test_phrases_carry_new_identifiers(decoder):
    best = decoder.decode([["open", "new()"], ["x.y", "of", "<code>"], []], START, 50).best()
    assert best == [["new()", "を", "開く"], ["<code>", "の", "x.y"], []]


def test_no_derivation_loses_or_invents_a_protected_token(decoder):
    found = decoder.decode([["see", "lost()", "close", "13"]], START, 50, nbest=50)
    for row in range(len(found.scores)):
        assert [token for token in found.tokens(row) if token.isascii()] == ["lost()", "13"]


def test_a_new_number_must_translate_a_word(tmp_path):
    source, target = [["two", "files"], ["motor"], ["motor", "7"]], [["2", "つ", "書類"], ["モータ", "13"], ["7"]]
    train(tmp_path, source, target, [{(0, 0), (0, 1), (1, 2)}, {(0, 0)}, {(0, 0)}])
    translations = [[words for words, _, _ in entries_of(tmp_path, [word])] for word in ("two", "motor")]
    assert translations == [[["2", "つ"]], [["モータ"]]]


def test_forced_spans_and_markers(decoder):
    forced = [[Forced(1, 2, ["新", "関数"])], [Forced(0, 70, ["長い"] * 9)], []]
    sentences = [["open", "new()"], ["open"] * 70 + ["see"], [marker("ga"), "see"]]
    first, second, third = decoder.decode(sentences, START, 50, forced=forced).best()
    assert first[-2:] == ["新", "関数"] and "new()" not in first
    assert (second, third) == (["長い"] * 9 + ["見る"], ["見る"])
    with pytest.raises(ValueError, match="overlaps"):
        decoder.decode([["open", "see"]], START, 50, forced=[[Forced(0, 2, ["あ"]), Forced(1, 2, ["い"])]])


@pytest.mark.parametrize(("beam", "limit"), [(1, 6), (3, 50), (40, 6)])
def test_threads_and_batches_change_nothing(tmp_path, monkeypatch, beam, limit):
    train(tmp_path, *random_corpus(1))
    decoder = open_decoder(tmp_path, limit)
    chance = random.Random(1)
    sentences = [chance.choices("abcdz", k=chance.randint(0, 120)) for _ in range(40)]
    monkeypatch.setenv("HYBRIDMT_THREADS", "3")
    together = decoder.decode(sentences, START, beam).best()
    monkeypatch.setenv("HYBRIDMT_THREADS", "1")
    assert together == [decoder.decode([sentence], START, beam).best()[0] for sentence in sentences]
    assert [words.count("z") for words in together] == [sentence.count("z") for sentence in sentences]
