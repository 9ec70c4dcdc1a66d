"""Languages, under one tag each."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

_UNKNOWN = ("", "und", "mis", "mul", "zxx")
# CLDR, and so langcodes, turns these into sr-Latn and fil, but BCP 47 and dictionaries keep them.
_KEPT = {"sh": "sh", "hbs": "sh", "tl": "tl", "tgl": "tl"}
# Written standards that dictionaries name either way, besides those that langcodes knows.
_WIDER = {"nb": "no"}


@cache
def _names() -> dict[str, list[str]]:
    return tomllib.loads((Path(__file__).parents[1] / "data/languages.toml").read_text("utf-8"))


@cache
def _by_name() -> dict[str, str]:
    return {name: tag for tag, names in _names().items() for name in [*names, tag]}


def language_name(tag: str) -> str:
    """A major language's name in English, or else its tag."""
    return _names()[tag][0].title() if tag in _names() else tag


@lru_cache(16384)
def language_tag(code: str) -> str:
    """The shortest BCP 47 tag for an ISO 639 code, a Lexvo IRI or a major language's name; "" if unknown."""
    code = re.split("[/#]", code.strip().rstrip("/"))[-1].lower()
    if code in _by_name():
        return _by_name()[code]
    language, *rest = re.split("[-_]", code)
    if language in _UNKNOWN:
        return ""
    from langcodes import Language

    tag = "-".join([_by_name().get(language) or _shortest(language), *rest])
    try:
        # Normalising it all would take Wiktionary's gem-pro, Proto-Germanic, for Old Provençal.
        return Language.get(tag, normalize=False).to_tag()
    except ValueError:
        return tag


def _shortest(code: str) -> str:
    """The current and shortest form of a language's code: `he` for `heb` and for `iw`."""
    if code in _KEPT or not re.fullmatch("[a-z]{2,3}", code):
        return _KEPT.get(code, code)
    from langcodes import standardize_tag

    standard = standardize_tag(code)
    return code if "-" in standard else standard  # Montenegrin stays cnr, and is not sr-ME


def known_language(name: str) -> str:
    """The two-letter code of a language with this name or current code, or "" if there is none."""
    name = name.lower()
    return _by_name().get(name) or (_by_name().get(_shortest(name), "") if len(name) == 3 else "")


@lru_cache(16384)
def base_language(tag: str) -> str:
    """The language without its script or region, for comparing: `en` for `en-GB`, and `zh` for `cmn`."""
    tag = language_tag(tag)
    language = tag.partition("-")[0]
    if language in ("qaa", "x"):  # private tags differ only in what follows
        return tag
    if not re.fullmatch("[a-z]{3}", language):
        return _WIDER.get(language, language)
    from langcodes import Language

    return Language.make(language).prefer_macrolanguage().language or language


def same_language(one: str, other: str) -> bool:
    """Whether two tags can name one language. An unknown language can be any."""
    return not one or not other or base_language(one) == base_language(other)
