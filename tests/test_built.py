"""Dictionaries and links that come as objects."""

import io

import pytest

import lexlink
from lexlink import Dictionary, Entry, InputError, Label, Sense, Translation, UsageError


def test_plain_values_stand_for_fields(examples, tmp_path):
    sense = Sense(
        id=7,
        definition=None,
        indicator=float("nan"),
        translations=["Ufer"],
        synonyms="shore",
        examples=None,
        labels={"informal"},
    )
    dictionary = Dictionary((Entry("bank", None, senses=each) for each in [sense]), title=None)
    assert list(lexlink.read(dictionary).senses) == [
        Sense(
            "7",
            "bank",
            translations=(Translation("Ufer"),),
            synonyms=("shore",),
            labels=(Label("register", "informal"),),
        )
    ]
    assert len(lexlink.link(dictionary, examples / "english.csv")) > 0
    lexlink.convert(dictionary, tmp_path / "out.tei")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (Entry("bank", "noun", [Sense()]), "`language` must be a text"),
        (Entry("bank", senses=["an edge"]), "`senses` must hold objects of the type Sense"),
        (Entry("bank", senses=[Sense(definition=["a", "b"])]), "`definition` must be a text"),
        (Entry("bank", senses=[Sense(translations=[("Ufer", "de")])]), "type Translation"),
        (Entry("bank", senses=[Sense(translations=[Translation(None)])]), "`text` of each Translation"),
        (Entry(None, senses=[Sense()]), "entry 1: it has no lemma"),
        ({"lemma": "bank"}, "`entries` must hold objects of the type Entry"),
    ],
)
def test_other_values_are_named(entry, message):
    with pytest.raises(InputError, match=message):
        lexlink.read(Dictionary([entry]))


@pytest.mark.parametrize("source", [None, [Entry("bank")], io.StringIO("lemma\nbank\n")])
def test_a_dictionary_is_a_path_or_a_dictionary(source):
    with pytest.raises(UsageError, match="a path or a Dictionary"):
        lexlink.read(source)


def test_enrich_takes_the_links_that_link_gave(examples, tmp_path):
    own, other = examples / "english-german.csv", examples / "english.csv"
    expected = list(lexlink.enrich(own, other))
    assert expected
    for links in (lexlink.link(own, other), list(lexlink.link(other, own))):
        enriched = lexlink.enrich(own, other, links=links)
        assert list(enriched) == expected
        enriched.write(tmp_path / "out.csv")


@pytest.mark.parametrize(
    "option",
    [{"threshold": "0.5"}, {"precision": "0.9"}, {"decisions": []}, {"mapping": {}}, {"language": 3}],
)
def test_an_option_of_the_wrong_type_is_named(examples, option):
    with pytest.raises(UsageError, match=next(iter(option))):
        lexlink.link(examples / "english.csv", examples / "english-german.csv", **option)
