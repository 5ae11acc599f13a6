import json
import math

import pytest
import sacrebleu

from pipeline.errors import InputError
from pipeline.evaluate.metrics import bleu_tokens, score

CASES = [
    ("ja", False, "ja-mecab", "モータが軸を高速で回転させる。", "モータは軸を高速で回転させます。"),
    ("zh", False, "zh", "电机使轴高速旋转。", "电动机使轴高速转动。"),
    ("ko", False, "ko-mecab", "모터가 축을 빠르게 회전시킨다.", "모터는 축을 빠르게 회전시킵니다."),
    ("es", False, "13a", "El motor gira el eje, y para.", "El motor hace girar el eje, y para."),
    ("ja", True, "none", "モータが 軸 を 回転 させる 。", "モータは 軸 を 回転 させる 。"),
]


@pytest.mark.parametrize(("language", "pretokenized", "tokeniser", "hypothesis", "reference"), CASES)
def test_equals_sacrebleu(language, pretokenized, tokeniser, hypothesis, reference):
    result = score([hypothesis], [reference], language, pretokenized)
    bleu = sacrebleu.corpus_bleu([hypothesis], [[reference]], tokenize=tokeniser)
    assert result["bleu"] == bleu.score > 0
    assert result["chrf"] == sacrebleu.corpus_chrf([hypothesis], [[reference]]).score
    lengths = [len(bleu_tokens(line, language, pretokenized)) for line in (hypothesis, reference)]
    assert lengths == [bleu.sys_len, bleu.ref_len]
    assert result["length_ratio"] == lengths[0] / lengths[1]
    assert all(f"tok:{tokeniser}" in result["signatures"][metric] for metric in ("bleu", "ribes"))
    assert json.loads(json.dumps(result)) == result


def test_only_ribes_ignores_case():
    result = score(["A b c d e"], ["a b c d e f"], "en", False)
    brevity = math.exp(1 - 6 / 5)
    assert result["bleu"] == pytest.approx(100 * brevity * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** (1 / 4))
    assert result["ribes"] == pytest.approx(brevity**0.1)
    cases = {metric: signature.split("|")[1] for metric, signature in result["signatures"].items()}
    assert cases == {"bleu": "case:mixed", "chrf": "case:mixed", "ribes": "case:lc"}


@pytest.mark.parametrize("language", ["ja", "zh", "ko", "en"])
@pytest.mark.parametrize("space", ["\0", "\t", "\r", "\f", "\x85", "\xa0", "\u2028", "\u3000"])
def test_nul_and_odd_spaces_part_words(language, space):
    line = f"one two{space}three four five"
    assert bleu_tokens(line, language, False) == ["one", "two", "three", "four", "five"]
    result = score([line], ["one two three four five"], language, False)
    assert (result["bleu"], result["chrf"], result["ribes"]) == (100, 100, 1)


@pytest.mark.parametrize(("hypothesis", "reference"), [("", "a b"), ("a b", ""), ("", "")])
def test_empty_lines_score_zero(hypothesis, reference):
    result = score([hypothesis], [reference], "en", False)
    assert [result[key] for key in ("bleu", "chrf", "ribes", "length_ratio")] == [0, 0, 0, 0]


def test_tokenised_text_draws_no_warning(caplog):
    score(["it is ."] * 101, ["it is ."] * 101, "ja", True)
    assert not caplog.records


@pytest.mark.parametrize(("hypotheses", "references"), [(["a"], ["a", "b"]), ([], [])])
def test_unequal_or_empty_sets_are_refused(hypotheses, references):
    with pytest.raises(InputError, match="cannot score"):
        score(hypotheses, references, "en", False)
