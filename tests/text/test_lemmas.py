import pytest

from lexlink.text.lemmas import lemmas_in


@pytest.mark.parametrize(
    ("text", "language", "lemmas"),
    [
        ("pies", "pl", ["pies"]),
        ("bać się", "pl", ["bać się"]),
        ("[[peníze]], prachy (slang)", "cs", ["peníze", "prachy"]),
        ("[[koira|koiran]] koppi", "fi", ["koiran koppi"]),
        ("brzeg (rzeki, jeziora); skraj", "pl", ["brzeg", "skraj"]),
        ("銀行（ぎんこう）、バンク", "ja", ["銀行", "バンク"]),
        ("ба́нка", "bg", ["банка"]),
        ("йод", "ru", ["йод"]),
        ("café", "fr", ["café"]),
        ("τράπεζα", "el", ["τράπεζα"]),
        ("rīpa", "la", ["ripa"]),
        ("ĳzer", "nl", ["ijzer"]),
        ("der Hund", "de", ["Hund"]),
        ("etw. kaufen", "de", ["kaufen"]),
        ("banco m", "es", ["banco"]),
        ("bueno/a", "es", ["bueno"]),
        ("bank/oever", "nl", ["bank", "oever"]),
        ("Einspruch einlegen/erheben", "de", ["Einspruch einlegen", "Einspruch erheben"]),
        ("in Lautschrift/andere Schrift setzen", "de", []),
        ("αθλιότητα. μιζέρια", "el", ["αθλιότητα", "μιζέρια"]),
        ("заду'шен, македон́ец", "bg", ["задушен", "македонец"]),
        ("ќерка, м'ята", "", ["ќерка", "м'ята"]),
        ("km/h", "de", ["km/h"]),
        ("1,000", "en", ["1,000"]),
        ("(no equivalent)", "fi", []),
        ("sowohl ... als auch", "de", []),
        ("-ness", "en", []),
        ("jemand, der eine Bank leitet", "de", []),
        ("Wie geht's?", "de", []),
    ],
)
def test_lemmas(text, language, lemmas):
    assert lemmas_in(text, language) == lemmas
