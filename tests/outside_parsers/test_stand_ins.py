import pytest

from pipeline.outside_parsers.stand_ins import stand_ins, with_penn_quotes


@pytest.mark.parametrize(
    ("language", "ours", "shown"),
    [
        ("en", "it didn 't and can 't and cannot", "it did n't and ca n't and can"),
        ("en", "'t n 't", "'t n 't"),
        ("en", "call os.path.join() [ 13 or 3.5\u00a0mm ]", "call Smith ( 13 or 3 )"),
        ("en", "TAIRA no Kiyomori had no Shogun", "Smith Smith Smith had no Shogun"),
        ("en", "give f() no X509 key", "give Smith no Smith key"),
        ("de", "wenn 't 3.5\u00a0mm", "wenn 't 3"),
    ],
)
def test_one_stand_in_for_each_token(language, ours, shown):
    assert stand_ins(ours.split(" "), language) == shown.split()


def test_quotes_open_and_close():
    assert with_penn_quotes('" a " “ b ” " c'.split()) == "`` a '' `` b '' `` c".split()
