import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexlink
from lexlink import Dictionary, Entry, Sense
from lexlink.engine.labelling import Verdict
from lexlink.reviewing.desk import Desk, Step
from lexlink.reviewing.queue import Filter
from lexlink.reviewing.sources import refresh

MIRRORED = {"left-only": "right-only", "right-only": "left-only", "split": "merged", "merged": "split"}


@pytest.fixture
def editions(examples):
    return examples / "english.csv", examples / "english-second.csv"


def dictionary(**entries):
    senses = {lemma: [Sense(definition=text) for text in texts] for lemma, texts in entries.items()}
    return Dictionary([Entry(lemma, "noun", "en", each) for lemma, each in senses.items()])


def brief(comparison):
    return {(d.status, d.left and d.left.id, d.right and d.right.id, d.missing) for d in comparison}


def test_two_editions(editions):
    comparison = lexlink.compare(*editions)
    assert {
        (d.status, d.left.id, d.right.id) for d in comparison if d.status != "same" and not d.missing
    } == {
        ("split", "bat.2", "bat.2"),
        ("split", "bat.2", "bat.3"),
        ("matched", "bank.2", "bank.2"),
        ("matched", "mouse.2", "mouse.2"),
    }
    gaps = {(d.left if d.status == "left-only" else d.right).id: d for d in comparison if d.missing}
    assert {name: (gap.status, gap.missing) for name, gap in gaps.items()} == {
        "blog.1": ("right-only", "headword"),
        "crane.3": ("right-only", "part of speech"),
        "light.3": ("right-only", "sense"),
        "bank.3": ("left-only", "sense"),
    }
    assert gaps["blog.1"].left is None and gaps["light.3"].left.lemma == "light"
    assert ("same", "bank.4", "bank.3", None) in brief(comparison)
    assert comparison[:4] == sorted(gaps.values(), key=lambda gap: -gap.confidence)
    assert comparison.are_editions and comparison.summary.right.headwords == 1


def test_swapping_the_inputs_mirrors_the_result(editions):
    back = brief(lexlink.compare(*editions[::-1]))
    assert brief(lexlink.compare(*editions)) == {(MIRRORED.get(s, s), b, a, m) for s, a, b, m in back}


def test_rivals_keep_the_links_of_link(examples):
    inputs = examples / "english.csv", examples / "english-french.csv"
    comparison = lexlink.compare(*inputs)
    linked = {(d.left.id, d.right.id) for d in comparison if not d.missing}
    assert linked == {(link.left.id, link.right.id) for link in lexlink.link(*inputs)}
    assert not comparison.are_editions


def test_an_unchanged_sense_is_accounted_for():
    old = ["a person who plays the piano", "a person who plays the piano for money"]
    new = dictionary(pianist=[*old, "a person who plays the piano well"])
    comparison = lexlink.compare(dictionary(pianist=old), new)
    assert [d.status for d in comparison] == ["right-only", "same", "same"]
    assert comparison[0].confidence < 0.9


def test_a_sense_is_known_by_its_definition_when_its_translations_change():
    def edition(*words):
        texts = ("land by a river", "land by a lake")
        senses = [
            Sense(text, definition=text, translations=word) for text, word in zip(texts, words, strict=True)
        ]
        return Dictionary([Entry("bank", "noun", "en", senses)])

    comparison = lexlink.compare(edition("rive", "bord"), edition("bord", "rive"))
    assert [(d.status, d.left.id == d.right.id, d.confidence) for d in comparison] == [
        ("matched", True, 1)
    ] * 2


def test_only_the_very_same_text_is_the_same():
    (only,) = lexlink.compare(dictionary(bank=["Land by a river."]), dictionary(bank=["land by a river"]))
    assert (only.status, only.confidence) == ("matched", 1)


def test_a_sense_without_text_is_no_sure_gap():
    left = dictionary(bank=["land by a river"], bat=["a flying mammal"])
    right = dictionary(bank=["land by a river"], bat=[""])
    assert {d.confidence for d in lexlink.compare(left, right) if d.missing} == {0.5}


def test_glosses_meet_headwords(examples):
    senses = [Sense(id="a", translations=["crane", "bat"]), Sense(id="b", translations=["zebra"])]
    comparison = lexlink.compare(Dictionary([Entry("ndege", "noun", "sw", senses)]), examples / "english.csv")
    assert ("left-only", "b", None, "headword") in brief(comparison)


TEXTS = st.lists(st.sampled_from(["", "a river", "land by a river", "a firm that keeps money"]), max_size=4)


@given(TEXTS, TEXTS, TEXTS)
def test_every_sense_is_linked_or_one_sided_once(one, other, more):
    left, right = dictionary(bat=["a club"], bank=one, dam=more), dictionary(bat=["a club"], bank=other)
    comparison = lexlink.compare(left, right)
    for side, own in (("left", left), ("right", right)):
        alone = [getattr(d, side).id for d in comparison if d.status == f"{side}-only"]
        linked = {getattr(d, side).id for d in comparison if not d.missing}
        assert sorted([*alone, *linked]) == sorted(sense.id for sense in own.senses)
    assert {d.status for d in lexlink.compare(left, left)} == {"same"}


def test_decisions_are_final(editions, tmp_path, cli):
    project = tmp_path / "work.lexlink"
    desk = Desk(project, refresh(project, editions), "ana")
    sheet = desk.sheet(desk.listing(Filter(text="light", state=""), 1)[0][0]["id"])
    desk.decide(sheet.id, Step(sheet.version, [Verdict(0, 2, True), Verdict(1, 1, True)], finish=True))
    result = cli("compare", *editions, "--decisions", project)
    rows = [row[:6] for row in csv.reader(result.stdout.splitlines()) if row[1] == "light"]
    assert [(row[0], row[4], row[5]) for row in rows] == [
        ("right-only", "light.1", "1.0"),
        ("matched", "light.3", "1.0"),
        ("same", "light.2", "1.0"),
    ]
    assert "6 of 6 decisions applied" in result.stderr


def test_the_table_and_the_summary(editions, tmp_path, cli):
    result = cli("compare", *editions, "-o", tmp_path / "out.csv")
    header, first, *_ = (tmp_path / "out.csv").read_text("utf-8").splitlines()
    assert header == "status,lemma,pos,left_id,right_id,confidence,left_text,right_text"
    assert first.startswith("right-only,blog,noun,,blog.1,1.0,,a website")
    assert "3 of 19 senses are only here: 1 of words that both have, 1 in a part" in result.stderr
    assert list(lexlink.compare(*editions).rows()[0]) == header.split(",")


def test_outputs_that_are_refused(editions, tmp_path, cli):
    assert cli("compare", *editions, "-o", tmp_path / "out.ttl").exit_code == 2
    assert "this is an input" in cli("compare", *editions, "-o", editions[0]).stderr
