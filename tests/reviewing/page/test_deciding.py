"""The page records what the reviewer meant, and nothing else."""

import os
import signal
from queue import Queue
from urllib.parse import urlsplit

from playwright.sync_api import expect

from lexlink.cli.review import _in_browser
from lexlink.reviewing.desk import Desk
from lexlink.reviewing.queue import Filter


def links_in(rows):
    return {(row["left_id"], row["right_id"], row["relation"]) for row in rows}


def test_keyboard_review_over_a_restart_of_the_server(start_server, inputs, visit):
    server = start_server(*inputs, "--method", "position", "--reviewer", "Ana Ruiz")
    tab = visit(server.address)
    assert "token" not in tab.page.url
    tab.press("j", "2", "ArrowDown", "n")
    tab.shows("#left .alone", "a mass of cloud")
    tab.press("Enter", "r", "ArrowRight", "ArrowDown", "a", "j", "r", "ArrowUp", "a", "Enter")
    tab.shows("#lemma", "light")

    server.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
    assert "Traceback" not in server.communicate()[1]
    tab.press("Enter")
    tab.shows("#refusal", "The server does not answer")
    tab.shows("#state", "Unchecked")

    again = start_server(port=urlsplit(server.address).port)
    visit(server.address).shows("#refusal", "with its token")
    visit(again.address).shows("#reviewer", "Ana Ruiz")
    tab.page.bring_to_front()
    tab.press("Escape", "Enter")
    expect(tab["#nothing"]).to_be_visible()
    tab.shows("#progress", "3 of 3 lexemes checked")
    accepted = {("1", "a"), ("4", "d"), ("5", "c"), ("6", "e")}
    assert links_in(tab.export()[1]) == {("2", "b", "broader"), *((*pair, "exact") for pair in accepted)}


def test_the_token_is_needed_and_reaches_the_browser_in_private(desk, served, visit, monkeypatch):
    tab = visit(served(desk).partition("?")[0])
    tab.shows("#refusal", "with its token")
    expect(tab["#queue li"]).to_have_count(0)

    opened = Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    with _in_browser(served(desk)):
        address, page = opened.get(timeout=20), tab.page.context.new_page()
        page.goto(address)
        expect(page.locator("#lemma")).to_have_text("bank")
    assert "secret" not in address


def test_a_refusal_names_the_step_and_stops_everything(desk, decide, visit, stored):
    tab = visit(desk)
    tab.press("e")
    decide(desk, "bank", (1, 1, True))
    tab.press("r", "Enter", "Enter", "a")
    tab.shows("#refusal", "Not saved on “bank”: Reject 1–a")
    tab.shows("#refusal", "ana accepted 2–b")
    assert stored(desk) == {("2", "b")}

    sheet = decide(desk, "bank", (0, 0, False), finish=True)
    tab.press("Escape", "r")
    tab.shows("#pair", "rejected")
    tab.shows("#outcome", "1–a")
    tab.shows("#progress", "1 of 3")
    desk.undo(sheet.id, sheet.undoable)
    tab.press("Escape", "Enter")
    tab.shows("#refusal", "ana undid")
    tab.shows("#state", "Partly checked")


def test_a_comment_has_lines_and_stays_with_its_lexeme(desk, visit, sheet_of):
    tab = visit(desk)
    tab.press("c")
    tab.type("unsure\nask Ana")
    tab.press("Tab", "r", "Escape", "s", "c")
    expect(tab["textarea"]).to_have_value("")
    tab.press("Control+Enter", "Escape", "b")
    tab.reload()
    tab.shows("#comments", "Unsent comment")
    tab.press("c", "Control+Enter")
    tab.shows("#comments", "1 comment")
    [step] = sheet_of(desk, "bank").history
    assert (step["comment"], step["verdicts"], sheet_of(desk, "bat").history) == ("unsure\nask Ana", [], [])


def test_no_act_reaches_a_lexeme_that_was_not_on_screen(desk, visit, stall, sheet_of):
    tab = visit(desk)
    # The second click comes at the moment that the next lexeme does.
    tab.page.evaluate("""() => new MutationObserver((_, observer) => {
        if (lemma.textContent !== "bat") return;
        observer.disconnect();
        document.querySelector("[data-do=finish]").click();
    }).observe(lemma, { childList: true })""")
    tab["[data-do=finish]"].dblclick()
    tab.settle()
    tab.shows("#lemma", "bat")
    assert sheet_of(desk, "bat").history == []

    go_on = stall(desk, "decide")
    tab.hurry("Enter", "r", "Enter")
    expect(tab["#waiting"]).to_be_visible()
    go_on.set()
    tab.settle()
    tab.shows("#status", "ignored")
    tab.shows("#lemma", "light")
    assert (sheet_of(desk, "bat").state, sheet_of(desk, "light").history) == ("checked", [])


def test_buttons_name_what_they_do(desk, visit, stored):
    tab = visit(desk)
    tab.choose("keeps money")
    tab.click("Reject 2–b")
    tab.choose("orilla")
    tab.click("Accept 1–a")
    expect(tab.page.get_by_role("button", name="No counterpart for a")).to_be_disabled()
    tab.press("n")
    tab.shows("#status", "1–a is accepted")
    tab.choose("a mass of cloud")
    tab.shows("#offers", "No counterpart for 3")
    tab.pair_with("banco")
    tab.click("Add link 3–b", "related")
    expect(tab["#tags .accepted"]).to_have_text(["✓", "≈ ✓"])
    tab.click("Accept both links, reject the rest")
    assert stored(desk) == {("1", "a"), ("3", "b")}
    tab.press("b", "c")
    expect(tab["#history p"]).to_have_text(
        ["Rejected 1–b, 2–a, 3–a", "Accepted 3–b (related)", "Accepted 3–b", "Accepted 1–a", "Rejected 2–b"]
    )


def test_undo_takes_only_ones_own_step_in_sight_and_can_be_redone(desk, decide, visit, stored, sheet_of):
    colleague = Desk(desk.project, desk.recipe, "bo")
    decide(colleague, "bat", (0, 1, True))
    tab = visit(desk, sheet_of(desk, "bat").id)
    tab.press("u")
    tab.shows("#status", "no step to undo")
    tab.click("bank noun")
    tab.press("Enter")
    decide(colleague, "bank", comment="agreed")
    tab.press("u")
    tab.shows("#lemma", "bank")
    assert stored(desk) == {("1", "a"), ("2", "b"), ("4", "d")}
    tab.press("u")
    tab.shows("#status", "Undone on “bank”: accepted 1–a, 2–b")
    tab.shows("#comments", "1 comment")
    assert stored(desk) == {("4", "d")}
    tab.click("Redo: accepted 1–a, 2–b")
    tab.shows("#state", "Checked")
    assert stored(desk) == {("1", "a"), ("2", "b"), ("4", "d")}


def test_homographs_are_told_apart_and_keep_their_own_steps(banks, visit, decide):
    first, second = (row["id"] for row in banks.listing(Filter(order="lemma"), 2)[0])
    tab = visit(banks, first)
    expect(tab["#queue .note"].filter(has_text="To tilt.")).to_be_visible()
    tab.press("c", "x", "Control+Enter", "Enter")
    other = visit(banks, second)
    other.shows("#homograph", "2")
    other.press("u")
    other.shows("#status", "no step to undo")
    assert (len(banks.links(checked=True)), banks.sheet(second).history) == (2, [])


def test_a_box_is_moved_shared_or_left_without_a_sense(banks, visit):
    def senses_of(word):
        return [link.left.definition[:5] for link in banks.links() if link.right.translations[0].text == word]

    tab = visit(banks, banks.listing(Filter(order="lemma"), 1)[0][0]["id"])
    tab.shows("#hint", "To move a box")
    tab.choose("Ufer")
    tab.pair_with("institution")
    tab.click("Move box b from 2 to 1")
    tab.pair_with("A row")
    tab.click("Move box b from 1 to 3")
    assert senses_of("Ufer") == ["A row"]
    tab.pair_with("sloping")
    tab.click("Attach it to 3 and 2")
    assert senses_of("Ufer") == ["The s", "A row"]

    tab.choose("Bank")
    tab.click("No counterpart for a")
    for checked in (False, True):
        last = tab.export(checked)[1][-1]
        assert (last["left_id"], last["relation"], last["right_text"]) == ("", "none", "Bank")
    tab.shows("#status", "boxes with no sense (1)")


def test_markup_stays_text(inputs, reopen, decide, visit):
    markup = "<img src=x onerror=alert(1)><b>"
    template = f"lemma,pos,definition,examples,translations,domain\n{','.join([markup] * 6)}\n"
    for path in inputs:
        path.write_text(template)
    decide(reopen(*inputs, method="position"), markup, (0, 0, True), comment=markup)
    inputs[0].write_text(template.replace("\n", f"\n{markup},{markup},new,,,\n", 1).rsplit("\n", 2)[0])
    tab = visit(reopen())
    tab.press("c")
    for place in ("#lemma", "#queue", "#right", "#lapsed", "#history"):
        tab.shows(place, markup)
    assert tab["main img, nav img"].count() == 0
