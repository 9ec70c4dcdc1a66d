"""Reviewing how an edition's translation boxes attach."""

import json
from unittest.mock import Mock

import pytest

import lexlink
from lexlink.formats.links import read_links
from lexlink.formats.wiktionary import wiktextract
from lexlink.text.glosses import Gloss, Habits

SENSES = ["land beside a river", "a business that keeps money", "a mass of cloud"]
WORDS = [
    {"word": "Ufer", "lang_code": "de", "sense": "beside a river"},
    {"word": "Bank", "lang_code": "de", "sense": "money business"},
    {"word": "banc", "lang_code": "fr", "sense_index": 3},
]


def write(path, senses=SENSES, words=WORDS):
    record = {"word": "bank", "lang_code": "en", "pos": "noun", "translations": words}
    path.write_text(json.dumps(record | {"senses": [{"glosses": [gloss]} for gloss in senses]}) + "\n")
    return path


def attached(edition, project):
    found = lexlink.attach(edition, method="tversky", decisions=project)
    return {(row.translation, row.definition, row.evidence) for row in found}


def test_the_page_proposes_what_attach_gives(tmp_path, reopen, decide, project):
    edition = write(tmp_path / "en.jsonl")
    desk = reopen(edition, method="tversky")
    for _ in range(2):
        shown = {(link.right.translations[0].text, link.left.definition) for link in desk.links()}
        assert shown == {row[:2] for row in attached(edition, project)}
        assert ("banc", SENSES[2]) in shown
        sheet = decide(desk, "bank", (2, 0, True))
    number, *_ = desk.evidence(sheet.id)[-1]
    assert "number names this sense" in number.text
    assert ("Ufer", SENSES[2], "review") in attached(edition, project)


def test_a_box_keeps_its_decision_as_it_gains_translations(tmp_path, reopen, decide, project):
    edition = write(tmp_path / "en.jsonl")
    decide(reopen(edition, method="tversky"), "bank", (2, 0, True), (1, 2, True))
    more = [{"word": "banc", "lang_code": "ca"}, WORDS[0] | {"word": "orilla", "lang_code": "es"}]
    write(edition, SENSES[::-1], [*more, *WORDS[::-1]])
    reviewed = {row[:2] for row in attached(edition, project) if row[2] == "review"}
    assert reviewed == {("Ufer", SENSES[2]), ("orilla", SENSES[2]), ("banc", SENSES[1])}
    assert reopen().progress()["changed"] == 0

    write(edition, words=[WORDS[0] | {"sense": "a slope"}])
    assert "review" not in {row[2] for row in attached(edition, project)}
    assert reopen().progress()["changed"] == 1


def test_a_rejected_guess_moves_on_as_in_attach(tmp_path, reopen, decide, project):
    edition = write(tmp_path / "en.jsonl", words=[{"word": "Ufer", "lang_code": "de"}])
    desk = reopen(edition)
    [guess] = desk.links()
    sheet = decide(desk, "bank", (SENSES.index(guess.left.definition), 0, False))
    [given] = lexlink.attach(edition, decisions=project)
    assert given.definition != guess.left.definition
    assert [pair.left for pair in sheet.pairs if pair.linked] == [given.sense]
    assert [(x.left.definition, x.confidence) for x in desk.links()] == [(given.definition, given.confidence)]


def test_an_export_with_a_box_that_has_no_sense_reads_back(tmp_path, reopen, decide, project, cli):
    desk = reopen(write(tmp_path / "en.jsonl"), method="tversky")
    decide(desk, "bank", (0, 0, True), (1, 1, True), finish=True)
    for name, said in {"a.csv": "and then", "a.jsonl": "and then", "a.ttl": "cannot hold"}.items():
        assert f"{said} the boxes with no sense (1)" in cli("review", project, "-o", tmp_path / name).stderr
        assert len(read_links(tmp_path / name)) == 2


def test_a_target_language_picks_the_entries(tmp_path, reopen):
    edition = write(tmp_path / "en.jsonl")
    edition.write_text(
        edition.read_text() + edition.read_text().replace("bank", "rim").replace('"fr"', '"ca"')
    )
    assert reopen(edition, method="tversky").progress()["lexemes"] == 2
    assert reopen(target_language="fr").progress()["lexemes"] == 1


@pytest.mark.parametrize(("command", "jobs"), [("attach", 1), ("attach", 2), ("audit", 2), ("train", 1)])
def test_commands_count_the_decisions_that_no_longer_apply(
    command, jobs, tmp_path, reopen, decide, project, cli, monkeypatch
):
    edition = write(tmp_path / "en.jsonl")
    decide(reopen(edition, method="tversky"), "bank", (0, 0, True), (1, 1, True))
    write(edition, ["a slope", *SENSES[1:]])
    edition.write_text(edition.read_text() + edition.read_text().replace("bank", "rim"))
    monkeypatch.setattr(wiktextract, "BATCH_BYTES", 100)  # so that the workers get batches
    said = cli(command, edition, "--decisions", project, "--jobs", jobs, "-o", tmp_path / "out.csv").stderr
    assert "1 of 2 decisions applied" in said and "1 not applied (bank)" in said


def test_decisions_take_no_second_pass_and_outlast_a_target_language(
    tmp_path, reopen, decide, project, cli, monkeypatch
):
    edition = write(tmp_path / "en.jsonl")
    decide(reopen(edition, method="tversky"), "bank", (0, 0, True), (1, 1, True))
    passes = Mock(wraps=wiktextract.batches)
    monkeypatch.setattr(wiktextract, "batches", passes)
    said = cli("attach", edition, "--decisions", project, "--target-language", "fi", "--jobs", 1).stderr
    assert "2 of 2 decisions applied" in said and passes.call_count == 1


def test_a_decision_holds_once_its_heading_is_read_as_a_number(
    tmp_path, reopen, decide, project, monkeypatch
):
    words = [WORDS[0] | {"sense": "sense no. 1"}, WORDS[1] | {"sense": "sense no. 2"}]
    edition = write(tmp_path / "en.jsonl", words=words)
    with monkeypatch.context() as earlier:
        earlier.setattr(Habits, "parse", lambda habits, heading: Gloss(heading))
        decide(reopen(edition, method="tversky"), "bank", (2, 1, True))
    assert attached(edition, project) >= {("Ufer", SENSES[0], "number"), ("Bank", SENSES[2], "review")}
    assert reopen(reread=True).progress()["changed"] == 0
    assert ("Bank", SENSES[2], "review") in attached(edition, project)
