"""Parts of speech, under one name each."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

# The classes that Saurí et al. (2019) report by.
WORD_CLASSES = ("adjectives", "adverbs and prepositions", "nouns", "verbs", "other")
_CLASS = {"adjective": 0, "adverb": 1, "preposition": 1, "noun": 2, "proper noun": 2, "verb": 3}

_WORD = re.compile(r"[^\s\d.,;:/()\[\]{}<>_+&|-]+")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_ALTERNATIVES = re.compile(r"[,;/&|+]| (?:and|or|et|y|e|und) ")
# These also serve as qualifiers, as in "noun phrase" and "demonstrative pronoun".
_WEAK = {"phrase", "abbreviation", "symbol", "determiner"}


@cache
def _names() -> dict[str, str]:
    table = tomllib.loads((Path(__file__).parents[1] / "data/pos.toml").read_text("utf-8"))
    return {s.strip(): name for name, spellings in table.items() for s in [name, *spellings.split(",")]}


def pos_table() -> dict[str, str]:
    """Each known spelling, with the name that it stands for."""
    return _names()


@lru_cache(4096)
def part_of_speech(spelling: str) -> str:
    """The usual English name, or "" if the spelling is not known or names several parts of speech."""
    names = parts_of_speech(spelling)
    return names[0] if len(names) == 1 else ""


@lru_cache(4096)
def parts_of_speech(spelling: str) -> tuple[str, ...]:
    """All that a spelling names: one for `v.tr.` or LexInfo's `commonNoun`, two for `adj. & adv.`."""
    if "://" in spelling:
        spelling = re.split("[#/]", spelling)[-1]
    text = _HUMP.sub(" ", unicodedata.normalize("NFKC", spelling[:100])).lower().strip()
    first, *others = _ALTERNATIVES.split(text)
    # After the first, a lone letter is a gender or a valency, as in "adj., f".
    names = [_name(first), *(_name(other) for other in others if len(other.strip(" .")) > 1)]
    return tuple(dict.fromkeys(filter(None, names)))


@cache
def pos_names() -> tuple[str, ...]:
    return tuple(dict.fromkeys(_names().values()))


def word_class(pos: str) -> int:
    """A position in `WORD_CLASSES`."""
    return _CLASS.get(pos, len(WORD_CLASSES) - 1)


def _name(text: str) -> str:
    names, words = _names(), _WORD.findall(text)
    if name := names.get(text.strip()) or names.get(" ".join(words)):
        return name
    if words[:1] == ["s"]:  # "s. m." is a substantive; only a wordnet's bare "s" is an adjective
        return "noun"
    # A short abbreviation counts only at the start: "v. a." is an active verb.
    found = [names[w] for n, w in enumerate(words) if w in names and (n == 0 or len(w) > 2 or w in "nv")]
    if found:
        return min(found, key=lambda name: (name not in ("proper noun", "pronoun"), name in _WEAK))
    return _misspelt(text)


def _misspelt(text: str) -> str:
    if len(text) < 6:
        return ""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    close = extract(text, _names().keys(), scorer=OSA.distance, score_cutoff=1, limit=None)
    near = {_names()[known] for known, distance, _ in close if len(known) > 6 and distance == 1}
    return near.pop() if len(near) == 1 else ""
