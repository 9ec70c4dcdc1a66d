import pytest

from lexlink.text.genders import gender_named, short_gender, with_gender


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


def test_genders_are_joined_and_printed():
    assert short_gender(with_gender("neuter", "masculine")) == "m/n"
    assert (with_gender("", "neuter"), short_gender("")) == ("neuter", "")
