"""An article as lines of pieces, each of which may have a known role."""

from typing import Literal, NamedTuple

Role = Literal[
    "text",
    "grammar",  # a word class or a label
    "class",  # a word class for certain, by lexlink's name for it
    "number",  # a sense's number for certain
    "translations",
    "examples",
    "synonyms",
    "related",
    "item",  # opens an item of a list, whose depth is the text
    "end",  # closes one
    "aside",  # left out; the text names what it was
]


class Piece(NamedTuple):
    role: Role
    text: str
    size: int = 0  # of an aside, in characters, if it may tell of a meaning
    said: str = ""  # the text of an aside that is a pronunciation or translates an example


PRONUNCIATION, EXAMPLE_TRANSLATION = "pronunciation", "translation of an example"  # the names of such asides
Line = list[Piece]


class Article(NamedTuple):
    headwords: list[str]  # the first is the lemma
    lines: list[Line]
    under: str = ""  # the headword that a phrase stands under
    is_bare: bool = False  # its texts hold no headword, number, word class or label
