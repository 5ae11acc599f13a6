"""The shipped rules for Chinese and Japanese sources, from raw text."""

import random
from functools import cache

import pytest

from pipeline.preorder.rules import load_rules
from pipeline.shipped_data import shipped_folder
from pipeline.syntax.forest import to_tree
from pipeline.syntax.japanese_chunks import PHRASES, TAGS, parse_chunks
from pipeline.workbench.check import faults
from pipeline.workbench.reading import Reader
from pipeline.workbench.showing import reorder_lines


@cache
def shipped(pair):
    source, target = pair.split("-")
    return Reader(source, None), load_rules(shipped_folder("rules", source, target), "preorder")


@pytest.mark.parametrize(
    ("pair", "line", "expected"),
    [
        ("zh-ja", "使各个电动机13旋转", "各个 电动机 13 旋转 使"),
        ("zh-ja", "传感器会检测轴的角度。", "传感器 は 轴 的 角度 を 检测 会 。"),
        ("zh-ja", "请在目录中创建文件。", "目录 中 在 文件 を 创建 请 。"),
        ("zh-ja", "程序可以把字符串转换为整数。", "程序 は 字符串 把 整数 为 转换 可以 。"),
        ("zh-ja", "如果没有错误，返回结果。", "错误 が 没有 如果 , 结果 を 返回 。"),
        ("ja-en", "ポンプは水を動かす。", "ポンプ は 動かす を 水 。"),
        ("ja-en", "水を動かすポンプの軸", "軸 の ポンプ 動かす を 水"),
        (
            "ja-en",
            "油が熱い場合、ポンプを止めることができます。",
            "場合 油 が 熱い 、 止める こと が でき ます を ポンプ 。",
        ),
        ("ja-en", "すべての弁を手で開く。", "開く を すべて の 弁 で 手 。"),
    ],
)
def test_order(pair, line, expected):
    assert reorder_lines(*shipped(pair), False, [line]) == [expected]


@pytest.mark.parametrize("pair", ["zh-ja", "ja-en"])
def test_the_rules_pass_their_own_check(pair):
    reader, rules = shipped(pair)
    assert list(faults(rules, reader)) == []


def test_any_japanese_tokens_get_a_tree():
    rng, words = (
        random.Random(1),
        'は を の と 水 動かす です な ない 、 。 ( ) 「 」 " x_y この とても 場合 し て 😀 ａ'.split(),
    )
    sentences = [rng.choices(words, k=rng.randrange(1, 14)) for _ in range(600)]
    forest = parse_chunks([*sentences, []])
    assert [to_tree(forest, index, 0, tokens).leaves() for index, tokens in enumerate(sentences)] == sentences
    assert set(forest.labels) <= {"ROOT", *PHRASES, *TAGS}
