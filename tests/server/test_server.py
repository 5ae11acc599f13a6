import json
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from libretranslatepy import LibreTranslateAPI

KEY = "open sesame"


def post(url, body, headers=None):
    content = (
        body
        if isinstance(body, bytes)
        else json.dumps({"source": "en", "target": "ja", "api_key": KEY} | body).encode()
    )
    try:
        with urlopen(
            Request(f"{url}/translate", content, {"Content-Type": "application/json", **(headers or {})})
        ) as answer:
            return 200, json.load(answer)
    except HTTPError as error:
        return error.code, error.read().decode()


def test_a_libretranslate_client_gets_the_runs_translations_from_many_threads(server, _trained):
    client = LibreTranslateAPI(server, KEY)
    assert server.startswith("http://127.0.0.1:") and client.detect("Open it.")[0]["language"] == "en"
    assert [(one["code"], one["targets"]) for one in client.languages()] == [("en", ["ja"]), ("ja", [])]
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda line: client.translate(line, "en", "ja"), _trained.lines("test.en") * 8))
    assert answers == _trained.lines("work/output/selection.ja") * 8


def test_lists_lines_alternatives_and_html(server, _trained):
    sources, expected = _trained.lines("test.en"), _trained.lines("work/output/selection.ja")
    _, answer = post(server, {"q": [f"{sources[0]}\r\n\n{sources[1]}", ""], "source": "auto", "alternatives": 2})
    assert answer["translatedText"] == [f"{expected[0]}\r\n\n{expected[1]}", ""]
    assert len(answer["alternatives"][0]) == 2 and answer["detectedLanguage"][1]["language"] == "en"
    page = "<p class='a'>{}</p><script>open the file</script><ul><li><b>{}</b></li></ul>"
    assert post(server, {"q": page.format(*sources), "format": "html"})[1] == {"translatedText": page.format(*expected)}
    assert post(server, {"q": []})[1] == {"translatedText": []}


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({"q": "a", "api_key": "鍵"}, 403, "API key"),
        ({"q": "a", "target": "fr"}, 400, "from source en to target ja"),
        ({}, 400, "q: Field required"),
        ({"q": [1]}, 400, "q: "),
        ({"q": "\ud800"}, 400, "nicode"),
        (b"[1]", 400, "not a JSON object"),
        (b"[" * 9000, 400, "not a JSON object"),
        ({"q": ["a" * 600] * 2}, 413, "the limit is 1,000"),
        ({"q": "a", "other": "b" * 20_000}, 413, "bytes"),
    ],
    ids=range(9),
)
def test_refusals(server, body, status, message):
    code, answer = post(server, body)
    assert code == status and message in json.loads(answer)["error"]


def test_a_local_server_answers_only_to_local_names(server):
    assert [post(server, {"q": "a"}, {"Host": host})[0] for host in ("localhost:1", "elsewhere.example")] == [200, 400]
