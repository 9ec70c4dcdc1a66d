"""The ways in which dictionaries write one headword."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple
from unicodedata import normalize

from lexlink.text.pointing import ORNAMENTS, POINTS

# Marks that only guide pronunciation in these languages, though they make letters in others.
_ACCENTS = {"la": "[\u0304\u0306]", "lt": "[\u0300\u0301\u0303]", "sl": "[\u0300-\u0302\u030f\u0311\u0323]"}
_HOMOGRAPH = re.compile(
    r"^[¹²³⁴-⁹](?=[^\W\d])"
    r"|(?<=[^\W\d]|[-.])(?: ?[¹²³⁴-⁹₁-₉]|[_#]\d\d?| ?[(\[](?:\d\d?|[IV]{1,3})[)\]])$"
    r"|(?:(?<=[^\W\d]{3})[1-9]|(?<=[^\W\d]{2})[12])$"
)
_SPACED_HOMOGRAPH = re.compile(r"([^\W\d]{2,}) (?:[1-3]|(I{1,3}))")
_UNITS = re.compile(r"[cdkm]?m[²³]")
_STRESS = re.compile(
    "(?<=[\u0400-\u04ff])[\u0300\u0301]"  # what NFC leaves on Cyrillic is no part of a letter
    "|[ˈˌ´‧|\u00ad\u200b-\u200f\u2060\ufeff]|(?<![lL])·|·(?![lL])"  # Catalan writes l·l
    f"|[{POINTS}{ORNAMENTS}]"
)
_PUNCTUATION = str.maketrans("’‘ʼ‐‑–\u05be_\u0671", "'''---- \u0627")  # also maqaf, and alif wasla
_INNER_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")

_OBJECT = (
    r"(?:sb|sth|s\.?o|s\.?th|smb|smth|o\.s|somebody|someone|something|etw|jdn|jdm|qc|qch|qqch|qn|qqn)\.?"
)
OBJECTS = re.compile(rf"(?<![^ ]){_OBJECT}(?: ?/ ?{_OBJECT})*(?![^ ])")
_INFINITIVE = re.compile(r"^(?:to|\(to\)|\[to\]) (?=\w)| ?(?:\(to\)|, to)$")
_ARTICLE = re.compile(r"^(?:the|an?|der|die|das|het) |, (?:the|der|die|das|het)$")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|‹[^‹›]*›|<[^<>]*>|\{[^{}]*\}")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)")  # not that of 1,000
_ELABORATE = re.compile(rf"[^\w '-]|^(?:to|the|an?|der|die|das|het) | {_OBJECT}(?!\w)")
_SIMPLE = re.compile(r"[A-Za-z]++(?:[ '-][A-Za-z]++)*+(?<!I)")  # most headwords need no more than this


class Form(NamedTuple):
    """A word that a headword or a gloss may stand for."""

    text: str
    shown: str = ""  # the part of speech that its dress shows; "verb?" is a likely verb


def spelling(lemma: str) -> str:
    """A headword without its homograph number and stress marks."""
    if _SIMPLE.fullmatch(lemma):
        return lemma
    lemma = _STRESS.sub("", normalize("NFC", " ".join(lemma.split()))) or lemma
    if len(lemma) > 1:
        lemma = lemma.replace("ѐ", "е").replace("ѝ", "и")
    # B12, CO2, m² and Henry II keep their numbers.
    if (spaced := _SPACED_HOMOGRAPH.fullmatch(lemma)) and (not spaced[2] or spaced[1].islower()):
        return lemma if spaced[1].isupper() else spaced[1]
    may_be_numbered = lemma[:1].isdigit() or lemma[-1:].isdigit() or lemma.endswith((")", "]"))
    if (
        may_be_numbered
        and not _UNITS.fullmatch(lemma)
        and not (lemma[-1:].isdigit() and lemma[-2:-1].isupper())
    ):
        lemma = _HOMOGRAPH.sub("", lemma)
    return normalize("NFKC", lemma).translate(_PUNCTUATION).strip()


def headword_key(lemma: str, language: str = "") -> str:
    """What two spellings of one headword have in common."""
    if lemma.isascii() and lemma.isalpha():
        return lemma.lower()
    if _SIMPLE.fullmatch(lemma):
        return lemma.lower().replace("-", " ")
    key = _INNER_HYPHEN.sub(" ", spelling(lemma).casefold().replace("i\u0307", "i"))
    if language in _ACCENTS:
        key = re.sub(_ACCENTS[language], "", normalize("NFD", key))
    return normalize("NFC", key)


def plainer(lemma: str) -> list[Form]:
    """The words that a headword may stand for, the closest first: `abolish` for `to abolish sth.`."""
    if not _ELABORATE.search(lemma):
        # E-mail is email, but re-sign is not resign.
        return [Form(_INNER_HYPHEN.sub("", lemma))] if "-" in lemma[1:-1] and lemma[:3] != "re-" else []
    text = spelling(lemma)
    bare = _INFINITIVE.sub("", text)
    shown = "verb" if bare != text else ""
    forms = [Form(bare, shown)]
    readings = [re.sub(r"[()\[\]]", "", bare), _ASIDE.sub(" ", bare)] if _ASIDE.search(bare) else [bare]
    for reading in readings:
        alone = OBJECTS.sub("", reading)
        hint = "verb?" if alone != reading else ""
        forms.append(Form(" ".join(alone.split()).strip("~*!?… "), shown or hint))
    last = forms[-1]
    forms.append(Form(_ARTICLE.sub("", last.text), last.shown))
    if re.fullmatch(r"[^\W\d]{3,}(?:(?: ?/ ?|[,;] )[^\W\d]{3,})+", last.text):  # colour, color
        first, *others = re.findall(r"\w+", last.text)
        if "," in last.text and last.text.istitle():  # Foto, Photo is one word, but Paris, Texas is not Texas
            others = [word for word in others if SequenceMatcher(None, first, word).ratio() >= 0.6]
        forms += [Form(word, last.shown) for word in (first, *others)]
    return [form for form in dict.fromkeys(forms) if form.text not in ("", text)]


def glosses_in(text: str, *, names: bool = False) -> list[str]:
    """The pieces of a gloss or a short definition that could be headwords: `lash, whip ‹s.o.›` has two.

    `names` says that capitals mark names. A name after a name and a comma then only tells which is meant, as
    in `San Francisco, California`.
    """
    if text.isalpha():
        return [text]
    glosses = []
    for part in re.split("[;:]", _ASIDE.sub(" ", text)):
        pieces = [piece.strip(" .") for piece in _COMMA.split(part)]
        if pieces[1:] and _is_name(pieces[0]):
            # Even where every noun has a capital, two capitalised words together are a name.
            sure = names or " " in pieces[0]
            pieces[1:] = [piece for piece in pieces[1:] if not (_is_name(piece) and (sure or " " in piece))]
        for piece in pieces:
            # Interlinear glosses join their words with full stops, as in next.to.
            words = re.sub(r"(?<=[a-z]{2})\.(?=[a-z]{2})", " ", piece).split()
            if 0 < len(words) <= 4:
                glosses.append(" ".join(words))
    return glosses


def _is_name(text: str) -> bool:
    """Whether the first and the last word have a capital, as in `Rio de Janeiro` and `the Netherlands`."""
    words = text.removeprefix("the ").split()
    return bool(words) and words[0][0].isupper() and words[-1][0].isupper()


def listed_items(text: str, separators: str) -> list[str]:
    """The items of a list, which is not parted within brackets or numbers: `lash (a, b), whip` has two."""
    items, start, depth = [], 0, 0
    for mark in re.finditer(rf"[()\[\]]|[{separators}](?!\d{{3}}\b)", text):
        if mark[0] in "()[]":
            depth = max(0, depth + (1 if mark[0] in "([" else -1))
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip()]
