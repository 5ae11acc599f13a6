"""Both decoders and both kinds of model, on a language whose words are the source's in capitals."""

import json
import os
import random
from dataclasses import replace
from pathlib import Path

import pytest

from tests.wrappers.awkward import FOLDER, TOKENS
from wrappers import kenlm_programs
from wrappers.moses import existing, programs
from wrappers.moses.decoding import decode
from wrappers.moses.escaping import escape
from wrappers.moses.markup import Sentence
from wrappers.moses.model import INI, Model, weights_of, write_ini
from wrappers.moses.training import train
from wrappers.moses.tuning import tune
from wrappers.process import ToolError, write_lines

pytestmark = pytest.mark.backends

WORDS = list("abcdefgh")
KINDS = [("moses2", False), ("moses2", True), ("moses", False), ("moses", True)]
each_kind = pytest.mark.parametrize(("decoder", "hierarchical"), KINDS)


def is_protected(token):
    return token.startswith("%")


def capitals(tokens):
    return [token.upper() if token in WORDS else token for token in tokens]


def monotone(source):
    return source, capitals(source), " ".join(f"{at}-{at}" for at in range(len(source)))


def sample(count, seed):
    chance = random.Random(seed)
    return [chance.sample(WORDS, 5) for _ in range(count)]


CORPUS = [
    *map(monotone, sample(60, seed=1)),
    *(monotone(["a", token, "b"]) for token in TOKENS),
    *[(["lose", "%d"], ["LOST"], "0-0 1-0")] * 5,
    (["lose"], ["LOSE"], "0-0"),
    *[(["open", "%f"], ["%f", "OPENED"], "0-1 1-0")] * 5,
    (["open"], ["OPEN"], "0-0"),
    (["unlinked"], ["UNLINKED"], ""),
    ([], [], ""),
]


@pytest.fixture(scope="module")
def home():
    return Path(os.environ["MOSES_HOME"])


def trained(home, root, corpus, **settings):
    """A model under an awkward path, which has moved since it was trained."""
    folder = root / FOLDER
    folder.mkdir()
    source, target, links = zip(*corpus, strict=True)
    write_lines(folder / "links", links)
    train(home, folder / "aside", source, target, folder / "links", folder / "log", **settings)
    escaped = [list(map(escape, tokens)) for tokens in target]
    kenlm_programs.estimate(home / "bin", escaped, folder / "arpa", folder / "log", order=3, memory="100M")
    kenlm_programs.build_binary(home / "bin", folder / "arpa", folder / "lm", folder / "log")
    return Model((folder / "aside").rename(folder / "moved"), folder / "lm")


@pytest.fixture(scope="module", params=KINDS, ids=str)
def model(request, home, tmp_path_factory):
    decoder, hierarchical = request.param
    root = tmp_path_factory.mktemp("moses")
    return trained(home, root, CORPUS, decoder=decoder, hierarchical=hierarchical, is_protected=is_protected)


@pytest.fixture
def best(home, model, tmp_path):
    return lambda *sentences: [each.tokens for (each,) in decode(home, model, sentences, tmp_path / "log", threads=2)]


def test_find_gives_a_version_and_the_decoder(home):
    tool = programs.find(home)
    assert tool.version != "unknown"
    assert home / "bin" / "moses2" in tool.files


def test_sentences_come_back_in_order_and_empty_ones_stay_empty(best):
    sources = [[], *sample(10, seed=2), [], ["new", "words"], []]
    assert best(*map(Sentence, sources)) == list(map(capitals, sources))
    assert best() == []


def test_special_characters_survive_as_known_and_as_unknown_words(best):
    sources = [["a", token, "b"] for token in TOKENS] + [[token * 3] for token in TOKENS]
    assert best(*map(Sentence, sources)) == list(map(capitals, sources))


def test_forced_translations(best):
    sentences = [Sentence(["a", token, "c", "b"], [(1, 3, ["x", token])]) for token in TOKENS]
    assert best(*sentences) == [["A", "x", token, "B"] for token in TOKENS]
    assert best(Sentence(["a"] * 30, [(0, 30, ["x"])])) == [["x"]]
    assert sorted(best(Sentence(["a", "b"], [(1, 2, ["y"]), (0, 1, ["x"])]))[0]) == ["x", "y"]


def test_protected_tokens_come_out_once_and_keep_their_context(best):
    lost, opened = best(Sentence(["lose", "%d"]), Sentence(["open", "%f"]))
    assert sorted(lost) == ["%d", "LOSE"]
    assert opened == ["%f", "OPENED"]


def test_n_best_lists_are_distinct_sorted_and_scored_by_the_weights(home, model, tmp_path):
    (translations,) = decode(home, model, [Sentence(["open", "%f", "a"])], tmp_path / "log", n_best=2)
    first, second = translations
    assert first.tokens != second.tokens
    assert first.score >= second.score
    terms = [zip(values, first.features[name], strict=True) for name, values in weights_of(model).items()]
    assert first.score == pytest.approx(sum(weight * value for term in terms for weight, value in term), abs=0.01)


def test_tuning_repairs_bad_weights_and_repeats_itself(home, model, tmp_path):
    sources = [[*tokens[:2], "open", "%f"] for tokens in sample(8, seed=3)]
    references = [[*capitals(tokens[:2]), "OPEN", "%f"] for tokens in sources]
    dev = [Sentence([]), *map(Sentence, sources)], [["A"], *references]
    tuned = tune(home, model, *dev, tmp_path / "log", rounds=3, threads=2)
    assert tuned.bleu_by_round[0] < 50
    assert max(tuned.bleu_by_round) == 100
    stored = replace(model, weights=json.loads(json.dumps(tuned.weights)))
    assert [each.tokens for (each,) in decode(home, stored, dev[0][1:], tmp_path / "log")] == references
    assert tune(home, model, *dev, tmp_path / "log", rounds=3, threads=1) == tuned


@each_kind
def test_one_pair_is_enough_to_train_and_tune_on(home, tmp_path, decoder, hierarchical):
    model = trained(home, tmp_path, [monotone(["a"])], decoder=decoder, hierarchical=hierarchical)
    model = replace(model, weights=tune(home, model, [Sentence(["a"])], [["A"]], tmp_path / "log").weights)
    assert decode(home, model, [Sentence(["a"])], tmp_path / "log")[0][0].tokens == ["A"]


def test_rules_whose_prefixes_are_no_rules_fit_the_probing_table(home, tmp_path):
    idioms = [(list("abcde"), ["X"]), (list("fghij"), ["Y"])]
    model = trained(home, tmp_path, [(*pair, "0-0 1-0 2-0 3-0 4-0") for pair in idioms], hierarchical=True)
    lists = decode(home, model, [Sentence(source) for source, _ in idioms], tmp_path / "log")
    assert [each.tokens for (each,) in lists] == [["X"], ["Y"]]


def test_a_corpus_that_cannot_be_trained_on_is_refused(home, tmp_path):
    with pytest.raises(ToolError, match="no usable links"):
        trained(home, tmp_path, [(["a"], ["A"], "")])
    with pytest.raises(ToolError, match="2 source lines, 2 target lines and 1 in"):
        train(home, tmp_path / "tables", [["a"]] * 2, [["A"]] * 2, tmp_path / FOLDER / "links", tmp_path / "log")


def test_a_decoder_that_crashes_is_named(home, model, tmp_path):
    with pytest.raises(ToolError, match="^moses2? (exited|was killed)"):
        decode(home, replace(model, lm=tmp_path / "absent"), [Sentence(["a"])], tmp_path / "log")


@each_kind
def test_a_users_ini(home, tmp_path, decoder, hierarchical):
    model = trained(home, tmp_path, CORPUS, decoder=decoder, hierarchical=hierarchical)
    folder = model.folder.parent / "theirs"
    folder.mkdir()
    write_ini(model, folder)
    ini, log = folder / INI, tmp_path / "log"
    files = existing.find(home, ini, decoder).files
    assert {ini, folder / "lm"} <= set(files)
    assert any(folder / "model" / "phrases" in file.parents for file in files)

    sentences = [Sentence(["open", "%f"]), Sentence(["lose", "%d"])]
    assert existing.decode(home, ini, sentences, log, decoder=decoder)[1][0].tokens == ["LOST"]
    (opened,), (lost,) = existing.decode(home, ini, sentences, log, decoder=decoder, is_protected=is_protected)
    assert opened.tokens == ["%f", "OPENED"]
    assert sorted(lost.tokens) == ["%d", "LOSE"]

    (folder / "lm").unlink()
    with pytest.raises(ToolError, match="names the model lm"):
        existing.find(home, ini, decoder)
