import random

from pipeline.lm.clusters import cluster
from pipeline.lm.vocabulary import END, encode_for_lm


def test_the_classes_of_a_made_up_grammar_are_found():
    chance, kinds = random.Random(1), ["あいうえお", "かきくけこ", "さしすせそ", "たちつてと"]
    patterns = [[0, 1, 2], [0, 3, 1, 2], [3, 1, 2]]
    text = [[chance.choice(kinds[kind]) for kind in chance.choice(patterns)] for _ in range(600)] + [["稀"]]
    rows, words = encode_for_lm(text)
    classes = dict(zip(words, cluster(rows, len(words), 5, END, 2).tolist(), strict=True))
    found = [{classes[word] for word in kind} for kind in kinds]
    assert [len(one) for one in found] == [1] * 4 and len(set.union(*found, {classes["</s>"]})) == 5
    assert classes["稀"] == classes["<unk>"] == 5
