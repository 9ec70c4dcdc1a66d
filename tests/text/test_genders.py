import pytest

from lexlink.text.genders import gender_named, gender_of_noun, short_gender, with_gender


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        *[(spelling, "feminine") for spelling in ("f", "f.", "Fem", "feminine", "ż", "{f}")],
        *[
            (spelling, "masculine/feminine")
            for spelling in ("mf", "f/m", "m. et f.", "masculine or feminine")
        ],
        ("neut", "neuter"),
        ("commonGender", "common"),
        *[(spelling, "") for spelling in ("", "pl", "f pl", "formal", "or")],
    ],
)
def test_a_gender_has_one_name(spelling, name):
    assert gender_named(spelling) == name


@pytest.mark.parametrize(
    ("word_class", "gender"),
    [
        *[
            (spelling, "feminine")
            for spelling in ("nf", "n. f.", "s.f.", "n-fem", "feminine noun", "nom féminin")
        ],
        ("n. m. et f.", "masculine/feminine"),
        ("<n, neut>", "neuter"),
        *[(spelling, "") for spelling in ("n", "n.n.", "common noun", "m", "noun")],
    ],
)
def test_a_part_of_speech_may_name_a_gender(word_class, gender):
    assert gender_of_noun(word_class) == gender


def test_genders_are_joined_and_printed():
    assert short_gender(with_gender("neuter", "masculine")) == "m/n"
    assert (with_gender("", "neuter"), short_gender("")) == ("neuter", "")
