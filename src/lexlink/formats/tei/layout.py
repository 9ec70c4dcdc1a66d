"""Entries that follow the printed page, where the order of the parts shows what belongs together."""

import re
from functools import lru_cache
from typing import NamedTuple

from lexlink.formats.xml_input import NAMES, Element

ENTRIES = frozenset({"entry", "entryFree", "superEntry", "re", "hom"})
PHRASES = frozenset({"idiom", "phrase", "compound", "proverb", "phrasalVerb", "mwe", "expression"})
OTHER_WORDS = PHRASES | {"derivative", "derived", "deriv", "runOn"}  # types of form
INFLECTED = frozenset({"inflected", "infl", "paradigm", "plural"})
FORMS = frozenset({"form", "orth"})
GRAMMAR = frozenset(
    {"gramGrp", "pos", "gen", "number", "subc", "gram", "case", "per", "tns", "mood", "iType", "colloc"}
)
MEANINGS = frozenset({"sense", "def", "cit", "trans", "tr", "hom"})
STRUCTURE = ENTRIES | FORMS | GRAMMAR | MEANINGS
STRUCTURE |= {"usg", "xr", "eg", "q", "quote", "gloss", "num", "lbl", "hyph", "syll", "stress", "metamark"}
_WRAPPERS = frozenset({"dictScrap", "hi", "emph", "seg", "p", "ab"})
_CONJUNCTIONS = frozenset({"and", "or", "also", "et", "ou", "und", "oder", "y", "e", "o", "и", "или"})


class Run(NamedTuple):
    """Parts that stand side by side in an element, and belong together."""

    parts: list[Element]
    is_other_word: bool = False  # a derivative or a phrase, which opens with its form


@lru_cache(4096)
def plain_names(tags: tuple[object, ...]) -> tuple[str, ...] | None:
    """The names of children with these tags, if they all belong together, as in most entries and senses."""
    names = tuple(NAMES[tag] for tag in tags)
    if not _WRAPPERS.isdisjoint(names) or names.count("form") > 1:
        return None
    first = next((n for n, name in enumerate(names) if name in MEANINGS), len(names))
    return None if any(name in FORMS or name in GRAMMAR for name in names[first:]) else names


def unwrapped(element: Element) -> list[Element]:
    """An element's children, with those in a `dictScrap` or in highlighting in their wrapper's place."""
    parts = []
    for child in element:
        name = NAMES[child.tag]
        if name == "dictScrap" or (
            name in _WRAPPERS and any(NAMES[e.tag] in STRUCTURE for e in child.iter())
        ):
            parts += unwrapped(child)
        else:
            parts.append(child)
    return parts


def runs(parts: list[Element], *, has_headword: bool, inherits_pos: bool) -> list[Run]:
    """A part of speech that follows a meaning and leads to another opens a run, as does a derivative."""
    names = ["" if (part.get("n") or "").startswith("lexlink ") else NAMES[part.tag] for part in parts]
    meanings = {n for n, name in enumerate(names) if name in MEANINGS and parts[n].get("type") != "example"}
    meanings |= {n for n, name in enumerate(names) if name in GRAMMAR and _leads_into_text(parts[n])}
    last_meaning = max(meanings, default=-1)
    own = current = Run([])
    every, has_pos, has_meaning = [own], False, False
    for position, (part, name) in enumerate(zip(parts, names, strict=True)):
        is_pos = states_pos(part, name)
        if name == "form" and (has_headword or has_meaning) and part.get("type") in OTHER_WORDS:
            every.append(current := Run([], is_other_word=True))
        elif current is not own and not _goes_on(current, name, has_pos or inherits_pos, has_meaning):
            current = own
        if current is own:
            if is_pos and has_pos and has_meaning and position <= last_meaning:
                every.append(own := Run([]))
                current, has_meaning = own, False
            has_headword = has_headword or name in FORMS
            has_pos = has_pos or is_pos or (name == "form" and _holds_pos(part))
            has_meaning = has_meaning or position in meanings
        current.parts.append(part)
    return every


def _goes_on(other_word: Run, name: str, has_pos: bool, has_meaning: bool) -> bool:
    """What follows a derivative's form is its own only if the headword has had the like already."""
    if name in GRAMMAR:
        return has_pos and not any(map(_holds_pos, other_word.parts[:9]))
    if not name:  # an addition or a comment
        return any(NAMES[part.tag] in MEANINGS for part in other_word.parts[:9])
    return has_meaning and name in ("def", "cit", "trans", "tr", "usg", "pron", "pc", "lb")


def states_pos(part: Element, name: str) -> bool:
    return name in GRAMMAR and _holds_pos(part)


def _leads_into_text(part: Element) -> bool:
    """Whether bare words follow it, as a definition does in `<pos>n</pos> a bird`."""
    wrapper, following = part.getparent(), part.tail or ""
    if wrapper is not None and NAMES[wrapper.tag] in _WRAPPERS and part.getnext() is None:
        following += wrapper.tail or ""
    words = re.findall(r"[^\W\d]+", following)
    return bool(words) and " ".join(words) not in _CONJUNCTIONS


def _holds_pos(part: Element) -> bool:
    return any(NAMES[each.tag] == "pos" or each.get("type") == "pos" for each in part.iter("{*}*"))
