import pytest

from pipeline.text.language import Language, learn_conventions, split_lines
from pipeline.text.lines import write_json
from pipeline.text.pieces import Text


def language(folder, code, lines, pretokenized=False):
    sentences = split_lines(lines, code, pretokenized, None)
    write_json(folder / f"{code}.json", learn_conventions(lines, sentences, code, pretokenized, True))
    return Language(folder, code)


def write(target, tokens, source=Text([["source"]], [1], ["Source"])):  # noqa: B008
    return target.write(Text([tokens.split(" ")], [1]), source).lines[0]


@pytest.mark.parametrize(
    ("training", "expected"),
    [
        ("値 x を f() で 3 倍 (注意) にし、返す。", "モータ 13 の g(a, b) を H2O (水) で、回す。"),
        ("値xをf()で3倍（注意）にし、返す。", "モータ13のg(a, b)をH2O（水）で、回す。"),
        ("値ｘをf()で３倍（注意）にし，返す．", "モータ１３のg(a, b)をＨ２Ｏ（水）で，回す．"),
    ],
)
def test_output_takes_the_style_of_the_training_text(tmp_path, training, expected):
    more = training.replace("f()", "h_i").replace("値", "値 y_z の値" if " " in training else "値y_zの値")
    latin = training.replace("倍 (", "倍 k_l (") if " " in training else training
    target = language(tmp_path, "ja", [training, more, latin] * 3)
    assert write(target, "モータ 13 の g(a,\u00a0b) を H2O ( 水 ) で 、 回す 。") == expected


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("en", ['The "big" file didn\'t open (see f(x), --force).', "Why? It's the users' 3.5 mm plug: 1 < 2."]),
        ("fr", ["L'option « a » est là : pourquoi ?", "Il n'y a rien (ou presque), non ?"]),
        ("ko", ["모듈 foo()를 사용합니다.", "값이 없으면 None을 반환합니다."]),
        ("zh", ["使用 foo() 函数，然后返回。"]),
    ],
)
def test_training_lines_come_back(tmp_path, code, lines):
    target = language(tmp_path, code, lines * 3)
    assert (
        target.write(
            target.read(lines)._replace(lines=()), Text([[]] * len(lines), [1] * len(lines), [""] * len(lines))
        ).lines
        == lines
    )


def test_what_was_not_translated_is_as_typed(tmp_path):
    source = language(tmp_path, "en", ["Use the queue.", "The end."]).read(["Queue file(s) [] \\ x"])
    target = language(tmp_path, "ja", ["これは箱です。"])
    assert source.pieces[0][0] == "queue"
    assert write(target, "queue の file ( s ) [] \\ x", source) == "Queueのfile(s) [] \\ x"


def test_a_cased_target_starts_as_the_source_does(tmp_path):
    target = language(tmp_path, "es", ["Es el fin.", "El fin es hoy."])
    assert write(target, "el fin") == "El fin"
    assert write(target, "os.path es") == "os.path es"
    assert write(target, "el fin", Text([["the"]], [1], ["the"])) == "el fin"


def test_pretokenized_text_keeps_its_tokens(tmp_path):
    target = language(tmp_path, "ja", ["１ 時 で す か ？"], pretokenized=True)
    assert target.read(["１ 時 で す か ？"]).pieces == [["1", "時", "で", "す", "か", "?"]]
    assert write(target, "2 時 ?") == "２ 時 ？"
