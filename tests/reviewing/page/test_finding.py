"""A reviewer can find the way, and the page says what is going on."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from lexlink.reviewing import desk as desk_module
from lexlink.reviewing.queue import Filter


@pytest.fixture
def desk_of(inputs, reopen):
    def desk_of(left, right, method="position"):
        for path, field, rows in zip(inputs, ("definition", "translations"), (left, right), strict=True):
            path.write_text(f"lemma,pos,{field}\n" + "".join(f"{a},noun,{b}\n" for a, b in rows), "utf-8")
        return reopen(*inputs, method=method)

    return desk_of


def test_the_list_counts_down_and_outlasts_a_reload(desk, visit):
    tab = visit(desk)
    tab["[name=order]"].select_option("lemma")
    tab["[name=pos]"].select_option("noun")
    tab.shows("#total", "2 lexemes")
    tab.settle()
    tab.click("reject the rest")
    expect(tab["#total"]).to_have_text("1 lexeme")
    tab.reload()
    assert [tab[f"[name={name}]"].input_value() for name in ("order", "pos")] == ["lemma", "noun"]
    tab.shows("#lemma", "bat")
    tab.press("b")
    tab.shows("#lemma", "bank")
    tab.click("Clear filters")
    expect(tab["#queue bdi"]).to_have_text(["bat", "light"])
    tab.search("cloud")
    expect(tab["#queue bdi"]).to_have_text(["bank"])
    tab.press("/", "Escape")
    expect(tab["#queue bdi"]).to_have_text(["bat", "light"])


def test_search_puts_whole_words_first_and_shows_the_match(desk_of, visit):
    words = {"saab": "auto", "rule": "sääntö", "gets": "saa", "weather": "ilma; sää"}
    tab = visit(desk_of([(word, "a thing") for word in words], words.items()))
    tab.search("sää")
    expect(tab["#queue bdi"]).to_have_text(["weather", "gets", "saab", "rule"])
    expect(tab["#queue .note"]).to_have_text(["sää", "saa", "sääntö"])


def test_search_in_the_random_order_finds_what_cannot_be_sampled(desk_of, visit):
    desk = desk_of([("bank", "***"), ("bat", "a club")], [("bank", "orilla"), ("bat", "bate")], "fast")
    assert "bank" not in [row["lemma"] for row in desk.listing(Filter(order="sample"), 2)[0]]
    tab = visit(desk)
    tab["[name=order]"].select_option("sample")
    tab.search("bank")
    expect(tab["#queue bdi"]).to_have_text(["bank"])


def test_the_sample_is_explained(desk_of, decide, visit):
    rows = [(f"w{letter}", "a thing") for letter in "abcdefghijklmn"]
    desk = desk_of(rows, rows)
    drawn = [row["lemma"] for row in desk.listing(Filter(order="sample"), 14)[0]]
    for lemma in drawn[:10]:
        decide(desk, lemma, (0, 0, lemma != drawn[0]))
    tab = visit(desk)
    tab.click("Unchecked links")
    tab.shows("#sample", "about 90% are right. That is judged from 10 lexemes taken at random")
    tab.click("Check lexemes at random")
    tab.press("s")
    tab.shows("#skipped", f"The sample stops at “{drawn[10]}”")
    tab.click("Go back to it", "Re-score")
    tab.shows("#lemma", drawn[10])
    tab.shows("#learn", "your sample of 10 lexemes is discarded")


def test_a_running_rescore_shows_after_a_reload(desk, visit, stall, monkeypatch):
    monkeypatch.setattr(desk_module, "rescore", lambda _, recipe: (recipe, {"improved": True, "lexemes": 1}))
    go_on = stall(desk_module, "rescore")
    tab = visit(desk)
    tab.shows("#estimate", "too few to sample")
    with tab.page.expect_request("**/rescore"):
        tab.click("Re-score", "Learn and re-score")
    tab.reload()
    tab.shows("#rescore", "Re-scoring…")
    go_on.set()
    tab.shows("#status", "Learning from 1 lexeme made the model better")
    expect(tab["#rescore"]).to_be_enabled()


def test_evidence_is_in_words_and_names_the_rival(inputs, reopen, visit, sheet_of):
    desk = reopen(*inputs)
    tab = visit(desk, sheet_of(desk, "bank").id)
    tab.choose("beside a river")
    tab.press("e")
    tab.shows("#reasons", "both have “river”")
    tab.shows("#reasons", "in favour")
    tab.shows("#reasons", "The nearest rival, “")
    tab.press("Enter")
    tab.click("Re-score", "Learn and re-score")
    tab.shows("#status", "Learning from 1 lexeme gave no clear gain")


def test_the_chosen_pair_stays_in_sight_and_tags_stay_apart(desk_of, decide, visit):
    left = [("set", f"meaning {n}. " + "and so on " * 12 * (n > 5)) for n in range(24)]
    desk = desk_of(left, [("set", f"word {n}. " + "etcetera " * 12 * (n > 5)) for n in range(20)])
    decide(desk, "set", *[(n, 0, True) for n in range(5)])
    tab = visit(desk)
    boxes = tab["#tags button"].evaluate_all(
        "(tags) => tags.map((tag) => tag.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) > 8
    for a, b in combinations(boxes, 2):
        assert max(a["top"], b["top"]) >= min(a["bottom"], b["bottom"]) or (
            max(a["left"], b["left"]) >= min(a["right"], b["right"])
        )
    tab.press("k", "c", "Escape", "c")
    for side in ("left", "right"):
        expect(tab[f"#{side} [aria-selected=true]"]).to_be_in_viewport(ratio=0.9)
    tab.press("Escape", "j")
    tab["#right"].evaluate("(column) => (column.scrollTop = 400)")
    tab.choose("meaning 23.")
    assert tab["#right"].evaluate("(column) => column.scrollTop") == 400


def test_a_new_edition_shows_what_changed(desk, decide, inputs, reopen, visit):
    for lemma in ("bank", "bat", "light"):
        decide(desk, lemma, (0, 0, True), finish=True)
    text = inputs[0].read_text("utf-8").replace("a flying mammal", "a small flying beast")
    inputs[0].write_text(text.replace("6,light,adjective,of little weight", "7,bank,noun,a row of keys"))
    tab = visit(reopen())
    tab.shows("#progress", "3 changed")
    tab.click("bank noun")
    tab.shows("#lapsed", "4 is new")
    tab.shows("#left .new", "a row of keys")
    tab.press("Enter")
    tab.click("bat noun")
    expect(tab["#lapsed ins"]).to_have_text(["small", "beast"])
    expect(tab["#lapsed del"]).to_have_text(["mammal"])
    tab.shows("#lapsed", "Enter settles it")
    tab.press("Enter")
    tab.click("light adjective", "Settle the changes")
    expect(tab["#progress"]).to_have_text("2 of 2 lexemes checked")


def test_exports_are_named_and_an_empty_one_is_refused(desk, visit):
    tab = visit(desk)
    tab.click("Export")
    expect(tab["[value=xlsx]"]).to_have_text("Excel workbook (.xlsx)")
    tab["[name=checked]"].check()
    tab.click("Download")
    tab.shows("#refusal", "No link has been accepted yet")
    tab.click("Close", "Accept 1–a")
    exports = [tab.export(checked) for checked in (False, True)]
    assert [(name, len(rows)) for name, rows in exports] == [("work.csv", 5), ("work-checked.csv", 1)]
