"""Telling, from the headwords themselves, that a dictionary's language tag is wrong."""

from collections import Counter
from pathlib import Path

from lexlink.pairing.profile import Profile, defined_in_different_languages
from lexlink.text.headwords import headword_key
from lexlink.text.languages import base_language

_FEWEST = 20  # headwords that must agree
_AGREEING = 0.5  # of the common words that could; English and French share a fifth
# Neighbours that spell so many words alike that agreement proves nothing.
_CLOSE = (
    {"da", "no", "nn", "sv"},
    {"es", "gl", "pt", "ca", "ast", "an", "oc", "lad"},
    {"bs", "hr", "sr", "sh", "cnr", "sl"},
    {"id", "ms", "jv", "su", "min"},
    {"cs", "sk"},
    {"af", "nl", "fy"},
    {"bg", "mk"},
    {"be", "ru", "uk"},
    {"zh", "yue", "nan", "wuu", "hak", "lzh", "ja"},
    {"hi", "mr", "ne", "sa"},
    {"ar", "arz", "ary", "apc", "fa", "ur"},
    {"en", "sco", "enm"},
    {"tl", "fil"},
    {"el", "grc"},
    {"he", "hbo", "arc"},
)


def mistagged_side(left: Profile, right: Profile) -> int | None:
    """Of two dictionaries tagged as different languages, the one whose headwords are plainly the other's."""
    languages = {left.language, right.language}
    if len(left.languages) != 1 or len(right.languages) != 1 or len(languages - {""}) != 2:
        return None
    if any(languages <= group for group in _CLOSE):
        return None
    if not _headwords_agree(left, right) or defined_in_different_languages(left, right):
        return None
    return 0 if _doubt(left, right) > _doubt(right, left) else 1


def _headwords_agree(left: Profile, right: Profile) -> bool:
    ours, theirs = _common_words(left), _common_words(right)
    agreeing = len(ours & theirs)
    if agreeing < max(_FEWEST, 0.05 * min(len(ours), len(theirs))):
        return False
    # Letter by letter, since a file may hold only some letters of a dictionary.
    possible = Counter(word[:1] for word in ours) & Counter(word[:1] for word in theirs)
    return agreeing >= _AGREEING * possible.total()


def _common_words(side: Profile) -> set[str]:
    """Names look alike in any two languages, and each dictionary has its own choice of phrases."""
    return {
        headword_key(entry.lemma)
        for entry in side.entries
        if len(entry.lemma) > 2 and " " not in entry.lemma and entry.pos != "proper noun"
        if entry.pos == "noun" or not entry.lemma[0].isupper()
    }


def _doubt(side: Profile, other: Profile) -> tuple[bool, bool, int, str]:
    """How likely this side is the wrong one: by its name, as in eng-hun, or as the one with two languages."""
    named = base_language(Path(side.dictionary.path).name.partition("-")[0]) == other.language
    return named, bool(side.targets), -len(side.entries), side.language
