"""Decisions are final, follow their senses through editions, and never land on another."""

import pickle
import shutil
import sqlite3
from pathlib import Path

import pytest

import lexlink
from lexlink.errors import InputError, UsageError
from lexlink.lexicon import Lexeme
from lexlink.project import is_project, load_decisions
from lexlink.reviewing.desk import ConflictError, Step
from lexlink.reviewing.queue import Filter


def linked(links, lemma):
    return {(link.left.id, link.right.id, link.relation) for link in links if link.left.lemma == lemma}


def relink(left, right, project):
    return lexlink.link(left, right, method="position", decisions=project)


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_decisions_are_final_in_either_order(desk, decide, inputs, project):
    decide(desk, "bat", (0, 1, True, "broader"), (1, 0, True, "exact"), finish=True)
    assert linked(relink(*inputs, project), "bat") == {("4", "d", "broader"), ("5", "c", "exact")}
    assert linked(relink(*inputs[::-1], project), "bat") == {("d", "4", "narrower"), ("c", "5", "exact")}
    assert list(desk.links().rows()) == list(relink(*inputs, project).rows())
    assert len(pickle.loads(pickle.dumps(load_decisions(project)))) == 4


def test_decisions_follow_renumbered_and_reordered_senses(desk, decide, inputs, reopen, sheet_of):
    decide(desk, "bat", (0, 1, True, "related"), finish=True)
    edit(
        inputs[0],
        "a flying mammal\n5,bat,noun,a club for games",
        "a club for games\n5,bat,noun,a flying mammal",
    )
    desk = reopen()
    assert linked(desk.links(), "bat") == {("5", "d", "related")}
    assert sheet_of(desk, "bat").state == "checked"


def test_a_changed_sense_returns_to_the_queue(desk, decide, inputs, reopen, sheet_of, project):
    decide(desk, "bat", (0, 1, True), (1, 0, True), finish=True)
    edit(inputs[0], "a flying mammal", "a blink of an eye")
    assert ("4", "d", "exact") not in linked(relink(*inputs, project), "bat")
    desk = reopen()
    assert [(row["lemma"], row["state"]) for row in desk.listing(Filter(), 1)[0]] == [("bat", "changed")]
    sheet = sheet_of(desk, "bat")
    assert [pair.decided for pair in sheet.pairs] == [False, False, True, True]
    assert {(old["left_text"], old["left_changed"], old["right_changed"]) for old in sheet.lapsed} == {
        ("a flying mammal", True, False)
    }

    sheet = decide(desk, "bat", finish=True)
    assert (sheet.state, sheet.lapsed) == ("checked", [])
    assert sheet_of(reopen(reread=True), "bat").state == "checked"
    assert desk.undo(sheet.id, sheet.history[0]["id"]).state == "changed"

    edit(inputs[0], "a blink of an eye", "a flying mammal")
    assert linked(reopen().links(checked=True), "bat") == {("4", "d", "exact"), ("5", "c", "exact")}


def test_a_lost_lexeme_is_shown_until_dismissed(desk, decide, inputs, reopen, sheet_of):
    decide(desk, "light", (0, 0, True))
    edit(inputs[1], "e,light,adjective,not heavy,ligero\n", "")
    desk = reopen()
    sheet = sheet_of(desk, "light")
    assert (sheet.state, sheet.pairs, len(sheet.lapsed)) == ("changed", [], 1)
    assert len(desk.links()) == 4
    assert decide(desk, "light", finish=True).state == "gone"
    assert reopen(reread=True).progress()["lexemes"] == 2


def test_a_new_sense_is_not_covered_by_earlier_decisions(desk, decide, inputs, reopen, sheet_of):
    decide(desk, "light", finish=True)
    edit(inputs[1], "e,light", "f,light,adjective,pale,claro\ne,light")
    sheet = sheet_of(reopen(), "light")
    assert (sheet.state, [pair.decided for pair in sheet.pairs]) == ("changed", [False, True])
    assert [(change.side, change.position) for change in sheet.changes] == [("right", 0)]
    assert decide(desk, "light", comment="later").state == "changed"


def test_a_changed_example_is_shown_as_such(inputs, reopen, decide, sheet_of):
    inputs[0].write_text("lemma,pos,definition,examples\nbat,noun,a club,swing a bat\n")
    decide(reopen(*inputs, method="position"), "bat", finish=True)
    edit(inputs[0], "swing", "hold")
    [change] = sheet_of(reopen(), "bat").changes
    assert change.wording == [
        ("kept", "a club ·"),
        ("removed", "swing"),
        ("added", "hold"),
        ("kept", "a bat"),
    ]


def test_senses_that_read_alike_keep_their_own_decisions(inputs, reopen, decide, project):
    edit(inputs[0], "a club for games", "a flying mammal")
    decide(reopen(*inputs, method="position"), "bat", (1, 0, True))
    assert linked(reopen().links(checked=True), "bat") == {("5", "c", "exact")}
    edit(inputs[0], "5,bat,noun,a flying mammal\n", "")
    assert linked(reopen().links(checked=True), "bat") == set()


def test_lexemes_without_decisions_are_not_hashed(desk, decide, project):
    class Unhashed:
        lemma, mends = "crane", ()

    decide(desk, "bat", finish=True)
    assert load_decisions(project).on(Lexeme("crane", "noun", [Unhashed()], [Unhashed()])) == []


def test_undo_restores_the_earlier_decision_and_keeps_the_record(desk, decide):
    first = decide(desk, "light", (0, 0, True, "related"))
    second = decide(desk, "light", (0, 0, False))
    with pytest.raises(ConflictError):
        desk.undo(first.id, first.history[0]["id"])
    with pytest.raises(ConflictError):
        desk.decide(first.id, Step(first.version, finish=True))
    sheet = desk.undo(first.id, second.history[0]["id"])
    assert (sheet.pairs[0].linked, sheet.pairs[0].relation) == (True, "related")
    assert [(step["reviewer"], step["undone_by"]) for step in sheet.history] == [
        ("ana", "ana"),
        ("ana", None),
    ]


def test_a_page_from_before_the_new_edition_cannot_write(desk, sheet_of, inputs, reopen):
    sheet = sheet_of(desk, "bat")
    edit(inputs[0], "a flying mammal", "a blink of an eye")
    with pytest.raises(ConflictError):
        reopen().decide(sheet.id, Step(sheet.version, finish=True))


def test_inputs_the_other_way_round_are_refused(desk, decide, inputs, reopen):
    decide(desk, "bat", finish=True)
    with pytest.raises(UsageError, match="other way round"):
        reopen(*inputs[::-1])


def test_other_files_and_later_formats_are_refused(desk, project, inputs, tmp_path):
    assert [is_project(path) for path in (project, inputs[0], tmp_path, tmp_path / "no")] == [
        True,
        *[False] * 3,
    ]
    with pytest.raises(InputError, match="not a review project"):
        load_decisions(inputs[0])
    db = sqlite3.connect(project)
    db.execute("PRAGMA user_version = 99")
    db.close()
    with pytest.raises(InputError, match="a later lexlink"):
        load_decisions(project)


def test_a_project_of_format_1_opens(project, inputs, reopen, sheet_of):
    """The file is kept as lexlink 0.1 wrote it. Never make it again: add another for a new format."""
    shutil.copy(Path(__file__).with_name("format-1.lexlink"), project)
    expected = {("4", "d", "broader"), ("5", "c", "exact")}
    assert linked(relink(*inputs, project), "bat") == expected
    # First from its own copy of the senses, since its inputs had other names; then from the dictionaries.
    for desk in (reopen(), reopen(*inputs)):
        assert linked(desk.links(checked=True), "bat") == expected
        assert [(step["reviewer"], step["comment"]) for step in sheet_of(desk, "bat").history] == [
            *(("ana", "murciélago is the animal"), ("ana", ""))
        ]
        assert [sheet_of(desk, lemma).state for lemma in ("bank", "light")] == ["unchecked", "changed"]


def test_renumbering_never_passes_a_decision_to_a_twin(inputs, reopen, decide, sheet_of):
    edit(inputs[0], "a club for games", "a flying mammal")
    decide(reopen(*inputs, method="position"), "bat", (1, 0, True))
    edit(inputs[0], "5,bat", "7,bat")
    edit(inputs[0], "4,bat", "5,bat")
    desk = reopen()
    assert (len(desk.links(checked=True)), sheet_of(desk, "bat").state) == (0, "changed")


def test_twins_under_different_parents_are_followed(inputs, reopen, decide):
    def bats(*parents):
        senses = [
            lexlink.Sense(str(n), "bat", "noun", definition="figurative", parent_definition=parent)
            for n, parent in enumerate(parents)
        ]
        return lexlink.Dictionary([lexlink.Entry("bat", "noun", senses=senses)])

    decide(reopen(bats("a club", "a mammal"), inputs[1], method="position"), "bat", (1, 1, True))
    [link] = reopen(bats("a mammal", "a club"), inputs[1]).links(checked=True)
    assert (link.left.id, link.left.parent_definition) == ("0", "a mammal")


@pytest.mark.parametrize(
    "main",
    [
        '<TEI xmlns:xi="http://www.w3.org/2001/XInclude"><body><xi:include href="b.xml"/></body></TEI>',
        '<!DOCTYPE TEI [<!ENTITY b SYSTEM "b.xml">]><TEI><body>&b;</body></TEI>',
    ],
)
def test_a_change_in_an_included_file_is_noticed_after_a_move(main, inputs, reopen, decide, project, cli):
    (tei := project.with_name("main.tei")).write_text(main)
    (part := project.with_name("b.xml")).write_text(
        "<entry><form><orth>bat</orth></form><sense><def>a flying mammal</def></sense></entry>"
    )
    decide(reopen(tei, inputs[1], method="position"), "bat", (0, 1, True))
    (moved := project.with_name("moved")).mkdir()
    project, _, part, _ = (path.rename(moved / path.name) for path in (project, tei, part, inputs[1]))
    assert "never written over" in cli("review", project, "-o", part, "--output-format", "csv").stderr
    assert "1 links written" in cli("review", project, "--checked").stderr
    edit(part, "a flying mammal", "a blink")
    assert "1 are back in the queue" in cli("review", project, "--checked").stderr


@pytest.mark.parametrize("command", ["link", "enrich", "pivot"])
def test_commands_count_the_decisions_that_no_longer_apply(
    command, cli, desk, decide, reopen, inputs, project, examples
):
    def summary(left, right):
        both = (
            [right, examples / "english-french.csv", "--via", left] if command == "pivot" else [left, right]
        )
        return cli(command, *both, "--decisions", project, "--jobs", 1).stderr

    decide(desk, "bat", (0, 1, True), (1, 0, True), finish=True)
    assert summary(*inputs).endswith("4 of 4 decisions applied\n")
    edit(inputs[0], "a flying mammal", "a blink of an eye")
    said = summary(*inputs)
    assert "2 of 4 decisions applied" in said and "2 not applied (bat): their senses have changed" in said
    said = summary(examples / "english.csv", examples / "english-german.csv")
    assert "4 not applied (bat): they were made on left.csv with right.csv" in said
    decide(reopen(), "bat", finish=True)
    said = summary(*inputs)
    assert "4 of 6 decisions applied" in said and "not applied" not in said
