import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexlink.lexicon import Sense
from lexlink.text.boxes import read_heading
from lexlink.text.glosses import habits_of


def box(language, heading, index=None, numbers=None, definition="something"):
    senses = [Sense(definition=definition, number=n) for n in (numbers or "1 2 3 4 5 6 7 8 9").split()]
    return read_heading(heading, index, senses, habits_of(language), labelled=bool(numbers))


@pytest.mark.parametrize(
    ("language", "heading", "text", "senses"),
    [
        ("fr", "texte|1", "texte", [1]),
        ("fr", "texte|3a", "texte", [3]),
        ("fr", "1|texte", "texte", [1]),
        ("fr", "Préjudice moral|1(b)", "Préjudice moral", [1]),
        ("fr", "Arts, mécanique|2-3", "Arts, mécanique", [2, 3]),
        ("fr", "(1) texte", "texte", [1]),
        ("fr", "texte (2)", "texte", [2]),
        ("fr", "texte (sens 2)", "texte", [2]),
        ("fr", "Sens 1 et 2", "", [1, 2]),
        ("fr", "1 et 2", "", [1, 2]),
        ("fr", "Sens n° 3", "", [3]),
        ("fr", "Sens nº\u00a01 et n°2 : texte", "texte", [1, 2]),
        ("fr", "texte (sens numéro 2)", "texte", [2]),
        ("fr", "texte (n° 2)", "texte", [2]),
        ("fr", "n° 2", "", [2]),
        ("en", "sense no. 2", "", [2]),
        ("en", "Senses #1 and #3", "", [1, 3]),
        ("de", "Bedeutung Nr. 2", "", [2]),
        ("es", "acepción núm. 2", "", [2]),
        ("pt", "Acepção n.º 2", "", [2]),
        ("it", "senso n. 2", "", [2]),
        ("nl", "betekenis nummer 2", "", [2]),
        ("sv", "betydelse nr 2", "", [2]),
        ("fi", "merkitys nro 2", "", [2]),
        ("ru", "значение № 2", "", [2]),
        ("el", "σημασία αρ. 2", "", [2]),
        ("tr", "anlam no. 2", "", [2]),
        ("ja", "語義番号2", "", [2]),
        ("fr", "4 Urbanisme: texte", "Urbanisme: texte", [4]),
        ("fr", "4a", "", [4]),
        ("pt", "De 1 (texto)", "texto", [1]),
        ("pt", "De 1 e 2 (texto (mais))", "texto (mais)", [1, 2]),
        ("pt", "De 1: texto", "texto", [1]),
        ("pt", "1. texto", "texto", [1]),
        ("pt", "De 1 a 3", "", [1, 2, 3]),
        ("pt", "De 1 a 3 (texto)", "texto", [1, 2, 3]),
        ("fi", "1., 2.", "", [1, 2]),
        ("fi", "1., 2. teksti", "teksti", [1, 2]),
        ("fi", "1|3|4|teksti", "teksti", [1, 3, 4]),
        ("de", "1, 3", "", [1, 3]),
        ("de", "1–3", "", [1, 2, 3]),
        ("de", "1/2", "", [1, 2]),
        ("de", "[1] Text", "Text", [1]),
        ("es", "1-7, 9", "", [1, 2, 3, 4, 5, 6, 7, 9]),
        ("ja", "語義1", "", [1]),
        ("ja", "語義1及び語義2", "", [1, 2]),
        ("ja", "命じる（語義2）", "命じる", [2]),
        ("ja", "語義１、３", "", [1, 3]),
        ("ja", "語義2 命じる", "命じる", [2]),
        ("pl", "(1.2)", "", [2]),
        ("nl", "1.tekst", "tekst", [1]),
        ("nl", "1.a tekst", "tekst", [1]),
        ("nl", "1. en 2. tekst", "tekst", [1, 2]),
        ("nl", "1. 14 februari", "14 februari", [1]),
        ("nl", "2.", "", [2]),
        ("sv", "1+2 land", "land", [1, 2]),
        ("sv", "2.+3. substans", "substans", [2, 3]),
        ("it", "2: testo", "testo", [2]),
        ("it", "1 e 3", "", [1, 3]),
        ("el", "κείμενο [1]", "κείμενο", [1]),
        ("tr", "[1] metin", "metin", [1]),
        ("tr", "1+2 metin", "metin", [1, 2]),
        ("en", "2. a bird", "a bird", [2]),
        ("fr", "(1) et (2)", "", [1, 2]),
        ("fr", "texte (1) (3)", "texte", [1, 3]),
        ("de", "[1], [2] Text", "Text", [1, 2]),
        ("de", "1\u20113", "", [1, 2, 3]),
        ("it", "2.a causa di", "a causa di", [2]),
        ("it", "definizione 1", "", [1]),
    ],
)
def test_numbers_are_parted_from_text(language, heading, text, senses):
    found = box(language, heading)
    assert (found.indicator, [n + 1 for n in found.readings[0]]) == (text, senses)


@pytest.mark.parametrize(
    ("language", "heading"),
    [
        *(("en", text) for text in ("five (5)", "14th sura", "2-propanol", "100 cents", "10-2", "3.14", "7")),
        *(("sv", text) for text in ("2-propanol", "100 cent", "årets fjärde (4.) månad")),
        *(("fr", text) for text in ("2e jour du mois", "14 juillet", "Élève de 8-9 ans", "1492", "2 roues")),
        ("pt", "De 1 a 3 anos"),
        ("fr", "nombre deux (2)"),
        ("sv", "2:a person"),
        ("en", "the interval [0,1]"),
        ("de", "1. Person Singular"),
        ("el", "1/60 της ώρας"),
    ],
)
def test_digits_that_are_content_stay(language, heading):
    found = box(language, heading)
    assert (found.indicator, found.number) == (heading, "")


def test_digits_that_a_definition_has_are_content():
    assert box("fr", "cinq (5)", definition="Le nombre 5.").number == ""


@pytest.mark.parametrize(
    ("language", "heading"),
    [
        *(
            ("fr", text)
            for text in ("à trier", "Traductions à trier suivant le sens", "À classer", "à vérifier")
        ),
        *(("pt", "Traduções"), ("pt", "a ser classificado"), ("de", "*"), ("es", "?")),
        *(("it", "}}, }}"), ("it", "(aggettivo)"), ("en", "Translations to be checked")),
    ],
)
def test_placeholders_are_no_gloss(language, heading):
    assert box(language, heading).indicator == ""


@pytest.mark.parametrize(
    ("index", "numbers", "positions"),
    [
        ("2", "1 2a 2b 3", (1, 2)),
        ("2", "1 2 2a 2b", (1,)),
        ("2b", "1 2 2.1 2.2", (3,)),
        ("2a, b", "1 2a 2b 2c", (1, 2)),
        ("2a–c", "1 2a 2b 2c 3", (1, 2, 3)),
        ("1b–2", "1a 1b 2 3", (1, 2)),
        ("1.2-3", "1.1 1.2 1.3 1.4", (1, 2)),
        ("1.1,3", "1.1 1.2 1.3", (0, 2)),
        ("5", "4 5 6", (1,)),
        ("10", "9 10 11", (1,)),
    ],
)
def test_an_index_matches_the_senses_own_numbers(index, numbers, positions):
    assert box("pl" if index.startswith("1.") else "de", "", index, numbers).readings == (positions,)


def test_an_integer_counts_positions_and_zero_is_none():
    assert box("fr", "Lieu", 2).readings == ((1,),)
    assert box("fr", "Lieu", 0).readings == ()
    assert (box("fr", "Lieu|0").indicator, box("fr", "Lieu|0").number) == ("Lieu", "")
    assert box("fr", "Lieu", 100).number == "100"
    assert box("pt", "De 1 e 2 (texto)", 1).readings == ((0, 1),)


def test_a_number_beyond_the_senses_dangles():
    assert box("fr", "texte|12").dangling
    assert box("es", "", "1-3", "1 2").dangling
    assert not box("es", "", "1-2", "1 2").dangling


@given(
    st.sampled_from(["fr", "pt", "ja", "de", "pl", "xx"]), st.text("0123 .,-|()[]abeDA:語義１٣²", max_size=12)
)
def test_any_heading_can_be_read(language, heading):
    assert all(0 <= n < 9 for reading in box(language, heading, heading[::-1]).readings for n in reading)


@pytest.mark.parametrize(("language", "heading"), [("fr", "numéro 1"), ("en", "No. 1"), ("de", "Nummer 3")])
def test_the_word_for_number_alone_is_content(language, heading):
    assert box(language, heading).indicator == heading
