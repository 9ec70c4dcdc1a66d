"""What is said of one word stays with it: its gender, labels and pronunciation."""

import pytest

from lexlink import read
from lexlink.lexicon import ExampleTranslation, Label

VULGAR, PLURAL = Label("register", "vulgar", "translation"), Label("grammar", "pl", "translation")


def words(sense):
    return [
        (t.text, t.gender, [label.text for label in t.labels], t.pronunciation) for t in sense.translations
    ]


def heads(book):
    return [(entry.lemma, entry.gender, entry.pronunciation, len(entry.senses)) for entry in book]


def tei_sense(tei, inner, **options):
    (sense,) = tei(f"<entry><form><orth>face</orth></form><sense>{inner}</sense></entry>", **options).senses
    return sense


@pytest.mark.parametrize(
    "inner",
    [
        '<cit type="trans"><quote>Gesicht</quote><gramGrp><gen>neut</gen></gramGrp></cit><cit type="trans">'
        '<quote>Fresse</quote><pron>fre</pron><gen>fem</gen><usg type="reg">vulgar</usg></cit>',
        '<cit type="translationEquivalent"><form><orth>Gesicht</orth><gramGrp><gram type="gender">n</gram>'
        '</gramGrp></form></cit><cit type="translationEquivalent"><form><orth>Fresse</orth><pron>fre</pron>'
        '</form><gramGrp><gram type="gender">f.</gram></gramGrp><usg type="attitude">vulgar</usg></cit>',
        "<trans><tr>Gesicht</tr><gen>n</gen><tr>Fresse</tr><pron>fre</pron><gen>f</gen>"
        '<usg type="reg">vulgar</usg></trans>',
    ],
    ids=["FreeDict", "Lex-0", "P4"],
)
def test_tei_translations_keep_what_is_theirs(tei, inner):
    assert words(tei_sense(tei, inner)) == [
        ("Gesicht", "neuter", [], ""),
        ("Fresse", "feminine", ["vulgar"], "fre"),
    ]


def test_a_tei_label_may_lead_its_word(tei):
    inner = '<usg type="geo">AT</usg><quote>Jänner</quote><usg type="geo">DE</usg><quote>Januar</quote>'
    assert words(tei_sense(tei, f'<cit type="trans">{inner}</cit>')) == [
        ("Jänner", "", ["AT"], ""),
        ("Januar", "", ["DE"], ""),
    ]


def test_a_tei_example_keeps_its_translations_in_the_language_asked_for(tei):
    into = '<cit type="trans" xml:lang="{}"><quote>{}</quote></cit>'.format
    inner = (
        f'<cit type="example"><quote>a face</quote>{into("de", "ein Gesicht")}{into("fr", "un visage")}</cit>'
    )
    assert len(tei_sense(tei, inner).translations_of("a face")) == 2
    sense = tei_sense(tei, inner, target_language="de")
    assert sense.example_translations == (ExampleTranslation("a face", "ein Gesicht", "de"),)
    assert not sense.translations


def test_tei_senses_that_differ_in_gender_are_separate_entries(tei):
    senses = "".join(
        f"<sense><gramGrp><gen>{gender}</gen></gramGrp><def>{meaning}</def></sense>"
        for gender, meaning in (("m", "lake"), ("f", "sea"), ("f", "swell"))
    )
    plural = '<form type="inflected"><orth>Seen</orth><pron>ze:n</pron></form>'
    head = f"<form><orth>See</orth><pron>ze:</pron>{plural}</form>"
    book = tei(f"<entry>{head}<gramGrp><pos>n</pos></gramGrp>{senses}</entry>")
    assert heads(book) == [("See", "masculine", "ze:", 1), ("See", "feminine", "ze:", 2)]


def test_a_wordnets_words_keep_their_gender_and_pronunciation(saved):
    def lexicon(language, word, said, synset=""):
        lemma = f'<Lemma writtenForm="{word}" partOfSpeech="n">{said}</Lemma>'
        entry = f'<LexicalEntry id="{word}">{lemma}<Sense id="{word}1" synset="s"/></LexicalEntry>'
        return f'<Lexicon language="{language}">{entry}{synset}</Lexicon>'

    english = lexicon("en", "lake", "<Pronunciation>leik</Pronunciation>", '<Synset id="s"/>')
    german = lexicon("de", "See", '<Pronunciation>ze:</Pronunciation><Tag category="gender">m</Tag>')
    book = read(saved("a.xml", f"<LexicalResource>{english}{german}</LexicalResource>"))
    assert heads(book) == [("lake", "", "leik", 1), ("See", "masculine", "ze:", 1)]
    assert words(book[0].senses[0]) == [("See", "masculine", [], "ze:")]
