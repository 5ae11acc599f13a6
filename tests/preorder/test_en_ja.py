"""The shipped English-Japanese rules, on written trees."""

from pathlib import Path

import pytest

from pipeline.preorder.rules import load_rules

FOLDER = Path(__file__).parents[2] / "rules" / "en-ja"
PUMP, WATER = "(NP the/DT pump/NN)", "(NP water/NN)"
IF_HOT = "(SBAR if/IN (S (NP oil/NN) (VP is/VBZ (ADJP hot/JJ))))"

CASES = [
    (f"(S {PUMP} (VP moves/VBZ {WATER}) ./.)", "pump は water を moves ."),
    (f"(S {PUMP} (VP can/MD not/RB (VP be/VB (VP used/VBN))) ./.)", "pump は used be can not ."),
    (f"(S {PUMP} (VP is/VBZ (ADVP often/RB) (VP used/VBN (PP in/IN (NP mines/NNS)))))",
     "pump は often mines in used is"),
    (f"(S {PUMP} (VP is/VBZ (NP a/DT machine/NN)))", "pump は machine is"),
    (f"(S (VP turn/VB {PUMP} (PRT off/RP)) ./.)", "pump を turn off ."),
    (f"(S (VP turn/VB {WATER} (PP into/IN (NP ice/NN))))", "water を ice into turn"),
    (f"(S (VP heat/VB {WATER} (PP in/IN (NP pots/NNS))))", "pots in water を heat"),
    (f"(S (VP give/VB {PUMP} {WATER}))", "pump に water を give"),
    (f"(S (VP heat/VB and/CC stir/VB {WATER}))", "water を heat and stir"),
    (f"(VP (VP heat/VB {WATER}) and/CC (VP start/VB {PUMP}))", "water を heat and pump を start"),
    (f"(VP heat/VB {WATER} and/CC (NP oil/NN))", "water and oil を heat"),
    ("(VP run/VB (PP in/IN (NP rain/NN)) or/CC (PP in/IN (NP snow/NN)))", "rain in or snow in run"),
    (f"(S {PUMP} (VP will/MD (VP lose/VB {WATER} {IF_HOT})) ./.)", "pump は oil が hot is if water を lose will ."),
    (f"(S {IF_HOT} ,/, (VP stop/VB {PUMP}) ./.)", "oil が hot is if , pump を stop ."),
    (f"(S {PUMP} (VP is/VBZ (VP stopped/VBN ,/, (S (VP saving/VBG {WATER})))) ./.)",
     "pump は stopped is , water を saving ."),
    (f"(S (NP this/DT) (VP allows/VBZ {PUMP} (S (VP to/TO (VP run/VB)))))", "this は pump が run to allows"),
    ("(S (NP there/EX) (VP is/VBZ (NP no/DT water/NN)) ./.)", "water no が is there ."),
    (f"(NP {PUMP} (SBAR (WHNP that/WDT) (S (VP moves/VBZ {WATER}))))", "water を moves that pump"),
    (f"(NP {PUMP} ,/, (SBAR (WHNP which/WDT) (S (VP moves/VBZ {WATER}))))", "pump , water を moves which"),
    (f"(NP (NP the/DT size/NN) (PP of/IN {PUMP}) (PP in/IN (NP mines/NNS)))", "mines in pump of size"),
    (f"(NP (NP a/DT lot/NN) (PP of/IN {WATER}))", "lot water of"),
    (f"(NP {WATER} (CONJP rather/RB than/IN) (NP oil/NN))", "oil rather than water"),
    (f"(ADJP larger/JJR (PP than/IN {PUMP}))", "pump than larger"),
    (f"(VP heat/VB {WATER} (PRN {{/-LRB- (NP H2O/NN) }}/-RRB-) (PP in/IN (NP pots/NNS)))",
     "pots in water ( H2O ) を heat"),
    (f"(VP is/VBZ (VP used/VBN (PRN {{/-LRB- (S (VP see/VB {PUMP})) }}/-RRB-)))", "used is ( pump を see )"),
    ("(VP press/VB \"/`` (NP stop/NN) \"/'')", '" stop " を press'),
    (f"(SQ does/VBZ {PUMP} (VP move/VB {WATER}) ?/.)", "pump は water を move does ?"),
    (f"(SBARQ (WHADVP how/WRB) (SQ do/VBP (NP I/PRP) (VP stop/VB {PUMP})) ?/.)", "pump を stop do I how ?"),
    (f"(S (VP stop/VB) {PUMP} ./.)", "pump を stop ."),
    (f"(VP heat/NN {WATER})", "water heat"),
    (f"(S {WATER} (VP moved/VBN (PP by/IN {PUMP})) ./.)", "pump by moved water ."),
]  # fmt: skip


@pytest.fixture(scope="module")
def shipped():
    return load_rules([FOLDER], "preorder")


@pytest.mark.parametrize(("tree", "expected"), CASES)
def test_order(shipped, reordered, tree, expected):
    assert reordered(shipped, tree) == expected


def test_a_users_rule_in_the_papers_form_is_not_overridden(tmp_path, reordered):
    (tmp_path / "mine.yaml").write_text("- VP => ADVP VBN PP 2 0 1")
    tree = "(VP (ADVP widely/RB) utilized/VBN (PP in/IN (NP many/JJ fields/NNS)))"
    assert reordered(load_rules([FOLDER, tmp_path], "preorder"), tree) == "many fields in widely utilized"
