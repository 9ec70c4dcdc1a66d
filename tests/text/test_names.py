import pytest

from lexlink.text.headwords import glosses_in, headword_key, plainer
from lexlink.text.languages import language_tag, same_language
from lexlink.text.pos import part_of_speech, parts_of_speech


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("noun", "n|N.|NOUN|s. m.|n-masc|Substantiv|сущ.|commonNoun|noun, relational|noun phrase"),
        ("proper noun", "pn|PROPN|name|properNoun|nom propre|Proper noun"),
        ("verb", "v|v.tr.|v. a.|V Phras|Verbo|verb, intransitive|動詞"),
        ("adjective", "a|s|adj1|Adjectivo|adjectve|http://www.lexinfo.net/ontology/3.0/lexinfo#adjective"),
        ("conjunction", "conjuction|CCONJ|subordinatingConjunction"),
        ("pronoun", "demonstrativePronoun|pers. pronoun"),
        ("", "|unknown|tam|adj. & adv."),
    ],
)
def test_parts_of_speech(name, spellings):
    assert {part_of_speech(spelling) for spelling in spellings.split("|")} == {name}


def test_a_spelling_can_name_two_parts_of_speech():
    assert parts_of_speech("adj. & adv.") == ("adjective", "adverb")


def test_language_tags():
    codes = ["eng", "ger", "EN_gb", "http://lexvo.org/id/iso639-3/fin", "sr-latn", "tkw", "Irish", "und", ""]
    assert list(map(language_tag, codes)) == ["en", "de", "en-GB", "fi", "sr-Latn", "tkw", "ga", "", ""]
    assert same_language("en-GB", "eng") and same_language("", "fi")
    assert not same_language("qaa-x-one", "qaa-x-two")


def test_withdrawn_codes_and_written_standards_match():
    assert list(map(language_tag, ["iw", "in-ID", "ji", "heb"])) == ["he", "id-ID", "yi", "he"]
    assert same_language("iw", "he") and same_language("cmn-Hans", "zh") and same_language("npi", "ne")
    assert not same_language("yue", "zh")


def test_codes_that_wiktionary_uses_stay():
    codes = ["sh", "tl", "gem-pro", "roa-rup", "nds-DE", "cnr", "old english"]
    assert list(map(language_tag, codes)) == codes


@pytest.mark.parametrize(
    "spellings",
    [
        "bank|Bank|bank1|bank²|¹bank|bank (2)|bank_2|bank 1|bank II|ˈbank|ｂａｎｋ",
        "café|cafe\u0301",
        "замок|за́мок|замо́к2",
        "ice cream|ice-cream|ice_cream|ice\u00a0cream",
        "o'clock|o’clock",
    ],
)
def test_one_headword(spellings):
    assert len(set(map(headword_key, spellings.split("|")))) == 1


@pytest.mark.parametrize(
    "spellings",
    [
        *("fear|féar", "мой|мои", "ќе|ке", "B|B12|B2|B₁₂", "catch|catch-22", "CO|CO2", "m|m²", "mp|mp3"),
        *("Henry|Henry II", "Apollo|Apollo 11", "ing|-ing", "cella|cel·la", "कल|काल"),
    ],
)
def test_different_headwords(spellings):
    assert len(set(map(headword_key, spellings.split("|")))) == spellings.count("|") + 1


def test_length_marks_count_only_outside_latin():
    assert headword_key("amō", "la") == "amo" != headword_key("amō", "lv")


def test_plainer_forms():
    assert plainer("to abolish sth.") == [("abolish sth.", "verb"), ("abolish", "verb")]
    assert plainer("follow sb./sth.") == [("follow", "verb?")]
    assert plainer("tomato") == plainer("re-sign") == []
    assert glosses_in("lash, whip ‹s.o., s.th.›; next.to; a long story of many words") == [
        "lash",
        "whip",
        "next to",
    ]
