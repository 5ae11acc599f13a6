import math
import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import kenlm
import numpy as np
import pytest

from pipeline.arrays import Rows, load_arrays, offsets_of
from pipeline.lm.estimate import train_lm
from pipeline.lm.query import LanguageModel
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.smt.chart import features
from pipeline.smt.chart.decoder import ChartDecoder
from pipeline.smt.chart.extract import Limits
from pipeline.smt.chart.spans import SEPARATOR, Spans, all_spans
from pipeline.smt.chart.train import train_grammar
from pipeline.smt.table import PhraseTable
from pipeline.text.lines import stored_lines

LABELS = ["X", "A", "B"]


def as_rows(rows, width):
    values = np.array([item for row in rows for item in row], np.int16).reshape(-1, width)
    return Rows(values, offsets_of([len(row) for row in rows]))


def random_side(chance, source, alphabet):
    target = [chance.choices(alphabet, k=max(len(words) + chance.randint(-1, 2), 1)) for words in source]
    links = []
    for words, translation in zip(source, target, strict=True):
        places = [min(max(at + chance.randint(-1, 1), 0), len(translation) - 1) for at in range(len(words))]
        places = places[::-1] if chance.random() < 0.3 else places
        links.append({link for link in enumerate(places) if chance.random() < 0.85})
    return target, links


def random_tree(chance, start, stop):
    if stop - start < 2:
        return {(start, stop): chance.choice("AB")} if stop else {}
    middle = chance.randrange(start + 1, stop)
    return random_tree(chance, start, middle) | random_tree(chance, middle, stop) | {(start, stop): chance.choice("AB")}


def labelled_spans(chance, sentences, of_trees, longest):
    """For each sentence, the label of each span; and the same for the product."""
    if not of_trees:
        sizes = map(len, sentences)
        listed = [{span: "X" for span in combinations(range(n + 1), 2) if span[1] - span[0] <= longest} for n in sizes]
        return listed, all_spans(len(sentences), longest)
    trees = [random_tree(chance, 0, len(words)) for words in sentences]
    return trees, Spans(as_rows([[(*span, LABELS.index(name)) for span, name in tree.items()] for tree in trees], 3), 1)


def train(folder, source, sides, spans, limits, limit=1000, **settings):
    targets = [(target, as_rows(list(map(sorted, links)), 2)) for target, links in sides]
    train_grammar(folder, source, targets, spans, LABELS, limits._replace(unlinked=(99, 99, 99)), limit, **settings)
    for name, (target, _) in zip(["lm", "second_lm"], sides, strict=False):
        train_lm(*encode_for_lm(target), folder / f"{name}.bin", 4 if name == "lm" else 3)


def open_decoder(folder, sequential=False):
    return ChartDecoder(folder, {path.stem: LanguageModel(path) for path in sorted(folder.glob("*lm.bin"))}, sequential)


def rules_of(folder):
    """{(source, target, ...): scores}. A gap is its label in brackets, and in a target its number."""
    table, words, rules = load_arrays(folder, PhraseTable), stored_lines(folder / "words.txt"), {}
    for key in range(len(table.keys)):
        symbols = Rows(table.sources, table.source_offsets).row(key).tolist()
        source = tuple(words[symbol] if symbol >= 0 else f"[{LABELS[~symbol]}]" for symbol in symbols)
        gaps = [at for at, symbol in enumerate(symbols) if symbol < 0]
        for entry in range(*table.entry_offsets[key : key + 2]):
            sides = [[]]
            for symbol in Rows(table.targets, table.target_offsets).row(entry).tolist():
                if symbol == SEPARATOR:
                    sides.append([])
                else:
                    sides[-1].append(words[symbol] if symbol >= 0 else gaps.index(~symbol))
            rules[source, *map(tuple, sides)] = table.scores[entry]
    return rules


def with_gaps(words, span, gaps):
    words = list(words)
    for (start, stop), name in sorted(gaps, reverse=True):
        words[start:stop] = [name, *[None] * (stop - start - 1)]
    return tuple(word for word in words[span[0] : span[1]] if word is not None)


def gap_sets(span, allowed, of_trees):
    inside = [gap for gap in sorted(allowed) if span[0] <= gap[0] and gap[1] <= span[1] and gap != span]
    pairs = [(a, b) for a, b in combinations(inside, 2) if a[1] + (not of_trees) <= b[0]]
    return [(), *((gap,) for gap in inside), *pairs]


def every_rule(source, sides, labels, limits):
    """By the definition, over all spans on every side."""

    def images(span, target, links):
        spans = combinations(range(len(target) + 1), 2)
        marks = {(a, b): [(span[0] <= i < span[1], a <= j < b) for i, j in links] for a, b in spans}
        fitting = [image for image, own in marks.items() if (True, True) in own and all(x == y for x, y in own)]
        return sorted(fitting, key=lambda image: image[1] - image[0])

    found = {span: [images(span, *side) for side in sides] for span in labels}
    found = {span: own for span, own in found.items() if all(own)}
    linked = {i for i, _ in sides[0][1]}
    holes = [span for span in found if limits.of_trees or {span[0], span[1] - 1} <= linked]
    for span in found:
        for gaps in gap_sets(span, holes, limits.of_trees):
            pattern = with_gaps(source, span, [(gap, f"[{labels[gap]}]") for gap in gaps])
            words = set(range(*span)).difference(*(range(*gap) for gap in gaps))
            if len(pattern) > (limits.symbols if gaps else limits.words) or not (limits.of_trees or words & linked):
                continue
            choices = []
            for side, (target, _) in enumerate(sides):
                least = found[span][side][0]
                near = [(a, b) for a, b in found[span][side] if least[0] - a + b - least[1] <= limits.loose]
                numbered = [(found[gap][side][0], number) for number, gap in enumerate(gaps)]
                spelt = [with_gaps(target, image, numbered) for image in near]
                choices.append([symbols for symbols in spelt if len(symbols) <= limits.target_symbols])
            yield from ((pattern, *targets) for targets in product(*choices))


def random_model(folder, seed, of_trees, targets, limit):
    chance = random.Random(seed)
    source = [chance.choices("abc", k=chance.randint(1, 7)) for _ in range(40)]
    sides = [random_side(chance, source, alphabet) for alphabet in ["あいうえ", "가나다"][:targets]]
    labels, spans = labelled_spans(chance, source, of_trees, 6)
    limits = Limits(of_trees, symbols=4, words=3, target_symbols=5, loose=1 + seed % 2)
    train(folder, source, sides, spans, limits, limit)
    return source, sides, labels, limits


KINDS = [(0, False, 1), (1, False, 1), (2, True, 1), (3, True, 1), (4, False, 2), (5, False, 2)]


@pytest.mark.parametrize(("seed", "of_trees", "targets"), KINDS)
def test_the_table_holds_the_rules_of_the_definition(tmp_path, monkeypatch, seed, of_trees, targets):
    monkeypatch.setattr("pipeline.smt.chart.train.SECONDS_A_TARGET", 1000)
    monkeypatch.setattr("pipeline.smt.chart.train.TOKENS_PER_SHARD", 30)
    source, sides, labels, limits = random_model(tmp_path, seed, of_trees, targets, 1000)
    counts = Counter()
    for line, words in enumerate(source):
        counts.update(
            set(every_rule(words, [(text[line], links[line]) for text, links in sides], labels[line], limits))
        )
    rules, firsts = rules_of(tmp_path), Counter()
    assert set(rules) == set(counts) and sum(rule[1].count(1) for rule in rules) > 5
    for rule, count in counts.items():
        firsts[rule[:2]] += count
    assert {rule[:2]: round(1 / scores[4]) for rule, scores in rules.items()} == firsts
    for column, view in [(2, (1,)), (9, (2,)), (12, (1, 2))][: 2 * targets - 1]:
        shares = {(rule[0], *(rule[side] for side in view)): math.exp(scores[column]) for rule, scores in rules.items()}
        for pattern in {rule[0] for rule in rules}:
            assert sum(share for pair, share in shares.items() if pair[0] == pattern) <= 1 + 1e-5


def all_translations(folder, sentence, labels, weights, of_trees):
    """The best score of each first target, over every derivation."""
    by_source, names = {}, stored_lines(folder / "scores.txt")
    for (source, *targets), scores in rules_of(folder).items():
        by_source.setdefault(source, []).append((targets, scores @ [weights[name] for name in names]))
    count = 1 + ("second_lm" in weights)

    def fill(targets, own, parts, into):
        for chosen in product(*(part.items() for part in parts)):
            texts = tuple(
                sum((chosen[word][0][side] if word in (0, 1) else (word,) for word in target), ())
                for side, target in enumerate(targets)
            )
            into[texts] = max(into.get(texts, -math.inf), own + sum(score for _, score in chosen))

    @cache
    def inside(span):
        best = {}
        for gaps in gap_sets(span, labels, of_trees):
            for targets, score in by_source.get(with_gaps(sentence, span, [(g, f"[{labels[g]}]") for g in gaps]), []):
                score += weights["rules"] + [0, weights["one_gap"], weights["two_gaps"]][len(gaps)]
                score += weights["swapped"] * ([word for word in targets[0] if word in (0, 1)] == [1, 0])
                fill(targets, score, list(map(inside, gaps)), best)
            if of_trees and len(gaps) == 2 and (gaps[0][0], gaps[0][1], gaps[1][1]) == (span[0], gaps[1][0], span[1]):
                fill([(0, 1)] * count, weights["fallback"], list(map(inside, gaps)), best)
                fill([(1, 0)] * count, weights["fallback_swapped"], list(map(inside, gaps)), best)
        if span[1] - span[0] == 1 and not best:
            best[((sentence[span[0]],),) * count] = weights["rules"] + weights["unknown"]
        return best

    glued = [{((),) * count: 0.0}]
    for stop in range(1, len(sentence) + 1):
        glued.append({})
        for start in (start for start in range(stop) if (start, stop) in labels):
            fill([(0, 1)] * count, weights["glue"], [glued[start], inside((start, stop))], glued[stop])
    lms, best = [kenlm.Model(str(folder / f"{name}.bin")) for name in ["lm", "second_lm"][:count]], {}
    for texts, score in glued[-1].items():
        for text, lm, prefix in zip(texts, lms, ["", "second_"], strict=False):
            score += weights[f"{prefix}lm"] * lm.score(" ".join(text)) + weights[f"{prefix}words"] * len(text)
        best[texts[0]] = max(best.get(texts[0], -math.inf), score)
    return best


@pytest.mark.parametrize(("seed", "of_trees", "targets"), KINDS)
def test_search_finds_what_exhaustive_search_finds(tmp_path, monkeypatch, seed, of_trees, targets):
    monkeypatch.setattr("pipeline.smt.chart.train.SECONDS_A_TARGET", 1 + seed % 2)
    random_model(tmp_path, seed, of_trees, targets, 2)
    chance, decoder = random.Random(seed), open_decoder(tmp_path, sequential=seed == 5)
    weights = {name: value / 2 + chance.uniform(-0.6, 0.6) for name, value in start_weights(decoder).items()}
    sentences = [chance.choices("abcz", [3, 3, 3, 1], k=length) for length in [0, 1, 2, 3, 4, 5, 6][: 9 - 2 * targets]]
    labels, spans = labelled_spans(chance, sentences, of_trees, 4)
    found = decoder.decode(sentences, spans, weights, beam=100_000, nbest=50, margin=math.inf)
    assert found.features @ np.array(list(weights.values())) == pytest.approx(found.scores, abs=1e-3)
    for index, sentence in enumerate(sentences):
        truth = all_translations(tmp_path, sentence, labels[index], weights, of_trees)
        ours = {tuple(found.tokens(row)): found.scores[row] for row in range(*found.offsets[index : index + 2])}
        assert list(ours.values()) == pytest.approx(sorted(truth.values(), reverse=True)[: len(ours)], abs=1e-3)
        assert ours == pytest.approx({text: truth[text] for text in ours}, abs=1e-3) and len(ours) >= min(len(truth), 5)


def start_weights(decoder):
    return features.start_weights(decoder.feature_names)


def test_the_multi_target_posters_example(tmp_path):
    source = "l' ONU a ratifié le Protocole de Kyoto".split()
    chinese = "联合国 批准 了 京都 议定书".split(), {(0, 0), (1, 0), (2, 2), (3, 1), (5, 4), (7, 3)}
    english = "the UN ratified the Kyoto Protocol".split(), {(0, 0), (1, 1), (2, 2), (3, 2), (4, 3), (5, 5), (7, 4)}
    train(
        tmp_path, [source], [([text], [links]) for text, links in (chinese, english)], all_spans(1, 10), Limits(False)
    )
    assert set(rules_of(tmp_path)) >= {
        (("l'", "ONU"), ("联合国",), ("the", "UN")),
        (("Kyoto",), ("京都",), ("Kyoto",)),
        (("le", "Protocole", "de", "[X]"), (0, "议定书"), ("the", 0, "Protocol")),
        (("[X]", "a", "ratifié", "le", "[X]"), (0, "批准", "了", 1), (0, "ratified", "the", 1)),
    }
    decoder, new = open_decoder(tmp_path), ["le Protocole de l' ONU".split()]
    both = [decoder.decode(new, all_spans(1, 10), start_weights(decoder), 50, target=side).best() for side in (0, 1)]
    assert both == [[["联合国", "议定书"]], [["the", "the", "UN", "Protocol"]]]


def test_a_derivation_prints_node_by_node(tmp_path):
    """The rules are those of the TSUKU poster."""
    source = "based on an average value of fuel injection amounts".split()
    target = "燃料 噴射 量 の 平均 値 に 基づいて".split()
    links = {(0, 7), (1, 6), (3, 4), (4, 5), (5, 3), (6, 0), (7, 1), (8, 2), (6, 2), (8, 0), (7, 0)}
    spans = Spans(as_rows([[(0, 9, 2), (2, 9, 1), (6, 9, 1)]], 3), 1)
    train(tmp_path, [source], [([target], [links])], spans, Limits(True))
    decoder = open_decoder(tmp_path)
    weights = start_weights(decoder) | {"one_gap": 20, "glue": -50, "two_gaps": -50}
    assert list(map(str, decoder.derive(source, spans, weights, 50))) == [
        "based on [A] -> [X0] に 基づいて",
        "|--an average value of [A] -> [X0] の 平均 値",
        "  |--fuel injection amounts -> 燃料 噴射 量",
    ]


def test_rules_carry_new_identifiers_and_never_lose_or_invent_one(tmp_path):
    source = [["open", f"f{n}()", "of", "it"] for n in range(4)] + [["see", "lost()", "it"], ["close", "it"]]
    target = [["それ", "の", f"f{n}()", "を", "開く"] for n in range(4)] + [
        ["それ", "見る"],
        ["それ", "made_up", "閉じる"],
    ]
    links = [{(0, 4), (1, 2), (2, 1), (3, 0)}] * 4 + [{(0, 1), (2, 0)}, {(0, 2), (1, 0)}]
    train(tmp_path, source, [(target, links)], all_spans(6, 10), Limits(False), joint_lm=True)
    decoder, sentences = (
        open_decoder(tmp_path),
        [["open", "new()", "of", "x.y"], ["see", "lost()", "close", "it", "13"]],
    )
    found = decoder.decode(sentences, all_spans(2, 10), start_weights(decoder), 100, nbest=50, margin=math.inf)
    assert found.best()[0] == ["x.y", "の", "new()", "を", "開く"] and found.offsets[2] - found.offsets[1] > 1
    for row in range(found.offsets[1], found.offsets[2]):
        assert sorted(token for token in found.tokens(row) if not token.isalpha()) == ["13", "lost()"]


@pytest.mark.parametrize(("beam", "of_trees"), [(1, False), (30, False), (30, True)])
def test_threads_batches_and_room_change_nothing(tmp_path, monkeypatch, beam, of_trees):
    random_model(tmp_path, 1, of_trees, 1, 5)
    chance, decoder = random.Random(1), open_decoder(tmp_path)
    sentences = [chance.choices("abcz", k=chance.randint(0, 70)) for _ in range(20)]
    spans, weights = labelled_spans(chance, sentences, of_trees, 10)[1], start_weights(decoder)
    monkeypatch.setenv("HYBRIDMT_THREADS", "3")
    together = decoder.decode(sentences, spans, weights, beam).best()
    monkeypatch.setattr("pipeline.smt.chart.decoder._BLOCK", 1)
    monkeypatch.setattr("pipeline.smt.chart.decoder._ROOM", 64)
    assert together == open_decoder(tmp_path).decode(sentences, spans, weights, beam).best()
    assert [words.count("z") for words in together] == [sentence.count("z") for sentence in sentences]
