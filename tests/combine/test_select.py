import kenlm
import numpy as np
import pytest

from pipeline.combine.offsets import NEVER, tune_offsets
from pipeline.combine.select import Selector
from pipeline.lm.estimate import train_lm
from pipeline.lm.vocabulary import encode_for_lm
from pipeline.text.lines import write_json
from pipeline.text.pieces import Text


def text(*lines):
    return Text([line.split() for line in lines], [1] * len(lines), lines)


def test_the_best_score_per_token_wins_and_offsets_shift_it(tmp_path):
    train_lm(*encode_for_lm([["あ", "い", "う", "え"]] * 5 + [["お"]]), tmp_path / "lm.bin", 3)
    candidates = {"one": text("あ い う え", "え あ", "", ""), "two": text("お", "あ い", "未知", "")}
    chosen, names, scores, _ = Selector(tmp_path, None).choose(None, candidates, None)
    model = kenlm.Model(str(tmp_path / "lm.bin"))
    assert scores[0] == pytest.approx([model.score("あ い う え") / 4, model.score("お") / 1])
    assert (names, chosen.lines) == (["one", "two", "two", "one"], ["あ い う え", "あ い", "未知", ""])
    write_json(tmp_path / "report.json", {"offsets": {"one": 0, "two": NEVER}})
    assert Selector(tmp_path, tmp_path).choose(None, candidates, None).systems == ["one", "one", "two", "one"]


def candidates_with(errors):
    references = [[f"{line}-{position}" for position in range(10)] for line in range(len(errors))]
    systems = [[["x"] * bad + line[bad:] for bad, line in zip(column, references, strict=True)] for column in errors.T]
    return systems, references


def test_an_offset_undoes_the_bias_of_a_fluent_weak_system():
    errors = np.random.default_rng(1).integers([0, 1], [5, 7], (300, 2))
    offsets, gain = tune_offsets(-0.3 * errors + [0, 0.9], *candidates_with(errors))
    assert offsets == pytest.approx([0, -0.9], abs=0.15) and gain > 3


def test_the_best_system_is_kept_where_the_score_misleads():
    errors = np.random.default_rng(1).integers([1, 0], [7, 5], (300, 2))
    offsets, gain = tune_offsets(0.3 * errors, *candidates_with(errors))
    assert offsets == [NEVER, 0] and gain <= 0
