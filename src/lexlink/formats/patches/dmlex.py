"""Additions to DMLex, as XML or JSON."""

from collections.abc import Iterator
from typing import Any, BinaryIO, ClassVar

from lxml import etree

from lexlink.files import FilePath
from lexlink.formats.dmlex.additions import CREDIT, Json, added, added_languages, credit_tag
from lexlink.formats.dmlex.reader import is_xml
from lexlink.formats.dmlex.writer import write_json
from lexlink.formats.dmlex.xml import DmlexXml
from lexlink.formats.json_input import read_json
from lexlink.formats.marks import unmark, unmark_text
from lexlink.formats.options import ReadOptions
from lexlink.formats.patches.xml import XmlPatch, child_of, settle
from lexlink.formats.xml_input import NAMES, Element
from lexlink.formats.xml_output import legal
from lexlink.formats.xml_reader import withdraw
from lexlink.lexicon import Addition, Dictionary

_IN_SENSE = ("label", "definition", "example", "headwordExplanation", "headwordTranslation")
_IN_RESOURCE = (
    *("translationLanguage", "definitionTypeTag", "inflectedFormTag", "labelTag", "labelTypeTag"),
    *("partOfSpeechTag", "sourceIdentityTag", "transcriptionSchemeTag", "relation", "relationType"),
    *("etymonLanguage", "etymonType"),
)
# These may leave their language unsaid only while the resource translates into one alone.
_TRANSLATED = ("headwordTranslation", "headwordExplanation", "exampleTranslation")


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    if is_xml(path):
        return _Dmlex(DmlexXml(path, options, Dictionary()), dictionary).write(stream)
    document = read_json(path, options.encoding, dict, "DMLex")
    additions = {sense.place: sense.additions for sense in dictionary.senses}
    for place, sense in enumerate(_senses(document), 1):
        if place in additions:
            new = list(map(added, additions[place]))
            for name in ("labels", "definitions", "examples", "headwordTranslations"):
                own = [item for item in sense.get(name, ()) if not _was_added(item)]
                _set(sense, name, own + [value for to, value in new if to == name])
    if "entries" in document:
        _amend_resource(document, dictionary)
    return write_json(document, stream)


def _senses(document: Json) -> Iterator[Json]:
    return (sense for entry in document.get("entries", [document]) for sense in entry.get("senses", ()))


def _set(holder: Json, name: str, items: list[Any]) -> None:
    if items:
        holder[name] = items
    elif holder.get(name):
        del holder[name]


def _was_added(item: Any) -> bool:
    if isinstance(item, str):
        return bool(unmark_text(item))
    marks = (item.get("definitionType"), item.get("sourceIdentity"), *item.get("labels", ()))
    return any(unmark("", mark) for mark in marks)


def _amend_resource(resource: Json, dictionary: Dictionary) -> None:
    tags = [
        tag for tag in resource.get("sourceIdentityTags", ()) if not tag.get("tag", "").startswith(CREDIT)
    ]
    _set(resource, "sourceIdentityTags", tags + list(map(credit_tag, dictionary.credits)))
    listed = resource.get("translationLanguages", [])
    new = sorted(added_languages(dictionary) - set(listed))
    _set(resource, "translationLanguages", listed + new)
    for sense in _senses(resource) if new and len(listed) == 1 else ():
        for holder in (sense, *sense.get("examples", ())):
            for item in (item for name in _TRANSLATED for item in holder.get(f"{name}s", ())):
                item.setdefault("langCode", listed[0])


class _Dmlex(XmlPatch[DmlexXml]):
    RANKS: ClassVar = {"definition": 1, "examples": 2, "translations": 3}

    def write(self, stream: BinaryIO) -> None:
        """All at once, since the languages at the file's end bear on its entries."""
        list(self.reader.document.grow(()))
        for record in self.reader.records(finished=True):
            self.record(record)
        root = self.reader.document.root
        if NAMES[root.tag] == "lexicographicResource":
            self._amend_resource(root)
        stream.write(etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True) + b"\n")

    def add(self, sense: Element, addition: Addition) -> None:
        name, value = added(addition)
        _place(_element(sense, name, value), _IN_SENSE)

    def _amend_resource(self, resource: Element) -> None:
        for tag in resource.findall("{*}sourceIdentityTag"):
            if tag.get("tag", "").startswith(CREDIT):
                withdraw(tag)
        listed = [each.get("langCode", "") for each in resource.iterfind("{*}translationLanguage")]
        new = sorted(added_languages(self.dictionary) - set(listed))
        for language in new:
            _place(child_of(resource, "translationLanguage", langCode=language), _IN_RESOURCE)
        for element in resource.iter(*(f"{{*}}{name}" for name in _TRANSLATED)):
            if new and len(listed) == 1 and not element.get("langCode"):
                element.set("langCode", listed[0])
        for credit in self.dictionary.credits:
            _place(_element(resource, "sourceIdentityTags", credit_tag(credit)), _IN_RESOURCE)


def _place(child: Element, order: tuple[str, ...]) -> None:
    settle(child, order[order.index(NAMES[child.tag]) + 1 :])


def _element(parent: Element, plural: str, value: Json | str) -> Element:
    """An item of one of JSON's lists, as XML has it."""
    name = "partOfSpeech" if plural == "partsOfSpeech" else plural.removesuffix("s")
    if isinstance(value, str):
        return child_of(parent, name, tag=value)
    element = child_of(parent, name)
    for key, inner in value.items():
        if isinstance(inner, list):
            for item in inner:
                _element(element, key, item)
        elif key in ("text", "description"):
            child_of(element, key, inner)
        else:
            element.set(key, legal(inner))
    return element
