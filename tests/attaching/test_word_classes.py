"""A box that has the look of another part of speech than its entry's."""

import pytest

import lexlink
from lexlink.attaching.word_classes import looks
from lexlink.lexicon import Translation
from lexlink.text.pos import word_class

ITALIAN = {"word": "Italian", "senses": ["Of or relating to Italy or its people."]}
BOXES = [{"word": "italienisch", "sense": "relating to Italy"}, {"word": "Italiener", "sense": "person"}]


@pytest.mark.parametrize(
    ("text", "language", "is_gloss", "pos"),
    [
        ("Vergangenheit", "de", False, "noun"),
        ("freundlich", "de", False, "adjective"),
        ("rapidement", "fr", False, "adverb"),
        ("to throw away", "en", True, "verb"),
        ("of the north", "en", True, "adjective"),
    ],
)
def test_looks(text, language, is_gloss, pos):
    assert looks([Translation(text, language)], is_gloss=is_gloss).argmax() == word_class(pos)


def test_an_empty_text_and_an_unknown_language_say_little():
    assert looks([Translation(""), Translation("ꙮꙮ", "x")]).min() > -3


def test_a_noun_is_no_translation_of_an_adjective(edition):
    path = edition(ITALIAN | {"pos": "adj", "translations": BOXES})
    assert [row.sense for row in lexlink.attach(path)] == [0, None]
    assert [(f.problem, f.gloss) for f in lexlink.audit(path)] == [("no-fitting-sense", "person")]


@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_goes_to_the_entry_of_its_own_part_of_speech(edition, order):
    words = [{"word": "Vergangenheit"}, {"word": "past tense", "lang_code": "en"}, {"word": "vergangen"}]
    page = {"word": "pasado", "lang_code": "es", "translations": words}
    entries = [
        page | {"pos": "adj", "senses": ["Que ya ha sucedido."]},
        page | {"senses": ["El tiempo que ya se fue.", "Tiempo del verbo para lo que ya sucedió."]},
    ]
    rows = lexlink.attach(edition(*entries[::order]))
    attached = {(row.translation, row.pos) for row in rows if row.sense is not None}
    assert attached == {("Vergangenheit", "noun"), ("past tense", "noun"), ("vergangen", "adjective")}
