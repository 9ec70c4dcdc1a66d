"""Boxes whose sense is missing, and senses or glosses whose words are no evidence."""

import pytest

import lexlink
from lexlink.text.glosses import without_references


def senses(path, **options):
    return [row.sense for row in lexlink.attach(path, **options)]


def test_a_gloss_leaves_an_only_sense_to_the_box_that_fits_it(edition):
    words = [{"word": "Pole", "sense": "person from Poland"}, {"word": "Polnisch", "sense": "language"}]
    path = edition({"word": "Pole", "senses": ["A native or inhabitant of Poland."], "translations": words})
    assert senses(path) == [0, None]
    assert [(f.problem, f.gloss) for f in lexlink.audit(path)] == [("no-fitting-sense", "language")]


def test_a_box_alone_needs_its_sense(edition, bank):
    words = [{"word": "Ufer", "sense": "shore of a stream"}]
    lists = [bank[1:2], bank[:1], bank[::2]]
    path = edition(
        *({"word": f"bank{' ' * n}", "senses": s, "translations": words} for n, s in enumerate(lists))
    )
    assert senses(path) == [0, None, None]


def test_one_shared_word_does_not_settle_an_only_sense(edition, bank):
    [row] = lexlink.attach(edition({"senses": bank[:1], "translations": ["bench where people row a galley"]}))
    assert row.confidence < 0.9


def test_one_shared_word_will_do_for_a_term_of_several_words(edition):
    term = {"word": "cosmic ray", "senses": ["Radiation from space."], "translations": ["type of radiation"]}
    assert [row.confidence for row in lexlink.attach(edition(term))] == [0.99]


def test_a_gloss_that_repeats_its_headword_leaves_an_only_sense_alone(edition):
    phrase = {"word": "are you ill", "senses": ["Asks after health."], "translations": ["Are you ill?"]}
    assert [row.confidence for row in lexlink.attach(edition(phrase))] == [0.99]


def test_a_long_headword_has_less_likely_lost_a_sense(edition):
    # The vectors know neither headword, so only its length tells.
    entry = {"senses": ["A tool for cutting grass."], "translations": ["garden machine"]}
    short, long = lexlink.attach(edition(entry | {"word": "ꙮ"}, entry | {"word": "ꙮ" * 16}), threshold=0.01)
    assert long.confidence / (1 - long.confidence) > 3 * short.confidence / (1 - short.confidence)


def test_a_gloss_that_names_a_heading_is_not_sure_of_one_special_case(edition):
    special = ["To cut into parts with a blade.", "To cause to cut apart.", "To cut a pack of cards."]
    listed = [{"glosses": ["To sever.", text]} for text in special]
    [row, *_] = lexlink.attach(edition({"senses": [*listed, "To reduce."], "translations": ["to cut apart"]}))
    assert row.sense == 0 or row.confidence < 0.9


@pytest.mark.parametrize(
    ("gloss", "text"),
    [
        ("edge — see also row of machines, money", "edge"),
        ("edge — see shore", "edge"),
        ("edge (see also shore) of a river", "edge  of a river"),
        ("action de charger → voir chargement", "action de charger"),
        ("beperken, zie ook verminderen", "beperken"),
        ("→ voir océan", "→ voir océan"),
        ("to perceive, see clearly", "to perceive, see clearly"),
    ],
)
def test_cross_references(gloss, text):
    assert without_references(gloss) == text


def test_a_cross_reference_is_no_meaning(edition, bank):
    plain, referring = (
        [row[6:10] for row in lexlink.attach(edition({"senses": bank, "translations": [gloss]}))]
        for gloss in ("shore", "shore — see also row of similar machines")
    )
    assert referring == plain


def test_a_gloss_takes_the_pointer_that_it_names(edition):
    forms = [{"glosses": [f"comparative form of {word}"], "tags": ["form-of"]} for word in ("good", "well")]
    glosses = ["comparative of well", "used as comparative of good"]
    assert senses(edition({"senses": ["Greater in amount.", *forms], "translations": glosses})) == [2, 1]


def test_an_undefined_sense_is_no_evidence(edition):
    missing = "definizione mancante; se vuoi, aggiungila tu"
    path = edition(
        {
            "word": "a",
            "lang_code": "it",
            "senses": [missing, "piccolo lago"],
            "translations": [{"word": "want"}],
        },
        {
            "word": "b",
            "lang_code": "it",
            "senses": [missing, "piccolo lago"],
            "translations": ["definizione"],
        },
        {"word": "c", "senses": [{"tags": ["no-gloss"]}], "translations": ["science", "hairdo"]},
    )
    guess, *glossed = lexlink.attach(path)
    assert (guess.sense, guess.evidence, guess.confidence < 0.8) == (1, "translation", True)
    assert 0 not in [row.sense for row in glossed]


def test_a_translation_hub_takes_every_box(edition):
    path = edition({"senses": ["(This entry is a translation hub.)"], "translations": ["elder", "younger"]})
    assert (senses(path), lexlink.audit(path)) == ([0, 0], [])


@pytest.mark.parametrize(("numbers", "named"), [("1 a b 3", "2"), ("1 a b 2", "1a-b"), ("1 a b", "2")])
def test_letters_stand_under_a_number_that_may_have_no_text(edition, numbers, named):
    listed = [{"glosses": [f"sentido {number}"], "sense_index": number} for number in numbers.split()]
    path = edition({"lang_code": "es", "senses": listed, "translations": [{"sense_index": named}]})
    assert (senses(path), lexlink.audit(path)) == ([1, 2], [])


def test_audit_checks_the_boxes_under_a_sense_and_attach_leaves_them(edition, bank):
    glosses = ["institution for money", "land along the edge of a river"]
    words = [{"word": "x", "lang_code": "de", "sense": gloss} for gloss in glosses]
    path = edition({"senses": [{"glosses": bank[:1], "translations": words}, *bank[1:]]})
    assert senses(path) == [0, 0]
    assert [(f.problem, f.gloss, f.suggested) for f in lexlink.audit(path)] == [
        ("misplaced", glosses[1], "2")
    ]
