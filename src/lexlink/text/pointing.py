"""Marks that a dictionary may write or leave out: Hebrew and Arabic vowel points, and Cyrillic stress."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

POINTS = "\u05b0-\u05bc\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670"
# These never tell words apart: cantillation, meteg, and the stroke that stretches Arabic letters.
ORNAMENTS = "\u0591-\u05af\u05bd\u05c4\u05c5\u0640"

_POINT = re.compile(f"[{POINTS}]")
_LETTER = re.compile(f"[\u05d0-\u05f2\u0621-\u063f\u0641-\u064a\u0671-\u06d3]([{POINTS}{ORNAMENTS}]*)")
_ENDING = re.compile("(?:(?<=\u064b)[\u0627\u0649])?[\\W\\d]*$")
_CYRILLIC = re.compile("[\u0400-\u04ff](\u0301)?")
_SHADDA, _DAGGER_ALIF = "\u0651", "\u0670"
_HARD_OR_SOFT = frozenset("\u05bc\u05bf")  # dagesh and rafe
_SHIN_DOTS = frozenset("\u05c1\u05c2")
# Editors differ over the reduced vowels, and Unicode has two signs each for holam and qamats.
_SAME_VOWEL = str.maketrans("\u05b1\u05b2\u05b3\u05ba\u05c7", "\u05b0\u05b0\u05b0\u05b9\u05b8")


class _Pointed(NamedTuple):
    """The points of one letter."""

    vowels: frozenset[str]
    shin_dot: frozenset[str]
    hardness: frozenset[str]
    doubled: bool


def is_pointed(word: str) -> bool:
    return not word.isascii() and bool(_POINT.search(normalize("NFC", word)))


def points_differ(one: str, other: str) -> bool:
    """Whether two spellings with the same letters are different words. A point left out says nothing."""
    for ours, theirs in zip(_letters(one), _letters(other), strict=False):
        if _clash(ours.shin_dot, theirs.shin_dot) or _clash(ours.hardness, theirs.hardness):
            return True
        if _clash(ours.vowels, theirs.vowels):
            return True
        if ours.vowels and theirs.vowels and ours.doubled != theirs.doubled:
            return True
    return False


def _clash(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def same_points(one: str, other: str) -> bool:
    return _letters(one) == _letters(other)


@lru_cache(4096)
def _letters(word: str) -> list[_Pointed]:
    letters = []
    for part in normalize("NFC", word).split():
        for letter in _LETTER.finditer(part):
            points = frozenset(_POINT.findall(letter[1].translate(_SAME_VOWEL)))
            vowels = points - _SHIN_DOTS - _HARD_OR_SOFT - {_SHADDA, _DAGGER_ALIF}
            if letter[0] >= "\u0600" and _ENDING.match(part, letter.end()):
                vowels = frozenset()  # an Arabic word's last vowel is its case ending
            letters.append(_Pointed(vowels, points & _SHIN_DOTS, points & _HARD_OR_SOFT, _SHADDA in points))
    return letters


def stresses(word: str) -> frozenset[int]:
    """The positions of a Cyrillic word's stressed letters."""
    if "\u0301" not in word:
        return frozenset()
    return frozenset(n for n, letter in enumerate(_CYRILLIC.finditer(word)) if letter[1])
