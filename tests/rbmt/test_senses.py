import pytest

from pipeline.dictionary import compiled
from pipeline.dictionary.compiled import Compiled, compile_dictionary
from pipeline.dictionary.files import DictionaryFile
from pipeline.rbmt.senses import Senses, Usage

OWN = {"valve": {"noun": ("弁", "", "")}}


@pytest.fixture
def dictionary(tmp_path):
    def make(*rows, priority=0):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        path.write_text("\n".join(["source,target,pos,domain,priority", *rows]), encoding="utf-8")
        compile_dictionary(DictionaryFile(path), ("en", "ja"), path.with_suffix(".marisa"))
        return Compiled(path.with_suffix(".marisa"), priority)

    return make


def noun(source, *dictionaries, **settings):
    return Senses(OWN, " ", dictionaries, **settings).get(source)["noun"][0]


def test_what_settles_an_ambiguous_entry(dictionary):
    tubes = "tube,管", "tube,真空管,,radio", "tube,筒"
    assert noun("tube", dictionary(*tubes)) == "筒"
    assert noun("tube", dictionary(*tubes), usage=Usage(targets={"管": 1})) == "管"
    assert noun("tube", dictionary(*tubes), usage=Usage({"tube": {"筒": 1}}, {"管": 9})) == "筒"
    assert noun("tube", dictionary(*tubes), usage=Usage({"tube": {"筒": 9}}), domain="Radio") == "真空管"
    assert noun("tube", dictionary("tube,地下鉄", priority=1), dictionary(*tubes), domain="radio") == "地下鉄"
    assert noun("tube", dictionary("tube,地下鉄,,,2", *tubes, "tube,包む,verb,,3"), domain="radio") == "地下鉄"


def test_a_low_priority_only_fills_gaps(dictionary):
    low = dictionary("valve,栓", "tube,管", priority=-1)
    assert (noun("valve", low), noun("tube", low), noun("valve", dictionary("valve,栓"))) == ("弁", "管", "栓")


def test_a_general_dictionary_adds_no_idioms_and_respects_the_corpus(dictionary):
    low = dictionary("valve valve,双弁", "tube valve,管弁", "be a tube,管である,verb", "tube,管", priority=-1)
    senses = Senses(OWN, " ", [low], Usage({"tube": {"tube": 3, "管": 1}}))
    assert [bool(senses.get(source)) for source in ("valve valve", "tube valve", "be a tube", "tube")] == [0, 1, 0, 0]


def test_only_a_large_dictionary_gives_way_to_the_corpus(dictionary, monkeypatch):
    usage = Usage({"valve": {"弁": 5, "栓": 1}})
    assert noun("valve", dictionary("valve,栓", "tube,管"), usage=usage) == "栓"
    monkeypatch.setattr(compiled, "LARGE", 1)
    assert noun("valve", dictionary("valve,栓", "tube,管"), usage=usage) == "弁"
    assert noun("valve", dictionary("valve,栓", "tube,管")) == "栓"
    assert noun("valve", dictionary("valve,栓", "tube,管", priority=1), usage=usage) == "栓"
