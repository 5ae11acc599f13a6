"""Our tables, language model and decoder against Moses and lmplz, on the bundled corpus."""

import os
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from pipeline.lm.estimate import train_lm
from pipeline.lm.query import LanguageModel
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.smt.align.aligner import align
from pipeline.smt.align.links import write_links
from pipeline.smt.moses.write import export_model
from pipeline.smt.phrase.decoder import PhraseDecoder
from pipeline.smt.phrase.features import start_weights
from pipeline.smt.phrase.train import train_table
from pipeline.stages import import_moses
from pipeline.text.lines import read_json, read_lines, write_lines
from pipeline.text.segment import segment
from pipeline.text.spans import span_kind
from tests.conftest import CORPUS
from wrappers import kenlm_programs
from wrappers.moses import training
from wrappers.moses.escaping import escape, escaped_line, unescaped_tokens
from wrappers.moses.model import TEXT_TABLE, Model, weights_of
from wrappers.moses.model import write_ini as write_wrappers_ini
from wrappers.moses.text_model import TextModel, read_ini, write_ini

pytestmark = pytest.mark.backends


def sentences(name):
    return [segment(line, name[-2:]) for line in read_lines(CORPUS / name)]


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    folder, home = tmp_path_factory.mktemp("parity"), Path(os.environ["MOSES_HOME"])
    pairs = [pair for pair in zip(sentences("train.en"), sentences("train.ja"), strict=True) if "NULL" not in pair[0]]
    source, target = map(list, zip(*pairs, strict=True))  # Moses takes that word for its own null
    write_links(folder / "links", links := align(source, target))
    training.train(home, folder / "moses", source, target, folder / "links", folder / "log", is_protected=span_kind)
    (folder / "ours").mkdir()
    train_table(folder / "ours", source, target, links, 7, 200, as_moses=True)
    train_lm(*encode_for_lm(target, classes=False), folder / "lm.bin", 6)
    decoder = PhraseDecoder(folder / "ours", {"lm": LanguageModel(folder / "lm.bin")}, 6)
    chance = np.random.default_rng(1)
    weights = {name: value * chance.uniform(0.5, 1.5) for name, value in start_weights(decoder.feature_names).items()}
    (folder / "exported").mkdir()
    export_model(folder / "exported", folder / "ours", {"lm": folder / "lm.bin"}, weights, 6)
    return SimpleNamespace(folder=folder, home=home, target=target, decoder=decoder, weights=weights)


def test_the_tables_equal_moses(both):
    def rows(path):
        return {
            tuple(row[:2]): row[2:] for row in (line.removesuffix(" |||").split(" ||| ") for line in read_lines(path))
        }

    def plain(table):
        return {pair for pair in table if not any(map(span_kind, unescaped_tokens(" ".join(pair))))}

    theirs = rows(both.folder / "moses" / TEXT_TABLE)
    scores, turns = (rows(both.folder / "exported" / name) for name in ("phrase-table", "reordering-table"))
    sources, counts = np.unique([source for source, _ in scores], return_counts=True)
    cut = set(sources[counts > 90])  # the wrapper keeps 100
    assert plain(theirs) >= {pair for pair in plain(scores) if pair[0] not in cut}
    assert {pair for pair in plain(theirs) if pair[0] not in cut} <= plain(scores)
    shared = sorted(theirs.keys() & scores.keys())
    assert len(shared) > 0.95 * len(theirs) > 30_000
    ours = np.array([f"{scores[pair][0]} {turns[pair][0]}".split() for pair in shared], float)
    truth = np.array([[*theirs[pair][0].split(), *theirs[pair][-1][8:-2].split()] for pair in shared], float)
    np.testing.assert_allclose(ours, truth, rtol=2e-3)  # Moses writes word probabilities with 7 decimals


@pytest.mark.parametrize("prune", [[0], [0, 0, 1], [0, 1, 1, 2]])
def test_the_language_model_equals_lmplz(both, tmp_path, prune):
    def entries(path):
        rows = (line.split("\t") for line in read_lines(path) if "\t" in line)
        return {row[1]: [float(row[0]) * (row[1] != "<s>"), float([*row, 0][2])] for row in rows}

    text = [list(map(escape, sentence)) for sentence in both.target]
    train_lm(*encode_for_lm(text, classes=False), tmp_path / "lm.bin", 5, prune, tmp_path / "ours.arpa")
    kenlm_programs.estimate(None, text, tmp_path / "theirs.arpa", tmp_path / "log", order=5, prune=prune, memory="200M")
    ours, theirs = entries(tmp_path / "ours.arpa"), entries(tmp_path / "theirs.arpa")
    assert ours.keys() == theirs.keys()
    np.testing.assert_allclose([ours[ngram] for ngram in theirs], list(theirs.values()), atol=2e-4)


def assert_same_best(home, program, ini, decoder, weights):
    """Short sentences and wide beams leave neither search an error."""
    lines = [sentence[:5] for sentence in sentences("dev.en")[:60] if not any(map(span_kind, sentence[:5]))]
    command = [home / "bin" / program, "-f", ini.name, "-cube-pruning-pop-limit", "5000", "-output-hypo-score"]
    command += ["-stack", "100000", "-beam-threshold", "0"] * (program == "moses")
    given = "".join(f"{escaped_line(line)}\n" for line in lines).encode()
    output = subprocess.run(command, input=given, cwd=ini.parent, capture_output=True, check=True).stdout.decode()
    theirs = [re.match(r"(\S+) (.*)", line).groups() for line in output.splitlines()]
    found = decoder.decode(lines, weights, 20_000)
    assert len(lines) > 30 and not all(decoder.knows(token) for line in lines for token in line)
    assert found.scores == pytest.approx([float(score) for score, _ in theirs], abs=2e-3)
    assert sum(ours != unescaped_tokens(text) for ours, (_, text) in zip(found.best(), theirs, strict=True)) <= 1


@pytest.mark.parametrize("program", ["moses", "moses2"])
def test_moses_scores_an_exported_model_as_we_do(both, program):
    assert_same_best(both.home, program, both.folder / "exported" / "moses.ini", both.decoder, both.weights)


def test_we_score_an_imported_model_as_moses_does(both, tmp_path):
    weights = {"UnknownWordPenalty": [1], "WordPenalty": [-0.4], "PhrasePenalty": [0.1], "Distortion": [0.05]}
    weights |= {"TranslationModel": [0.1, 0.05, 0.12, 0.03], "LexicalReordering": [0.1, 0.2, 0.05, 0.15, 0.02, 0.07]}
    lm, phrases = both.folder / "exported" / "lm0.bin", both.folder / "moses" / TEXT_TABLE
    rows = [line.split(" ||| ") for line in read_lines(phrases)]
    write_lines(tmp_path / "phrases", (" ||| ".join(row[:5]) for row in rows))
    write_lines(tmp_path / "turns", (" ||| ".join([*row[:2], row[-1][8:-2]]) for row in rows[::2]))
    write_ini(
        tmp_path / "moses.ini", TextModel(Path("phrases"), Path("turns"), [lm, lm], weights | {"LM": [0.1, 0.07]}, 4, 5)
    )
    model = read_ini(tmp_path / "moses.ini")
    import_moses.language_model(tmp_path, lm)
    lms = {"lm": tmp_path, "lm_2": tmp_path}
    import_moses.tables(tmp_path, model.phrases, model.reordering, lms, model.weights, model.table_limit)
    decoder = PhraseDecoder(tmp_path, dict.fromkeys(lms, LanguageModel(tmp_path / "lm.bin")), model.distortion_limit)
    assert_same_best(
        both.home, "moses", tmp_path / "moses.ini", decoder, read_json(tmp_path / "report.json")["weights"]
    )


def test_we_score_the_wrappers_binarised_model_as_moses2_does(both, tmp_path):
    model = Model(both.folder / "moses", both.folder / "exported" / "lm0.bin")
    write_wrappers_ini(model, tmp_path)
    weights = {name.removesuffix("0"): values for name, values in weights_of(model).items()}
    import_moses.language_model(tmp_path, model.lm)
    table = model.folder / TEXT_TABLE
    import_moses.tables(tmp_path, table, table, {"lm": tmp_path}, weights | {"UnknownWordPenalty": [1]}, 20)
    decoder = PhraseDecoder(tmp_path, {"lm": LanguageModel(tmp_path / "lm.bin")}, 6)
    assert_same_best(
        both.home, "moses2", tmp_path / "moses.ini", decoder, read_json(tmp_path / "report.json")["weights"]
    )
