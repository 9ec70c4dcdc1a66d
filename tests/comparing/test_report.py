"""The report, in real Chromium."""

import pytest
from playwright.sync_api import expect

import lexlink
from lexlink import Dictionary, Entry, Sense


@pytest.fixture
def report(browser, tmp_path):
    """Open a comparison's report. No script may fail, and nothing else may be fetched."""
    context, faults = browser.new_context(), []

    def report(left, right):
        lexlink.compare(left, right).write(path := tmp_path / "report.html")
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.goto(path.as_uri())
        return page

    yield report
    context.close()
    assert not faults


def test_filters_search_and_marks(report, examples):
    page = report(examples / "english.csv", examples / "english-second.csv")
    lemmas = page.locator("#rows th bdi")
    expect(lemmas).to_have_count(9)
    assert str(examples) not in page.content()
    page.select_option("#missing", "headword")
    expect(lemmas).to_have_text(["blog"])
    page.select_option("#missing", "")
    page.fill("#search", "CÚRSOR")
    expect(lemmas).to_have_text(["mouse"])
    expect(page.locator("del")).to_have_text(["pointer", "computer"])
    expect(page.locator("ins")).to_have_text(["cursor"])
    page.click("button[value=same]")
    expect(page.locator("#nothing")).to_be_visible()
    page.fill("#search", "lends")
    expect(page.locator("del")).to_have_text(["cheque"])


def test_text_stays_text_and_long_lists_come_in_pages(report):
    text = "</script><!--<script> <img src=x onerror=alert(1)> $data \u2028 &amp;"
    entries = [Entry(f"<b>w{n}</b>", text, senses=[Sense(f"{text}{n}", definition=text)]) for n in range(250)]
    own = Dictionary(entries, title=text)
    page = report(own, own)
    expect(page.locator("#rows tr")).to_have_count(200)
    assert page.locator("#rows p").first.text_content() == text
    assert page.locator("img, #rows th b").count() == 0 and text in page.locator("h1").text_content()
    page.keyboard.press("End")
    expect(page.locator("#rows tr")).to_have_count(250)
