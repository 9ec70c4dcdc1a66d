"""The page, in real Chromium."""

import csv
import os
import signal
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect


@pytest.fixture
def visit(browser):
    """Open a tab. No script may fail, and nothing may be fetched from elsewhere."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 720}), []

    def visit(address):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: address in request.url or faults.append(request.url))
        page.goto(address)
        expect(page.locator("#lemma")).to_be_visible(timeout=20_000)
        press(page)
        return page

    yield visit
    context.close()
    assert not faults


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("main")).to_have_attribute("aria-busy", "false", timeout=20_000)


def downloaded(download):
    with open(download.value.path(), encoding="utf-8-sig") as stream:
        return {(row["left_id"], row["right_id"], row["relation"]) for row in csv.DictReader(stream)}


def test_keyboard_review_undo_restart_and_export(start_server, inputs, visit):
    server = start_server(*inputs, "--method", "position", "--reviewer", "ana")
    page = visit(server.address)
    expect(page.locator("#lemma")).to_have_text("bank")
    press(page, "j", "2", "ArrowDown", "n")
    expect(page.locator("#left .alone")).to_contain_text("a mass of cloud")
    press(page, "c", *"sure", "Enter", "Enter")
    expect(page.locator("#lemma")).to_have_text("bat")
    press(page, "r", "ArrowRight", "ArrowDown", "a", "j", "r", "ArrowUp", "a", "Enter", "Enter")
    expect(page.locator("#nothing")).to_be_visible()
    expect(page.locator("#progress")).to_have_text("3 of 3 lexemes checked")

    server.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
    assert "Traceback" not in server.communicate()[1]
    start_server(port=urlsplit(server.address).port)
    page.reload()
    press(page, "u")
    expect(page.locator("#lemma")).to_have_text("light")
    expect(page.locator("#progress")).to_have_text("2 of 3 lexemes checked")
    press(page, "/", *"CLOUD", "Enter", "c")
    expect(page.locator("#history li", has_text="sure")).to_contain_text("ana")
    with page.expect_download() as download:
        press(page, "Escape", "x", "Tab", "Space", "Tab", "Enter")
    assert downloaded(download) == {
        *(("1", "a", "exact"), ("2", "b", "broader"), ("4", "d", "exact"), ("5", "c", "exact"))
    }


def test_mouse_review_in_two_tabs_and_without_a_server(start_server, inputs, visit):
    server = start_server(*inputs, "--method", "position")
    other, page = visit(server.address), visit(server.address)

    def click(*names):
        for name in names:
            page.get_by_role("button", name=name).click()

    page.locator("#tags button").last.click()
    click("Reject")
    page.get_by_text("a mass of cloud").click()
    page.get_by_text("banco").click()
    click("Add link", "related")
    expect(page.locator("#tags .accepted")).to_have_text("≈ ✓")

    press(other, "Enter")
    expect(other.locator("#status")).to_contain_text("Not saved: this lexeme was changed elsewhere")
    expect(other.locator("#tags .accepted")).to_have_text("≈ ✓")

    click("Undo", "Accept all")
    expect(page.locator("#lemma")).to_have_text("bat")
    page.get_by_label("Part of speech").select_option("adjective")
    expect(page.locator("#queue bdi")).to_have_text(["light"])
    with page.expect_download() as download:
        click("Export", "Download")
    assert {link for link in downloaded(download) if link[0] < "4"} == {
        ("1", "a", "exact"),
        ("3", "b", "exact"),
    }

    server.kill()
    server.wait()
    click("Accept all")
    expect(page.locator("#status")).to_contain_text("Not saved")
    expect(page.locator("#state")).to_have_text("Unchecked")


def test_markup_stays_text_and_changed_senses_are_marked(start_server, inputs, reopen, decide, visit):
    markup = "<img src=x onerror=alert(1)><b>"
    template = f"lemma,pos,definition,examples,translations,domain\n{','.join([markup] * 6)}\n"
    for path in inputs:
        path.write_text(template)
    decide(reopen(*inputs, method="position"), markup, (0, 0, True), comment=markup)
    inputs[0].write_text(template.replace("\n", f"\n{markup},{markup},new,,,\n", 1).rsplit("\n", 2)[0])
    page = visit(start_server().address)
    press(page, "c", "Escape")
    expect(page.locator("#state")).to_contain_text("Changed")
    for place in ("#lemma", "#queue", "#right", "#lapsed mark", "#history"):
        expect(page.locator(place)).to_contain_text(markup)
    assert page.locator("main img, nav img").count() == 0
    press(page, "Enter")
    expect(page.locator("#progress")).to_have_text("1 of 1 lexeme checked")


def test_evidence_and_rescoring_on_request(start_server, inputs, visit):
    page = visit(start_server(*inputs).address)
    press(page, "/", *"river", "Enter", "e")
    expect(page.locator("#reasons")).to_contain_text("“river”")
    press(page, "Enter")
    page.get_by_role("button", name="Re-score").press("Enter")
    expect(page.locator("#status")).to_contain_text("no clear gain from 1 lexeme", timeout=20_000)
