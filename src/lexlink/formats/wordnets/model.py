"""A wordnet for a new language, as its writers take it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from lexlink.errors import UsageError
from lexlink.formats.xml_output import xml_id
from lexlink.lexicon import Dictionary, Lexicon

_OFFSET = re.compile(r"(?<!\d)(\d{8})-([nvasr])$")


class Member(Struct, frozen=True, gc=False):
    """A word that expresses a synset, and the evidence. The fields are the columns of a table."""

    lemma: str
    pos: str
    synset: str  # the original's own id
    ili: str
    confidence: float
    definition: str = ""  # the synset's
    through: str = ""  # the synset's words that lead to the lemma
    link: float = 0.0  # the confidence of the best sense link on the way
    dictionary_sense: str = ""  # the bilingual's sense in that link
    sources: str = ""  # the bilinguals that lead to the lemma
    judged_by: str = ""  # "person", or the language model that judged that link


class Imprint(NamedTuple):
    """What the new wordnet says of itself."""

    lexicon: Lexicon
    title: str
    licence: str
    email: str = ""


class NewWordnet(NamedTuple):
    imprint: Imprint
    language: str  # "" if no source names it
    members: Sequence[Member]  # those of a lemma together, the likeliest first
    original: Dictionary
    bilinguals: Sequence[Dictionary]


def lexicon_named(name: str) -> Lexicon:
    """From `ID` or `ID:VERSION`. Only a name that `wn` can be asked for is taken."""
    match = re.fullmatch(r"([^\s:]+)(?::([^\s:*?\[\]]+))?", name)
    if not match or xml_id(match[1]) != match[1]:
        raise UsageError(
            f"{name!r} cannot name a lexicon: give ID or ID:VERSION, such as plwn:1.0; an id starts with a"
            " letter, and has only letters, digits, dots and hyphens"
        )
    return Lexicon(match[1], match[2] or "1")


def offset_of(synset: str) -> str:
    """Princeton's offset and word class at the end of an id, as in `02084071-n`; or "" if there are none."""
    match = _OFFSET.search(synset)
    return f"{match[1]}-{match[2].replace('s', 'a')}" if match else ""
