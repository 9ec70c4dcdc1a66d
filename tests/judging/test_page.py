"""A model's opinion on the review page, in real Chromium."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH, so the review page is not tested")
def test_a_disputed_lexeme_comes_first_and_shows_the_opinion(judge):
    judge("--limit", 24, llm="<b>oracle</b>")
    command = [sys.executable, *["-m", "lexlink", "review", "work.lexlink", "--port", "0", "--jobs", "1"]]
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server,
        sync_playwright() as browsers,
    ):
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line)))
            page = browsers.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"]).new_page()
            page.goto(address)
            expect(page.locator("#judge")).to_contain_text("<b>oracle</b> disputes", timeout=20_000)
            expect(page.locator("#pair .disputed")).to_contain_text("model: ")
            expect(page.locator("#tags .chosen.disputed")).to_be_visible()
            expect(page.locator("#queue li").first).to_contain_text("≠")
            expect(page.locator("main.fresh")).to_have_count(0)  # an earlier key would be ignored
            page.keyboard.press("Enter")
            page.keyboard.press("b")
            expect(page.locator("#judge")).to_have_text("Judged by <b>oracle</b>", timeout=20_000)
        finally:
            server.kill()
