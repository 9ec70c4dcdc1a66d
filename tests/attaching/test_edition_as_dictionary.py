import json
from io import BytesIO

import pytest

import lexlink
from lexlink.errors import InputError
from lexlink.formats.options import ReadOptions
from lexlink.formats.patches import wiktextract
from lexlink.lexicon import Addition, Label


@pytest.mark.parametrize("name", ["edition.jsonl", "edition.ttl"])
def test_a_target_language_makes_it_bilingual(examples, name):
    entries = {e.lemma: e for e in lexlink.read(examples / name, target_language="deu").entries}
    assert [[t.text for t in s.translations] for s in entries["bank"].senses] == [
        ["Bank"],
        ["Ufer"],
        [],
        ["Blutbank"],
    ]
    assert entries["mouse"].forms == ("mice",)
    loose = entries["mouse"].senses[-1]
    assert (loose.indicator, loose.translations[0].text) == ("to sail against the wind", "kreuzen")
    with pytest.raises(InputError, match="no translations into ko"):
        lexlink.read(examples / name, target_language="ko")


def test_sub_senses_labels_and_examples(edition):
    child = {
        "glosses": ["A mass.", "A shoal."],
        "raw_glosses": ["A mass.", "(nautical) A shoal."],
        "topics": ["nautical", "transport"],
        "examples": [{"text": "The ship hit a bank."}],
    }
    path = edition({"senses": ["A mass.", child, "A mass. A cloud."]})
    _, shoal, cloud = lexlink.read(path).senses
    assert (shoal.number, shoal.parent, shoal.parent_definition, shoal.definition) == (
        "1.1",
        "1",
        "A mass.",
        "A shoal.",
    )
    assert (shoal.labels, shoal.examples) == ((Label("domain", "nautical"),), ("The ship hit a bank.",))
    assert (cloud.number, cloud.definition) == ("1.2", "A cloud.")


def test_headword_languages_are_never_paired(edition, bank):
    mixed = edition({"senses": bank}, {"lang_code": "nl", "senses": bank}, name="mixed.jsonl")
    links = lexlink.link(mixed, edition({"senses": bank}), method="position")
    assert [link.left.language for link in links] == ["en"] * 3
    assert [entry.language for entry in lexlink.read(mixed, language="nl").entries] == ["nl"]


def test_patching_replaces_additions_and_keeps_the_rest(examples, tmp_path):
    path = examples / "edition.jsonl"
    for n, text in enumerate(("first", "second")):
        dictionary, stream = lexlink.read(path), BytesIO()
        added = dictionary.entries[1].senses[2].additions = (Addition("examples", text, "other", "s1", 0.9),)
        wiktextract.patch(path, ReadOptions(), dictionary, stream)
        (path := tmp_path / f"{n}.jsonl").write_bytes(stream.getvalue())
    assert [sense.additions for sense in lexlink.read(path).senses if sense.additions] == [added]
    records = list(map(json.loads, path.read_bytes().splitlines()))
    del records[1]["senses"][2]["lexlink_additions"]
    assert records == list(map(json.loads, (examples / "edition.jsonl").read_bytes().splitlines()))


def test_the_papers_table_1(edition, bank):
    path = edition({"senses": bank, "translations": ["1. money", "river", "[3]", "Translations", {}]})
    report = lexlink.inspect(path)
    assert list(report["glosses"].values()) == [1, 3, 5, 3, 2, 2, 1]
    assert report["translation_languages"] == {"de": 5}
