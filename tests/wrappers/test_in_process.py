import pytest

from wrappers.in_process import library_version, parse_in_batches
from wrappers.process import ToolError


def test_missing_library_names_its_extra():
    with pytest.raises(ToolError, match=r"pip install 'hybridmt\[no-such-library\]'"):
        library_version("no-such-library")


def test_results_keep_their_order_across_batches():
    sentences = [[str(number)] * (number % 4) for number in range(1000)]
    results = parse_in_batches("Tool", lambda batch: [tokens[:1] for tokens in batch], sentences, 2)
    assert list(results) == [[str(number)] if number % 4 in (1, 2) else [] for number in range(1000)]


def test_lost_sentence_is_a_tool_error():
    with pytest.raises(ToolError, match="Tool failed on sentences 1 to 2"):
        list(parse_in_batches("Tool", lambda batch: batch[1:], [["a"], ["b"]], 2))
