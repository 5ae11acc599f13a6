"""The engines from raw text, with the shipped grammars and dictionaries alone."""

from functools import cache

import pytest

from pipeline.errors import InputError
from pipeline.rbmt.spelling import japanese_characters, katakana
from pipeline.untrained import UntrainedTranslator


@cache
def engine(language):
    return UntrainedTranslator((language, "ja"))


@pytest.mark.parametrize(
    ("language", "source", "japanese"),
    [
        ("zh", "该函数返回一个新的列表。", "この関数は新しいリストを返します。"),
        ("zh", "如果文件不存在，则引发异常。", "ファイルが存在しない場合、例外を送出します。"),
        ("zh", "请在目录中创建文件。", "ディレクトリでファイルを作成してください。"),
        ("zh", "程序可以把字符串转换为整数。", "プログラムは文字列を整数に変換できます。"),
        ("zh", "参数必须是字符串。", "引数は文字列でなければなりません。"),
        ("zh", "打开文件并读取内容。", "ファイルを開き、内容を読み込みます。"),
        ("zh", "文件格式", "ファイルフォーマット"),
        ("zh", "文件不会被删除。", "ファイルは削除されません。"),
        (
            "zh",
            "根据权利要求1所述的装置，其特征在于，电动机驱动齿轮。",
            "モータは歯車を駆動することを特徴とする請求項1に記載の装置。",
        ),
        ("ko", "이 함수는 새 리스트를 반환합니다.", "この関数は新しいリストを返します。"),
        ("ko", "파일이 없으면 예외가 발생합니다.", "ファイルがない場合例外が発生します。"),
        ("ko", "메서드를 호출할 수 없습니다.", "メソッドを呼び出すことができません。"),
        ("ko", "인자는 문자열이어야 합니다.", "引数は文字列でなければなりません。"),
        ("ko", "지정된 파일을 삭제하지 마십시오.", "指定されたファイルを削除しないでください。"),
        ("ko", "값이 변경되었습니다.", "値が変更されました。"),
        (
            "en",
            "The pump of claim 2, wherein the motor drives the shaft.",
            "モータはシャフトを駆動する、請求項2に記載のポンプ。",
        ),
    ],
)
def test_sentences(language, source, japanese):
    assert engine(language).translate([source]) == [japanese]


@pytest.mark.parametrize(("language", "frame"), [("zh", "请用 {} 打开文件。"), ("ko", "{} 로 파일을 여십시오.")])
def test_awkward_text_comes_through_once(language, frame, awkward_lines):
    spans = [span for line, span in awkward_lines if line == span != ""]
    outputs = engine(language).translate([*map(frame.format, spans), *spans, "", "EOS", "\t*"])
    assert [output.count(span) for output, span in zip(outputs, spans * 2, strict=False)] == [1] * 2 * len(spans)
    assert outputs[-3:] == ["", "EOS", "*"]


def test_unknown_words_are_respelt():
    assert list(map(japanese_characters, ["发明", "图", "对应"])) == ["発明", "図", "対応"]
    assert list(map(katakana, ["모터", "필터", "샘플", "디스크", "코딩"])) == [
        "モター",
        "ピルター",
        "サンプル",
        "ディスク",
        "コディング",
    ]


@pytest.fixture
def with_patterns(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    def translator(*patterns):
        rows = [f"- {{source: '{source}', target: '{target}'}}\n" for source, target in patterns]
        (tmp_path / "mine.yaml").write_text("sentence patterns:\n" + "".join(rows), encoding="utf-8")
        return UntrainedTranslator(("en", "ja"), [tmp_path / "mine.yaml"])

    return translator


def test_patterns_nest_keep_brackets_whole_and_beat_shipped_ones(with_patterns):
    translator = with_patterns(("{x} comprising: {y}.", "{y}からなる{x}。"), ("{a}; {b}", "{a}と{b}"))
    source = "A device comprising: a motor (a; b); the pumps; a shaft."
    assert translator.translate([source])[0].endswith(
        ")とポンプとシャフトからなる" + engine("en").translate(["A device"])[0] + "。"
    )


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("see {x}", "{y}を参照", "the slot {x} must be in both"),
        ("{x} {y} go", "{x}{y}", "between every two slots"),
        ("{x}", "{x}です", "words of its own"),
        ("{x} or {x}", "{x}", "twice"),
    ],
)
def test_bad_patterns_are_refused_with_their_line(with_patterns, source, target, message):
    with pytest.raises(InputError, match=f"mine.yaml:2: .*{message}"):
        with_patterns((source, target))
