"""The lemmas in a dictionary's text, as a wordnet lists them: no notes, stress marks or lists."""

import re
from unicodedata import normalize

from lexlink.text.headwords import OBJECTS, listed_items

_PLAIN = re.compile(r"[^\W\d_ĳĲѐѝˈˌ\ufb00-\uffef]+")  # most need no more than this
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]")
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|‹[^‹›]*›|<[^<>]*>|\{[^{}]*\}|[【〔〈][^】〕〉]*[】〕〉]")
_SIGNS = str.maketrans(
    {"ĳ": "ij", "Ĳ": "IJ", "ﬁ": "fi", "ﬂ": "fl"}
    | dict(zip("’‐‑_（）［］，、،；؛／！？", "'-- ()[],,,;;/!?", strict=True))
    | dict.fromkeys("ˈˌ´‧\u00ad\u200b\u200e\u200f\u2060\ufeff")
)
# In Cyrillic. Macedonian has the letters ѓ and ќ, and a Ukrainian apostrophe follows a consonant.
_STRESS = re.compile("(?i)(?<=[а-яіїєѣ\u0308])(?<![гк])[\u0300\u0301]|(?<=[аеиоуъыэюя])'(?=[а-я])")
_SOUTH_SLAVIC = "(?i)(?<=[aeiourаеиоур])[\u0300-\u0302\u0304\u030f\u0311\u0323]+"
# Dictionaries mark tone and length in these languages, where ordinary spelling does not.
_TONES = {
    "la": "[\u0304\u0306]",
    "lt": "(?<=[ij])\u0307|[\u0300\u0301\u0303]",
    **dict.fromkeys(("sl", "sh", "hr", "bs", "sr"), _SOUTH_SLAVIC),
}
_ARTICLES = {
    "de": "der|die|das",
    "en": "to|an?",
    "es": "el|la|los|las",
    "fr": "le|la|les",
    "it": "il|lo|la|gli|le",
    "nl": "het",
}
_GENDER = re.compile(r"(?<=[^\W\d]{3}) (?:n?[mf]|n|nt|[mf]?pl)\.?$")
_HOMOGRAPH = re.compile(r"(?<=[^\W\d]{3})[¹²³⁴-⁹]$")
_ENDING = re.compile(r"(?<=[^\W\d]{4}) ?/ ?-?(?:a|e|in|ka|ora)$")  # bueno/a, Lehrer/in
# Beside more than one other word, it is not plain how much they are alternatives to.
_ALTERNATIVES = re.compile(
    r"(?P<before>[^\s/]+ )?(?P<words>[^\W\d]{3,}(?: ?/ ?[^\W\d]{3,})+)(?P<after> [^\s/]+)?"
)
# Gaps, formulas, quotations, questions, parts of words and what is left of broken markup.
_NO_LEMMA = re.compile(
    r"\.\.|[…~〜～=?¿。\"“”„«»|*\\()\[\]{}<>;]|[:,] |[/+] | [/+]| - |\w{3}/\w{3}|^[-,]|[-,:]$|^\W*$"
)
_LISTED_WORDS = 2  # in an item; with more, the commas are those of a sentence


def without_markup(text: str) -> str:
    """A word as its wiki links show it; or "" if it is the wreck of a template, such as `}} vastaan`."""
    if not _MARKUP.search(text):
        return text
    text = _WIKI_LINK.sub(r"\1", text)
    return "" if _MARKUP.search(text) else text.strip()


def lemmas_in(text: str, language: str = "") -> list[str]:
    """`[[peníze]], prachy (slang)` has two. A sentence, or a phrase with a gap, has none."""
    if _PLAIN.fullmatch(text) and language not in _TONES:
        return [text]
    text, notes = _WIKI_LINK.subn(r"\1", text.translate(_SIGNS))[0], 1
    while notes:
        text, notes = _NOTE.subn("", text)
    items = [item for part in listed_items(text, ";") for item in _items(OBJECTS.sub("", part))]
    lemmas = [_bare(item, language) for item in items]
    return list(dict.fromkeys(lemma for lemma in lemmas if not _NO_LEMMA.search(lemma)))


def _items(text: str) -> list[str]:
    """The items of a list with commas or slashes."""
    items = re.split(r"(?<!\d),|,(?!\d)|(?<=[^\W\d]{6})\. ", text)
    if items[1:] and any(len(item.split()) > _LISTED_WORDS for item in items):
        return []
    items = [_ENDING.sub("", item.strip()) for item in items]
    return [reading for item in items for reading in _readings(item)]


def _readings(item: str) -> list[str]:
    """`Einspruch einlegen/erheben` has two."""
    match = _ALTERNATIVES.fullmatch(item)
    if not match or (match["before"] and match["after"]):
        return [item]
    return [f"{match['before'] or ''}{word}{match['after'] or ''}" for word in match["words"].split("/")]


def _bare(lemma: str, language: str) -> str:
    lemma = _HOMOGRAPH.sub("", _GENDER.sub("", " ".join(lemma.split()).strip("¡! ")))
    if language in _ARTICLES:
        lemma = re.sub(rf"^(?:{_ARTICLES[language]}) (?=\S+$)", "", lemma)
    if lemma.isascii() or len(lemma) == 1:  # Bulgarian ѝ is a word
        return lemma
    letters = _STRESS.sub("", normalize("NFD", lemma))
    return normalize("NFC", re.sub(_TONES[language], "", letters) if language in _TONES else letters)
