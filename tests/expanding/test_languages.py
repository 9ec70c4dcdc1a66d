"""Which language the new wordnet is in, whichever way its dictionaries run."""

import pytest

import lexlink
from lexlink import LexlinkError

ENGLISH = ("bank", "crane", "bat", "mouse", "spring")
SPANISH = ("orilla", "grulla", "murciélago", "ratón", "primavera")
GERMAN = ("Ufer", "Kranich", "Fledermaus", "Maus", "Frühling")


@pytest.fixture
def words(table):
    def write(name, headwords, translations, tags=""):
        header = "lemma,translations" + ",language,target_language" * bool(tags)
        return table(name, header, *(f"{a},{b}{tags}" for a, b in zip(headwords, translations, strict=True)))

    return write


def lemmas(expanded):
    return {member.lemma for member in expanded.above(0)}


@pytest.mark.parametrize("tags", ["", ",es,en"])
@pytest.mark.parametrize("target", ["es", "en"])
def test_the_target_language_suits_a_dictionary_that_runs_back(inputs, words, tags, target):
    expanded = lexlink.expand(inputs[0], words("back.csv", SPANISH, ENGLISH, tags), target_language=target)
    assert lemmas(expanded) == set(SPANISH)
    assert expanded.summary.language == ("es" if tags or target == "es" else "")


def test_one_target_language_serves_dictionaries_of_every_kind(cli, inputs, words, examples):
    back = words("back.csv", SPANISH, ENGLISH, ",es,en")
    result = cli("expand", *inputs, back, examples / "edition.jsonl", "--target-language", "es", "--jobs", 1)
    assert result.exit_code == 0 and "Warning" not in result.stderr
    assert all(name in result.stdout for name in ("back.csv", "english-spanish.tei", "edition.jsonl"))


def test_the_target_language_picks_one_of_several(inputs, table):
    both = table("both.csv", "lemma,translations_de,translations_es", "bank,Ufer,orilla")
    assert lemmas(lexlink.expand(inputs[0], both, target_language="de")) == {"Ufer"}
    held = lexlink.read(both)
    assert lemmas(lexlink.expand(inputs[0], held, target_language="es")) == {"orilla"}
    with pytest.raises(LexlinkError, match="no translations of the wordnet's words into fr"):
        lexlink.expand(*inputs, target_language="fr")


def test_a_files_name_gives_the_language(inputs, words):
    assert lexlink.expand(inputs[0], words("de-en.csv", GERMAN, ENGLISH)).summary.language == "de"
    with pytest.raises(LexlinkError, match=r"english-german\.csv to de"):
        lexlink.expand(*inputs, words("english-german.csv", ENGLISH, GERMAN))


def test_untagged_dictionaries_of_two_languages_are_not_mixed(inputs, words):
    german, spanish = words("one.csv", ENGLISH, GERMAN), words("other.csv", ENGLISH, SPANISH)
    for other in (spanish, inputs[1]):
        with pytest.raises(LexlinkError, match="agree on 0 of the 5 words"):
            lexlink.expand(inputs[0], german, other)
    assert lexlink.expand(*inputs, spanish).summary.language == "es"
    assert lemmas(lexlink.expand(inputs[0], german, spanish, target_language="es")) == {*GERMAN, *SPANISH}
