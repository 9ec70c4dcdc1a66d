"""A house format, as a small TOML file describes it."""

import re
import tomllib
from typing import get_args

import msgspec
from msgspec import Struct

from lexlink.errors import InputError
from lexlink.files import FilePath, read_text
from lexlink.lexicon import LabelKind

# What an XPath or a Toolbox marker can lead to.
FIELDS: tuple[str, ...] = ("entry", "subentry", "sense", "lemma", "variants", "forms", "id", "number", "pos")
FIELDS += ("definition", "indicator", "translations", "synonyms", "hypernyms", "related", "examples")
FIELDS += ("collocates", "labels", "domain", "register", "region", "grammar")
FIELDS += ("lemma_gender", "lemma_pronunciation", "example_translations")
# These are said of one translation.
OF_TRANSLATION = tuple(
    f"translation_{name}"
    for name in ("gender", "grammar", "domain", "register", "region", "note", "labels", "pronunciation")
)
FIELDS += OF_TRANSLATION


class Mapping(Struct, frozen=True, forbid_unknown_fields=True):
    columns: dict[str, str] = {}  # field = "heading"
    pos: dict[str, str] = {}  # "local spelling" = "part of speech"
    labels: dict[str, str] = {}  # "local spelling" = "kind", "kind: usual name" or "usual name"
    xpaths: dict[str, str] = {}  # field = "XPath"
    namespaces: dict[str, str] = {}  # prefix = "IRI", for the XPaths
    markers: dict[str, str] = {}  # marker = "field", "field: language" or ""
    language: str = ""  # of the headwords
    target_language: str = ""  # of the translations

    def label(self, spelling: str) -> tuple[LabelKind | None, str]:
        """A label's kind, if the mapping gives one, and its name."""
        meaning = self.labels.get(spelling) or self.labels.get(spelling.rstrip(".")) or ""
        first, _, name = meaning.partition(":")
        for kind in get_args(LabelKind):
            if first.strip() == kind:
                return kind, name.strip() or spelling
        return None, meaning or spelling


def read_mapping(path: FilePath) -> Mapping:
    try:
        mapping = msgspec.convert(tomllib.loads(read_text(path)), Mapping)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        raise InputError(path, f"broken TOML: {cause}", place.rstrip(")")) from None
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        if unknown := re.search("unknown field `(.*)`", cause):
            cause = f"a mapping has no `{unknown[1]}`; it has {', '.join(Mapping.__struct_fields__)}"
        raise InputError(path, cause, place and f"[{re.split(r'[^a-z_]', place)[0]}]") from None
    _check(path, mapping)
    return mapping


def _check(path: FilePath, mapping: Mapping) -> None:
    from lexlink.text.pos import part_of_speech

    marked = [meaning.partition(":")[0].strip() for meaning in mapping.markers.values() if meaning]
    for table, fields in (("[xpaths]", mapping.xpaths), ("[markers]", marked)):
        for field in fields:
            if field not in FIELDS:
                raise InputError(path, f"`{field}` is no field; the fields are {', '.join(FIELDS)}", table)
    for spelling, name in mapping.pos.items():
        if not part_of_speech(name):
            raise InputError(path, f"{spelling} = {name!r} names no known part of speech", "[pos]")
    for spelling, meaning in mapping.labels.items():
        if ":" in meaning and not mapping.label(spelling)[0]:
            kinds = ", ".join(get_args(LabelKind))
            raise InputError(path, f"{spelling} = {meaning!r} names none of the kinds {kinds}", "[labels]")
    if mapping.xpaths:
        _check_xpaths(path, mapping)


def _check_xpaths(path: FilePath, mapping: Mapping) -> None:
    from lxml import etree

    for field in ("entry", "lemma"):
        if field not in mapping.xpaths:
            raise InputError(path, f"there is no XPath for `{field}`", "[xpaths]")
    for field, xpath in mapping.xpaths.items():
        try:
            etree.XPath(xpath, namespaces=mapping.namespaces)(etree.Element("entry"))
        except (etree.XPathError, TypeError, ValueError) as error:
            raise InputError(path, f"{field} = {xpath!r} is no XPath: {error}", "[xpaths]") from None
