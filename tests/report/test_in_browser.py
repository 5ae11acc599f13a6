import shutil

import pytest

pytestmark = pytest.mark.slow

MARKUP = '</script><img src=x onerror="document.title=1"> <b>bold</b> {{ 7 * 7 }}'


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, errors = browser.new_page(), []
        page.on("pageerror", errors.append)
        yield page
        assert not errors and not page.locator("img, b").count() and page.title().startswith("hybridmt")


def test_the_report(trained, page):
    for language in "en", "ja":
        trained.write(f"test.{language}", [*trained.lines(f"test.{language}"), f"Open {MARKUP}", ""])
    trained.write("raw.en", trained.lines("train.en"))
    trained.configure(test={"test": "test", "raw": "raw"})
    trained.run()
    requests = []
    page.on("request", requests.append)
    page.goto((trained.workdir / "report.html").as_uri())
    assert f"{trained.results()['systems']['spe']['bleu']:.2f}" in page.locator(".scores").inner_text()
    assert page.locator("figure").count() == 3 and len(requests) == 1
    first, second = page.locator(".sentences").all()
    second.locator(".more").click()
    assert second.locator(".sentence").count() == 40
    first.get_by_label("Order").select_option(index=1)
    first.get_by_label("Search").fill("ONERROR")
    assert first.locator(".sentence").count() == 1 and MARKUP in first.locator(".sentence").inner_text()
    first.locator("summary").click()
    first.locator("svg .link").first.wait_for(state="attached")
    assert "ROOT" in first.locator("svg .label").all_text_contents() and first.locator("svg .link").count() > 3


def test_the_page_of_the_server(server, page):
    from playwright.sync_api import expect

    page.goto(server)
    page.get_by_label("English to Japanese").fill(f"Open the file {MARKUP}")
    page.get_by_role("button").click()
    expect(page.get_by_role("alert")).to_contain_text("API key")
    page.get_by_label("API key").fill("open sesame")
    page.get_by_role("button").click()
    expect(page.locator("output")).to_contain_text("<b>bold</b>")
    assert "ファイル" in page.locator("output").inner_text() and page.locator("tr").count() == 4
