import pytest

import lexlink
from lexlink.enriching.examples import shows


@pytest.mark.parametrize(
    ("example", "headword", "language", "pos"),
    [
        ("Big dogs bark", "big", "en", "adjective"),
        ("a bigger garden", "big", "en", "adjective"),
        ("the dog's bowl", "dog", "en", "noun"),
        ("she went home", "go", "en", "verb"),
        ("they shook hands", "shake", "en", "verb"),
        ("three mice", "mouse", "", "noun"),
        ("he carried it", "to carry sth.", "en", "verb"),
        ("his critics took him down", "take down", "en", "verb"),
        ("I wash my hands of it", "wash one's hands", "en", "verb"),
        ("worn-out shoes", "worn out", "en", "adjective"),
        ("a worldwide fame", "world-wide", "en", "adjective"),
        ("a ~ garden", "big", "en", "adjective"),
        ("die Häuser brennen", "Haus", "de", "noun"),
        ("вижу соба́ку", "собака", "ru", "noun"),
        ("alisoma kitabu", "soma", "seh", "verb"),
        ("パンを食べた", "食べる", "ja", "verb"),
        ("बड़ा घर", "घर", "hi", "noun"),
    ],
)
def test_an_example_shows_its_headword_inflected_too(example, headword, language, pos):
    assert shows(example, [headword], language, pos)


@pytest.mark.parametrize(
    ("example", "headword", "language", "pos"),
    [
        ("a large garden", "big", "en", "adjective"),
        ("a bigot", "big", "en", "adjective"),
        ("an article", "art", "", "noun"),
        ("a good teacher", "teach", "en", "verb"),
        ("the margin of safety", "safety margin", "en", "noun"),
        ("he heard the phone and took the call", "phone call", "en", "noun"),
        ("he took the bus", "take down", "en", "verb"),
        ("ein großes Gebäude", "Haus", "de", "noun"),
        ("大きな庭", "犬", "ja", "noun"),
    ],
)
def test_another_word_is_not_the_headword(example, headword, language, pos):
    assert not shows(example, [headword], language, pos)


def test_only_examples_with_the_headword_or_a_listed_form_are_added(files):
    files(
        own_csv="lemma,pos,translations\nox,noun,wół\n",
        other_csv="lemma,pos,forms,definition,examples\nox,noun,kine,cattle,a bull; fat kine; an ox\n",
    )
    enriched = lexlink.enrich("own.csv", "other.csv", fields="examples", method="first")
    assert [added.text for _, added in enriched] == ["fat kine", "an ox"]
