"""Grammatical genders, under one name each."""

import re
from functools import lru_cache

# A name's first spelling is the short one that dictionaries print.
_SPELLINGS = {
    "masculine": "m masc mask masculin masculino maschile maskulin maskulinum männlich м муж",
    "feminine": "f fem fém féminin feminin femenino feminino femminile femininum weiblich ż ž ж жен",
    "neuter": "n nt neut neutr neutre neutro neutrum sächlich ср",
    "common": "c comm utrum commongender",
}
_NAMES = {spelling: name for name, short in _SPELLINGS.items() for spelling in (name, *short.split())}
_ARTICLES = {"der": "masculine", "die": "feminine", "das": "neuter"}
_JOINED = {"mf": "m f", "fm": "m f", "mn": "m n", "fn": "f n", "mfn": "m f n", "mpl": "m pl", "fpl": "f pl"}
_FILLERS = frozenset({"and", "or", "et", "ou", "y", "o", "e", "und", "oder", "gender"})
_WORD = re.compile(r"[^\W\d_]+")
_SHORT_NOUN = re.compile(r"(?:n|s|noun|nom|subst) ?([mf](?: (?:et |y |e )?[mf])?|mf)(?: ?pl)?")
GENDERS = tuple(_SPELLINGS)


@lru_cache(1024)
def gender_named(spelling: str) -> str:
    """`feminine` for `f.` or `fem`, `masculine/feminine` for `m or f`, and "" if it says anything else.

    Ask only of a text that stands where a gender may: elsewhere `n` is a noun, and `common` a frequency.
    """
    return gender_within(spelling) if _NAMES.keys() >= _words(spelling) else ""


@lru_cache(1024)
def gender_within(text: str) -> str:
    """The gender in a text that is known to give one, and may say more: `f pl`, `m-anim`, `das`."""
    names = {_NAMES.get(word) or _ARTICLES.get(word) for word in _words(text)}
    return "/".join(name for name in GENDERS if name in names)


@lru_cache(1024)
def gender_of_noun(word_class: str) -> str:
    """The gender that a part of speech names, as `n.f.`, `n-masc` and `feminine noun` do."""
    words = _WORD.findall(word_class.lower())
    if short := _SHORT_NOUN.fullmatch(" ".join(words)):
        return gender_within(short[1])
    # Here `n` is a noun, and `common` the opposite of proper.
    return gender_named(" ".join(w for w in words if len(w) > 2 and _NAMES.get(w, "common") != "common"))


def _words(text: str) -> set[str]:
    return set(" ".join(_JOINED.get(word, word) for word in _WORD.findall(text.lower())).split()) - _FILLERS


def with_gender(gender: str, other: str) -> str:
    """The gender of a word that has both of these, either of which may be empty."""
    return gender_named(f"{gender} {other}") if gender and other else gender or other


def short_gender(gender: str) -> str:
    """As dictionaries print it: `f`, or `m/f`."""
    return "/".join(_SPELLINGS.get(name, name).split()[0] for name in gender.split("/") if name)
