"""Other spellings under which a headword may stand in the other dictionary."""

from collections.abc import Iterable

from lexlink.lexicon import Dictionary
from lexlink.text.headwords import headword_key


def listed_spellings(dictionaries: Iterable[Dictionary], language: str) -> dict[str, list[str]]:
    """For each key in the user's tables, the keys of its other spellings."""
    others: dict[str, list[str]] = {}
    for group in sorted({group for dictionary in dictionaries for group in dictionary.spellings}):
        keys = [headword_key(spelling, language) for spelling in group]
        for key in keys:
            others.setdefault(key, []).extend(other for other in keys if other != key)
    return others
